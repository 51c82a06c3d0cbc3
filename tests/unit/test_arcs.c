/* Balls on and against true curves. */
#include "support/measures.h"

/* A ball at 1 m/s, with no gravity, near a bowl of radius 2 about the origin. */
static Ending shot(Vec2 from, Vec2 direction, double seconds)
{
    return ending_of(formatted("world walls=no gravity=0 bounce=1 friction=0\n"
                               "arc x=0 y=0 radius=2 from=180 to=360\n"
                               "ball x=%.17g y=%.17g vx=%.17g vy=%.17g",
                               from.x, from.y, direction.x, direction.y),
                     INTEGRATOR_VERLET, seconds);
}

/* Each meets a surface whose normal is 0.6 across and 0.8 along its path, a second after it starts,
 * and so leaves at 0.96 across and 0.28 back. */
TEST(an_arc_is_a_mirror_from_both_sides_and_at_both_ends)
{
    static const struct {
        Vec2 touch;
        double heading, side;
    } CASES[] = {
        {{1.75 * 0.6, -1.75 * 0.8}, -1, -1},
        {{2.25 * 0.6, -2.25 * 0.8}, 1, 1},
        {{2.15, 0.2}, -1, 1},
        {{1.85, 0.2}, -1, -1},
        {{-2.15, 0.2}, -1, -1},
        {{-1.85, 0.2}, -1, 1},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Vec2 in = {0, CASES[i].heading};
        const Vec2 out = {0.96 * CASES[i].side, -0.28 * CASES[i].heading};
        const Ending end = shot(vec_sub(CASES[i].touch, in), in, 1.5);
        assert_near(vec_distance(end.position[0], vec_step(CASES[i].touch, out, 0.5)), 0, 1e-7);
        assert_int_equal(end.ledger.impacts, 1);
    }
}

TEST(the_rest_of_the_circle_is_not_there)
{
    const Ending end = shot((Vec2){-3, 1}, (Vec2){1, 0}, 6);
    assert_near(end.position[0].x, 3, 1e-9);
    assert_int_equal(end.ledger.impacts, 0);
}

/* m; the furthest that a ball leaves a loop, which its centre rounds at 2 m, when it starts at the
 * bottom with v² = share * g R. */
static double fall_from_a_loop(double share, bool rolls)
{
    const double speed = sqrt(share * G * 2);
    World world = world_from(formatted("world walls=no rolling=0 friction=%d\n"
                                       "arc x=0 y=0 radius=2.25\nball x=0 y=-2 vx=%.17g spin=%.17g",
                                       rolls ? 10 : 0, speed, -speed / 0.25));
    double furthest = 0;
    for (int step = 0; step < 240; step++) {
        world_step(&world);
        furthest = greater(furthest, 2 - vec_length(position_of(&world, 0)));
    }
    world_free(&world);
    return furthest;
}

TEST(a_loop_needs_five_g_r_to_slide_and_twenty_seven_sevenths_to_roll)
{
    assert_near(fall_from_a_loop(5.01, false), 0, 1e-8);
    assert_true(fall_from_a_loop(4.95, false) > 1e-4);
    assert_near(fall_from_a_loop(27.0 / 7 + 0.01, true), 0, 1e-8);
    assert_true(fall_from_a_loop(27.0 / 7 - 0.05, true) > 1e-4);
}

TEST(a_marble_rocks_in_a_bowl_with_the_textbook_period)
{
    const double quarter = PI / 2 * sqrt(1.4 * 2 / G);
    const Vec2 start = vec_polar(2, 1e-3 - PI / 2);
    const Ending end = ending_of(
        formatted("world walls=no rolling=0 rate=%.17g\narc x=0 y=0 radius=2.25 from=180 to=360\n"
                  "ball x=%.17g y=%.17g",
                  200 / quarter, start.x, start.y),
        INTEGRATOR_VERLET, 3 * quarter);
    assert_near(end.position[0].x, 0, 1e-7);
    assert_near(end.velocity[0].x, start.x * sqrt(G / 2.8), 1e-7);
}

/* A plank, a hollow of 30 degrees, and a crest that levels off again 6 (1 - cos 30) higher. */
TEST(rolling_across_joins_loses_nothing)
{
    const double rise = 6 * (1 - cos(PI / 6));
    const Ending end = ending_of(
        formatted("world walls=no rolling=0 friction=2 rate=480\nplank x=-2 y=0 x2=0 y2=0\n"
                  "arc x=0 y=3 radius=3 from=270 to=300\narc x=3 y=%.17g radius=3 from=90 to=120\n"
                  "plank x=3 y=%.17g length=20\nball x=-1 y=0.25 vx=4 spin=-16",
                  rise - 3, rise),
        INTEGRATOR_VERLET, 3);
    assert_near(end.position[0].y, rise + 0.25, 1e-8);
    assert_near(end.velocity[0].x, sqrt(16 - 2 * G * rise / 1.4), 1e-3);
    assert_near(end.ledger.lost, 0, 1e-6);
}

TEST(a_ball_too_large_for_a_cup_rests_on_both_its_ends)
{
    const Ending end = ending_of("world bounce=0.3\narc x=8 y=4 radius=0.15 from=180 to=360\n"
                                 "ball x=8 y=4.5",
                                 INTEGRATOR_VERLET, 5);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.position[0].y, 4.2, 1e-7);
}

TEST(no_speed_gets_a_ball_out_of_a_circle)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        World world =
            world_from("world walls=no bounce=1 friction=0 rate=30\n"
                       "arc x=0 y=0 radius=1\nball x=0.3 y=0.1 vx=500 vy=900 radius=0.05");
        world_set_integrator(&world, id);
        assert_near(run_watching(&world, 1).depth, 0, 1e-6);
        assert_true(vec_length(position_of(&world, 0)) < 1);
        assert_true(world.ledger.impacts > 500);
        world_free(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arc_is_a_mirror_from_both_sides_and_at_both_ends),
        cmocka_unit_test(the_rest_of_the_circle_is_not_there),
        cmocka_unit_test(a_loop_needs_five_g_r_to_slide_and_twenty_seven_sevenths_to_roll),
        cmocka_unit_test(a_marble_rocks_in_a_bowl_with_the_textbook_period),
        cmocka_unit_test(rolling_across_joins_loses_nothing),
        cmocka_unit_test(a_ball_too_large_for_a_cup_rests_on_both_its_ends),
        cmocka_unit_test(no_speed_gets_a_ball_out_of_a_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
