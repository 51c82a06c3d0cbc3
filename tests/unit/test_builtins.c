/* Each built-in scene file shows what it is meant to. The composed scenes have test_composed.c. */
#include "support/measures.h"
#include "support/scenes.h"

TEST(classic_visits_its_six_planks_in_order)
{
    World world = world_from("classic");
    int visited = 0;
    while (visited < 6 && world_time(&world) < 40) {
        world_step(&world);
        visited +=
            fixture_separation(&world.stage->fixtures[visited], world.balls[0].centre.position, 0.2)
                .gap < 0.02;
    }
    assert_int_equal(visited, 6);
    world_free(&world);
}

TEST(euler_spirals_away_within_ten_seconds)
{
    static const char *const SCENES[] = {"spring", "orbit"};
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        const Ending euler = ending_of(SCENES[i], INTEGRATOR_EULER, 10);
        const Ending verlet = ending_of(SCENES[i], INTEGRATOR_VERLET, 10);
        assert_true(euler.energy.drift > 0.3 * fabs(euler.ledger.initial));
        assert_near(verlet.energy.drift / verlet.ledger.initial, 0, 0.01);
    }
}

TEST(the_cradle_sends_the_far_ball_as_high_as_the_near_one_began)
{
    /* Half a period of a 6 m pendulum at 37 degrees is pi sqrt(L / g) (1 + angle² / 16). */
    const Ending end =
        ending_of("cradle", INTEGRATOR_VERLET, PI * sqrt(6 / G) * (1 + square(0.6435) / 16));
    assert_near(end.position[4].y, 3.2, 1e-3);
    for (int i = 0; i < 4; i++)
        assert_near(end.position[i].y, 2, 1e-6);
}

TEST(the_double_pendulum_parts_the_integrators_within_ten_seconds)
{
    const Ending best = ending_of("pendulum", INTEGRATOR_RK4, 10);
    const Ending verlet = ending_of("pendulum", INTEGRATOR_VERLET, 10);
    const Ending euler = ending_of("pendulum", INTEGRATOR_EULER, 10);
    assert_true(vec_distance(euler.position[0], best.position[0]) > 1);
    assert_true(euler.energy.drift > 0.02 * euler.ledger.initial);
    assert_near(verlet.energy.drift / verlet.ledger.initial, 0, 1e-3);
}

/* m; the furthest that any hand is from the first. Hands and elbows alternate. */
static double width_of_fan(const World *world)
{
    double width = 0;
    for (int i = 2; i < world->ball_count; i += 2)
        width = greater(
            width, vec_distance(world->balls[i].centre.position, world->balls[0].centre.position));
    return width;
}

TEST(chaos_looks_like_one_pendulum_and_then_fans_out)
{
    World world = world_from("chaos");
    run_for(&world, 1.5);
    assert_true(width_of_fan(&world) < 0.1);
    run_for(&world, 8.5);
    assert_true(width_of_fan(&world) > 2);
    assert_int_equal(world.ledger.impacts, 0);
    world_free(&world);
}

TEST(the_bridge_catches_and_carries_every_ball)
{
    World world = world_from("bridge");
    run_for(&world, 20);
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
        assert_true(ball->centre.position.y > 1.5 && ball->centre.position.y < 4.2);
    assert_near(worst_stretch(&world), 0, 0.02);
    world_free(&world);
}

TEST(the_net_gives_way_to_three_throws_and_hangs_again)
{
    World world = world_from("cloth");
    const int corner = 1 + 7 * 11; /* the bottom left knot */
    const Vec2 home = world.balls[corner].centre.position;
    double furthest = 0;
    while (world_time(&world) < 22) {
        run_for(&world, 0.1);
        furthest = greater(furthest, vec_distance(world.balls[corner].centre.position, home));
    }
    assert_true(furthest > 3);
    assert_int_equal(world.ball_count, 8 * 11 + 3);
    assert_near(world.balls[corner].centre.position.y, home.y, 1);
    assert_near(worst_stretch(&world), 0, 0.02);
    world_free(&world);
}

/* The period is 6.32591398 in units that the scene doubles. */
TEST(each_of_the_three_stars_follows_the_next)
{
    const Ending start = ending_of("eight", INTEGRATOR_VERLET, 0);
    const Ending third = ending_of("eight", INTEGRATOR_VERLET, 2 * 6.32591398 / 3);
    const Ending tenth_lap = ending_of("eight", INTEGRATOR_VERLET, 20 * 6.32591398);
    for (int i = 0; i < 3; i++) {
        assert_near(vec_distance(third.position[i], start.position[(i + 2) % 3]), 0, 0.02);
        assert_near(vec_distance(tenth_lap.position[i], start.position[i]), 0, 0.05);
    }
}

static double seconds_to_finish(int ball)
{
    World world = world_from("race");
    while (world.balls[ball].centre.position.x < 13.5 && world_time(&world) < 10)
        world_step(&world);
    const double seconds = world_time(&world);
    world_free(&world);
    return seconds;
}

/* A sphere rolls down a slope at g (sin a - rolling cos a) / 1.4. */
TEST(the_curved_way_wins_the_race_by_a_second)
{
    const double slope = atan2(2.46, 13);
    const double acceleration = G * (sin(slope) - 0.005 * cos(slope)) / 1.4;
    const double straight = sqrt(2 * (13.5 - 1.066) / cos(slope) / acceleration);
    assert_near(seconds_to_finish(0), straight, 0.02);
    assert_true(seconds_to_finish(1) < straight - 1);
}

TEST(blank_is_empty_and_opens_for_drawing)
{
    Scene scene;
    Error error;
    assert_true(scene_read(&scene, scene_text("blank"), &error));
    assert_true(scene.count == 0 && settings_has_view(&scene.world, VIEW_DRAW));
    scene_free(&scene);
}

/* Eight fair turns of half a peg's spacing, 0.41 m, give a spread of 0.41 sqrt(8). Real balls
 * also skip pegs, so it may be somewhat wider. A normal curve has 68% within that spread. */
TEST(galton_forms_a_bell)
{
    World world = world_from("galton");
    run_for(&world, 30);
    double sum = 0;
    double squares = 0;
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++) {
        assert_true(ball->centre.position.y < 2.8);
        sum += ball->centre.position.x - 8.1;
        squares += square(ball->centre.position.x - 8.1);
    }
    const double spread = sqrt(squares / world.ball_count);
    int within = 0;
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
        within += fabs(ball->centre.position.x - 8.1) < spread;
    assert_near(sum / world.ball_count, 0, 4 * spread / sqrt(world.ball_count));
    assert_near(spread / (0.41 * sqrt(8)), 1.2, 0.3);
    assert_near((double)within / world.ball_count, 0.68, 0.08);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_visits_its_six_planks_in_order),
        cmocka_unit_test(euler_spirals_away_within_ten_seconds),
        cmocka_unit_test(the_cradle_sends_the_far_ball_as_high_as_the_near_one_began),
        cmocka_unit_test(the_double_pendulum_parts_the_integrators_within_ten_seconds),
        cmocka_unit_test(chaos_looks_like_one_pendulum_and_then_fans_out),
        cmocka_unit_test(the_bridge_catches_and_carries_every_ball),
        cmocka_unit_test(the_net_gives_way_to_three_throws_and_hangs_again),
        cmocka_unit_test(each_of_the_three_stars_follows_the_next),
        cmocka_unit_test(the_curved_way_wins_the_race_by_a_second),
        cmocka_unit_test(blank_is_empty_and_opens_for_drawing),
        cmocka_unit_test(galton_forms_a_bell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
