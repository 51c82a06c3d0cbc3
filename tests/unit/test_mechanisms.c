/* Dampers, applied forces, pulleys, blocks, belts and planks that slide, against their formulas. */
#include "support/measures.h"

#define OPEN "world walls=no friction=0 rolling=0 "

/* m; with the velocity's error over the angular frequency. */
static double damped_error(IntegratorId id, int rate)
{
    const Ending end = ending_of(
        formatted(OPEN
                  "gravity=0 rate=%d\nball x=11 y=0\n"
                  "spring x=0 y=0 length=10 stiffness=10 damping=2\nforce fx=3 frequency=%.17g",
                  rate, 1 / (2 * PI)),
        id, 2);
    /* x'' + 2 x' + 10 x = 3 cos t, from x = 1 at rest. */
    const double a = 27.0 / 85;
    const double b = 6.0 / 85;
    const double c = 1 - a;
    const double d = (c - b) / 3;
    const double fading = exp(-2) * (c * cos(6) + d * sin(6));
    const double speed = b * cos(2) - a * sin(2) - fading + 3 * exp(-2) * (d * cos(6) - c * sin(6));
    return hypot(end.position[0].x - 10 - a * cos(2) - b * sin(2) - fading,
                 (end.velocity[0].x - speed) / 3);
}

TEST(every_integrator_keeps_its_order_with_a_damper_and_a_drive)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const int rate = INTEGRATORS[id].order == 1 ? 960 : 60;
        assert_near(log2(damped_error(id, rate) / damped_error(id, 2 * rate)),
                    INTEGRATORS[id].order, 0.2);
    }
}

TEST(a_damped_spring_comes_to_rest_and_has_lost_all_that_it_fell)
{
    const Ending end = ending_of("ball x=8 y=5\nspring x=8 y=8 length=3 stiffness=20 damping=4",
                                 INTEGRATOR_VERLET, 20);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.position[0].y, 5 - G / 20, 1e-6);
    assert_near(end.ledger.lost, square(G) / 40, 1e-3 * square(G) / 40);
}

TEST(a_steady_force_adds_its_work_and_an_alternating_one_lets_nothing_sleep)
{
    const Ending pushed =
        ending_of(OPEN "gravity=0\nball x=0 y=0 mass=2\nforce fx=3", INTEGRATOR_VERLET, 2);
    assert_near(pushed.position[0].x, 3, 1e-12);
    assert_near(pushed.ledger.added, 9, 1e-12);
    /* Friction holds the block for seconds on end, while the force is under 0.3 of its weight. */
    World world =
        world_from("world width=900\nball x=9 y=0.25 spins=no\nforce fx=3.1 frequency=0.05");
    run_for(&world, 8);
    assert_near(velocity_of(&world, 0).x, 0, 1e-12);
    run_for(&world, 2);
    assert_true(velocity_of(&world, 0).x < -0.01);
    world_free(&world);
}

#define ATWOOD "\nball x=0 y=-5 mass=3%s\nball x=2 y=-5\npulley ball=1 x=0 y=0 x2=2 y2=0 ball2=2"

TEST(atwoods_machine_is_exact_until_the_wheel_stops_it)
{
    for (IntegratorId id = INTEGRATOR_TAYLOR; id < INTEGRATOR_COUNT; id++) {
        World world = world_from(formatted(OPEN ATWOOD, ""));
        world_set_integrator(&world, id);
        run_for(&world, 1);
        assert_near(position_of(&world, 1).y, -5 + G / 4, 1e-9);
        run_for(&world, 2);
        assert_int_equal(world.status, WORLD_RESTING);
        assert_near(position_of(&world, 1).y, -0.25, 1e-8);
        assert_near(world.ledger.lost, 2 * G * 4.75, 1e-6);
        world_free(&world);
    }
}

/* Both fly freely until their heights add up as before, after v / g. They then close at v. */
TEST(a_pulleys_rope_goes_slack_and_snaps_taut)
{
    const Ending end = ending_of(formatted(OPEN ATWOOD, " vy=2"), INTEGRATOR_VERLET, 0.5);
    assert_near(end.ledger.lost, 0.75 * 4 / 2, 1e-7);
    assert_near(end.position[0].y + end.position[1].y, -10, 1e-8);
    assert_near(end.energy.drift, 0, 1e-7);
}

/* It slips for v / (friction g). Half of the belt's work is lost, whatever the friction. */
TEST(a_belt_brings_a_block_to_its_speed_and_runs_back_when_reversed)
{
    World world =
        world_from("world walls=no\nplank x=-40 y=0 length=80 belt=2\nball x=0 y=0.25 spins=no");
    run_for(&world, 2);
    assert_near(velocity_of(&world, 0).x, 2, 1e-12);
    assert_near(world.ledger.added, 4, 1e-9);
    assert_near(world.ledger.lost, 2, 1e-9);
    world_reverse(&world);
    run_for(&world, 1);
    assert_near(velocity_of(&world, 0).x, -2, 1e-12);
    assert_near(world.ledger.lost, 2, 1e-9);
    world_free(&world);
}

TEST(a_free_piston_takes_its_share_of_a_blow_and_ends_at_its_stop)
{
    World world = world_from(OPEN "gravity=0 bounce=1\nball x=0 y=0.3 vx=2\n"
                                  "plank x=2.25 y=-1 x2=2.25 y2=1 slide=0 mass=3 max-travel=1.5");
    run_for(&world, 2);
    assert_near(position_of(&world, 0).x, 1, 1e-8);
    assert_near(world.planks[0].position.x, 3.25, 1e-8);
    run_for(&world, 1);
    assert_near(world.planks[0].position.x, 3.75, 1e-8);
    assert_near(world.ledger.lost, 1.5, 1e-8);
    world_free(&world);
}

/* The plank passes the ball's place at 60 m/s, a hundred radii in a step. */
TEST(nothing_tunnels_through_a_fast_shaker)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Ending end =
            ending_of(OPEN "gravity=0 bounce=1\nball x=0.505 y=0 radius=0.005\n"
                           "plank x=0 y=-1 x2=0 y2=1 slide=0 amplitude=1 frequency=11",
                      id, 0.5);
        assert_near(end.velocity[0].x, 2 * 22 * PI * sqrt(0.75), id < INTEGRATOR_VERLET ? 1 : 0.01);
        assert_near(end.energy.drift, 0, 1e-6);
    }
}

TEST(a_lift_wakes_a_sleeper_and_stalls_with_it_under_the_ceiling)
{
    World world = world_from("world height=4 bounce=0\nplank x=0 y=2 length=16\nball x=8 y=2.25\n"
                             "plank x=7 y=0.5 length=2 slide=90 amplitude=4 frequency=0.05");
    run_for(&world, 1);
    assert_true(world.balls[0].state.asleep);
    assert_near(run_watching(&world, 4).depth, 0, 1e-6);
    assert_near(position_of(&world, 0).y, 3.75, 1e-6);
    run_for(&world, 5);
    assert_near(world.planks[0].position.y, 0.5, 1e-6);
    assert_near(position_of(&world, 0).y, 2.25, 1e-6);
    assert_near(world_energy(&world).drift, 0, 1e-3);
    world_free(&world);
}

TEST(a_heap_keeps_the_bounds_on_a_piston_a_belt_and_a_lift)
{
    static const char *const BEARERS[] = {"slide=90 mass=5 min-travel=-1", "belt=2",
                                          "slide=90 amplitude=1 frequency=0.6"};
    for (int i = 0; i < COUNT_OF(BEARERS); i++) {
        World world = run_within_bounds(formatted("world width=4\nplank x=0 y=2 length=4 %s\n"
                                                  "balls count=120 y=2.1 height=4 radius=0.15",
                                                  BEARERS[i]),
                                        5);
        for (int ball = 0; ball < world.ball_count; ball++)
            assert_true(position_of(&world, ball).y > world_fixture(&world, 0).origin.y);
        world_free(&world);
    }
}

/* Each wedge locks itself: the harder the belt drags the ball in, the harder it can drag. */
TEST(a_belt_slips_rather_than_crush_a_ball_in_a_wedge)
{
    static const char *const BALLS[] = {
        "ball x=1 y=0.25 vx=8", "ball x=9 y=0.25 spins=no vx=8",
        "balls count=120 radius=0.08 x=5 width=6 height=0.7 speed=2"};
    for (int i = 0; i < COUNT_OF(BALLS); i++) {
        World world = run_within_bounds(
            formatted("world friction=1\nplank x=0 y=2 x2=16 y2=0.1 belt=3\n%s", BALLS[i]), 6);
        assert_true(world.ledger.added <= 2 * MOTOR_FORCE * square(world.ball_count) * G * 3 * 6);
        world_free(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_integrator_keeps_its_order_with_a_damper_and_a_drive),
        cmocka_unit_test(a_damped_spring_comes_to_rest_and_has_lost_all_that_it_fell),
        cmocka_unit_test(a_steady_force_adds_its_work_and_an_alternating_one_lets_nothing_sleep),
        cmocka_unit_test(atwoods_machine_is_exact_until_the_wheel_stops_it),
        cmocka_unit_test(a_pulleys_rope_goes_slack_and_snaps_taut),
        cmocka_unit_test(a_belt_brings_a_block_to_its_speed_and_runs_back_when_reversed),
        cmocka_unit_test(a_free_piston_takes_its_share_of_a_blow_and_ends_at_its_stop),
        cmocka_unit_test(nothing_tunnels_through_a_fast_shaker),
        cmocka_unit_test(a_lift_wakes_a_sleeper_and_stalls_with_it_under_the_ceiling),
        cmocka_unit_test(a_belt_slips_rather_than_crush_a_ball_in_a_wedge),
        cmocka_unit_test(a_heap_keeps_the_bounds_on_a_piston_a_belt_and_a_lift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
