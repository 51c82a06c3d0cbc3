/* Planks on pivots, free and driven. */
#include "support/measures.h"

/* I = 3 * 4² / 12 = 4, so at an arm of 1 the bar meets the ball as 4 kg would. */
TEST(a_blow_on_a_free_bar_keeps_angular_momentum_and_newtons_law)
{
    World world = world_from("world walls=no gravity=0 bounce=0.5 friction=0 rolling=0\n"
                             "plank x=-2 y=0 length=4 pivot=0.5 mass=3\nball x=1 y=0.3 vy=-5");
    run_for(&world, 0.1);
    assert_near(velocity_of(&world, 0).y, 1, 1e-7);
    assert_near(hinge_spin(&world, 0), -1.5, 1e-7);
    assert_near(hinge_angle(&world, 0), -1.5 * 0.09, 1e-7);
    assert_near(world.ledger.lost, 12.5 - 0.5 - 4.5, 1e-7);
    world_free(&world);
}

TEST(a_seesaw_obeys_the_law_of_the_lever)
{
    for (int side = -1; side <= 1; side++) {
        World world = world_from(formatted("world walls=no\nplank x=-3 y=0 length=6 pivot=0.5 "
                                           "mass=2\nball x=-1 y=0.25 mass=%g\nball x=2 y=0.25",
                                           2 + 0.01 * side));
        run_for(&world, 0.25);
        const double moment = 2 * 36.0 / 12 + 2 * 1 + 1 * 4;
        assert_near(hinge_spin(&world, 0), 0.01 * side * G / moment * 0.25, side ? 1e-4 : 1e-9);
        world_free(&world);
    }
}

TEST(a_flap_falls_to_either_stop_and_loses_its_height)
{
    for (int pivot = 0; pivot <= 1; pivot++) {
        World world = world_from(
            formatted("plank x=4 y=5 length=2 pivot=%d mass=3 min-angle=-30 max-angle=30", pivot));
        run_for(&world, 2);
        assert_int_equal(world.status, WORLD_RESTING);
        assert_near(hinge_angle(&world, 0), pivot ? PI / 6 : -PI / 6, 1e-8);
        assert_near(world.ledger.lost, 3 * G * 0.5, 1e-2);
        world_free(&world);
    }
}

TEST(drag_slows_a_free_wheel_exponentially)
{
    World world = world_from("plank x=4 y=5 length=4 pivot=0.5 mass=3 spin=2 drag=0.5");
    run_for(&world, 2);
    assert_near(hinge_spin(&world, 0), 2 * exp(-1), 1e-5);
    assert_near(world.ledger.lost, 8 * (1 - exp(-2)), 1e-4);
    world_free(&world);
}

/* The bat meets the ball level, at 6 m/s. Its work is that speed times the impulse. */
TEST(a_driven_plank_bats_a_ball_and_its_work_is_added)
{
    World world = world_from("world walls=no gravity=0 bounce=0.5 friction=0 rolling=0\n"
                             "plank x=0 y=0 length=3 angle=-20 pivot=0 spin=3\n"
                             "ball x=2 y=0.25 mass=2");
    run_for(&world, 0.25);
    assert_near(velocity_of(&world, 0).y, 9, 1e-6);
    assert_near(position_of(&world, 0).y, 0.25 + 9 * (0.25 - PI / 9 / 3), 1e-6);
    assert_near(hinge_spin(&world, 0), 3, 0);
    assert_near(world.ledger.added, 6 * 2 * 9, 1e-5);
    assert_near(world.ledger.lost, 6 * 2 * 9 - 81, 1e-5);
    world_free(&world);
}

/* A bead on a turning wire: r = r0 exp(ω t) along the plank, if it starts out at ω r0. */
TEST(a_ball_slides_out_along_a_driven_plank)
{
    World world = world_from("world walls=no gravity=0 friction=0 rolling=0 rate=480\n"
                             "plank x=0 y=0 length=9 pivot=0 spin=1\nball x=1 y=0.25 vx=0.75 vy=1");
    run_for(&world, 2);
    assert_near(vec_dot(position_of(&world, 0), vec_polar(1, 2)), exp(2), 1e-4);
    assert_near(vec_cross(vec_polar(1, 2), position_of(&world, 0)), 0.25, 1e-8);
    assert_near(world_energy(&world).drift, 0, 1e-3);
    world_free(&world);
}

/* It turns five times in each step. */
TEST(a_fast_blade_misses_no_ball)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        World world = world_from("world walls=no gravity=0 bounce=1 friction=0 rate=10\n"
                                 "plank x=0 y=0 length=3 angle=-90 pivot=0 spin=314\n"
                                 "ball x=2 y=0.01 radius=0.01");
        world_set_integrator(&world, id);
        world_step(&world);
        assert_near(velocity_of(&world, 0).y, 2 * 2 * 314, 1e-3);
        world_free(&world);
    }
}

static const char PRESS[] = "plank x=5 y=0.5 length=4 angle=20 pivot=0 spin=-1\nball x=8 y=0.25";

TEST(a_driven_plank_stalls_on_a_ball_and_goes_on_when_it_is_gone)
{
    World world = world_from(PRESS);
    assert_near(run_watching(&world, 2).depth, 0, 1e-6);
    assert_near(hinge_angle(&world, 0), 0, 1e-6);
    assert_near(position_of(&world, 0).x, 8, 1e-6);
    assert_near(world.ledger.added, 0, 1e-6);
    world_remove_ball(&world, 0);
    run_for(&world, 0.5);
    assert_near(hinge_angle(&world, 0), -0.5, 1e-6);
    world_free(&world);
}

/* The small ball arrives after 2.2 s, and sends the other along under the plank and out. */
TEST(a_stalled_plank_sleeps_until_its_ball_is_knocked_away)
{
    World world = world_from("world friction=0 rolling=0 bounce=0.5\nball x=8 y=0.25\n"
                             "plank x=5 y=0.5 length=4 angle=1 pivot=0 spin=-1\n"
                             "ball x=15 y=0.2 radius=0.2 vx=-3");
    run_for(&world, 2);
    assert_true(world.planks[0].state.asleep);
    assert_near(run_watching(&world, 1).depth, 0, 1e-6);
    assert_false(world.planks[0].state.asleep);
    assert_near(run_watching(&world, 2).depth, 0, 0.02); /* it is shot out from the pivot */
    assert_near(world.planks[0].velocity.angle, -1, 1e-9);
    world_free(&world);
}

TEST(a_sleeping_ball_wakes_when_a_plank_comes)
{
    World world = world_from("plank x=8 y=2 length=1.9 pivot=0 spin=1\nball x=8 y=0.25");
    run_for(&world, 4);
    assert_true(world.balls[0].state.asleep);
    assert_int_equal(world.status, WORLD_MOVING);
    assert_near(run_watching(&world, 1.5).depth, 0, 1e-6);
    assert_true(position_of(&world, 0).x > 9);
    world_free(&world);
}

TEST(a_sleeping_seesaw_throws_its_sleeping_ball)
{
    World world = world_from("plank x=5 y=2 length=6 pivot=0.5 mass=1\nball x=6 y=2.25\n"
                             "ball x=10 y=2.25\nsource x=10.8 y=8 every=2 count=1 mass=10");
    run_for(&world, 2.5);
    assert_true(world.balls[0].state.asleep);
    run_for(&world, 0.8);
    assert_true(position_of(&world, 0).y > 3);
    world_free(&world);
}

TEST(reversing_turns_a_wheel_back_for_good)
{
    World world = world_from("plank x=4 y=5 length=4 pivot=0.5 spin=2");
    run_for(&world, 1);
    world_reverse(&world);
    run_for(&world, 1.5);
    assert_near(hinge_angle(&world, 0), -1, 1e-9);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blow_on_a_free_bar_keeps_angular_momentum_and_newtons_law),
        cmocka_unit_test(a_seesaw_obeys_the_law_of_the_lever),
        cmocka_unit_test(a_flap_falls_to_either_stop_and_loses_its_height),
        cmocka_unit_test(drag_slows_a_free_wheel_exponentially),
        cmocka_unit_test(a_driven_plank_bats_a_ball_and_its_work_is_added),
        cmocka_unit_test(a_ball_slides_out_along_a_driven_plank),
        cmocka_unit_test(a_fast_blade_misses_no_ball),
        cmocka_unit_test(a_driven_plank_stalls_on_a_ball_and_goes_on_when_it_is_gone),
        cmocka_unit_test(a_stalled_plank_sleeps_until_its_ball_is_knocked_away),
        cmocka_unit_test(a_sleeping_ball_wakes_when_a_plank_comes),
        cmocka_unit_test(a_sleeping_seesaw_throws_its_sleeping_ball),
        cmocka_unit_test(reversing_turns_a_wheel_back_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
