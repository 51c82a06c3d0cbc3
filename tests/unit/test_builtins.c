/* Each built-in scene shows what it is meant to. */
#include "support/worlds.h"

TEST(planks_bounces_and_rests_within_forty_seconds)
{
    const Ending end = ending_of("planks", INTEGRATOR_VERLET, 40);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.position[0].y, 0.42, 1e-8);
    assert_true(end.ledger.impacts >= 20);
    assert_near(end.energy.drift, 0, 1e-6);
}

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

TEST(a_fair_share_of_sensible_shots_land_in_the_basket)
{
    int hits = 0;
    for (int shot = 0; shot < 100; shot++) {
        const div_t aim = div(shot, 10);
        World world = world_from("slingshot");
        world_launch(&world, 0, vec_polar(9.5 + 0.25 * aim.rem, (40 + 2 * aim.quot) * DEGREE));
        run_for(&world, 12);
        const Vec2 at = world.balls[0].centre.position;
        hits += at.x > 12 && at.x < 14.6 && at.y > 1.4;
        world_free(&world);
    }
    assert_in_range(hits, 15, 70);
}

TEST(the_cradle_sends_the_far_ball_as_high_as_the_near_one_began)
{
    /* Half a period of a 6 m pendulum at 37 degrees is pi sqrt(L / g) (1 + angle² / 16). */
    const Ending end =
        ending_of("cradle", INTEGRATOR_VERLET, PI * sqrt(6 / G) * (1 + square(0.6435) / 16));
    assert_near(end.position[4].y, 3.2, 0.01);
    for (int i = 0; i < 4; i++)
        assert_near(end.position[i].y, 2, 0.01);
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
        cmocka_unit_test(planks_bounces_and_rests_within_forty_seconds),
        cmocka_unit_test(classic_visits_its_six_planks_in_order),
        cmocka_unit_test(euler_spirals_away_within_ten_seconds),
        cmocka_unit_test(a_fair_share_of_sensible_shots_land_in_the_basket),
        cmocka_unit_test(the_cradle_sends_the_far_ball_as_high_as_the_near_one_began),
        cmocka_unit_test(galton_forms_a_bell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
