/* Linkages that are nearly singular, and driven planks that nip a ball. */
#include "support/measures.h"

TEST(a_start_along_a_rod_is_no_drift)
{
    assert_near(worst_of("ball x=8 y=4 vx=3\nrod x=6 y=6", 1).drift, 0, 0.01);
}

TEST(a_braced_square_rolls_into_a_wall_and_gains_nothing)
{
    const Worst worst =
        worst_of("ball x=12 y=2 vx=5\nball x=13 y=2 vx=5\nball x=13 y=3 vx=5\nball x=12 y=3 vx=5\n"
                 "rod ball=1 ball2=2\nrod ball=2 ball2=3\nrod ball=3 ball2=4\nrod ball=4 ball2=1\n"
                 "rod ball=1 ball2=3\nrod ball=2 ball2=4",
                 10);
    assert_near(worst.drift, 0, 0.5);
    assert_near(worst.link_error, 0, 1e-9);
}

TEST(a_wrecking_ball_swings_on_a_light_chain)
{
    const Worst worst = worst_of("world walls=no\nchain x=0 y=0 x2=5 y2=0 count=20\n"
                                 "ball x=5.6 y=0 mass=1000\nrod ball=20 ball2=21",
                                 8);
    assert_near(worst.link_error, 0, 1e-9);
    assert_near(worst.drift, 0, 0.01 * 1000 * G * 5.6);
}

TEST(a_whip_keeps_its_rods_and_loses_nothing)
{
    World world = world_from(
        "world walls=no ghost=yes\nball x=5.32 y=4 mass=0.2\nball x=6.13 y=3 mass=30\n"
        "ball x=3.85 y=3.48 mass=5\nrod x=6.19 y=5.24\nrod ball=2 ball2=1\nrod ball=3 ball2=2");
    assert_near(run_watching(&world, 3).link_error, 0, 1e-9);
    assert_near(world.ledger.lost, 0, 1e-9);
    world_free(&world);
}

TEST(a_parallelogram_passes_through_flat)
{
    const Worst worst = worst_of("world walls=no\nball x=0 y=-1 vx=7\nball x=2 y=-1 vx=7\n"
                                 "rod x=0 y=0\nrod ball=1 ball2=2\nrod ball=2 x=2 y=0",
                                 10);
    assert_near(worst.link_error, 0, 1e-4);
    assert_true(worst.speed < 10);
}

TEST(a_ball_between_two_level_rods_stays_there)
{
    const Worst worst = worst_of("ball x=8 y=5\nrod x=6 y=5\nrod x=10 y=5", 2);
    assert_near(worst.link_error, 0, 1e-3);
    assert_true(worst.speed < 1);
}

/* The tip moves at 2 m/s, so a ball of 1 kg can take no more than some tens of joules. */
TEST(a_paddle_that_nips_a_ball_does_no_endless_work)
{
    static const double HEIGHTS[] = {1, 1.6, 2.2};
    for (int i = 0; i < 3 * COUNT_OF(HEIGHTS); i++) {
        World world = world_from(formatted("world friction=%g\nball x=7 y=0.25\n"
                                           "plank x=6 y=%g length=4 pivot=0.5 spin=1",
                                           0.3 * (i % 3), HEIGHTS[i / 3]));
        const Worst worst = run_watching(&world, 2);
        assert_near(world.ledger.added, 0, 200);
        assert_near(worst.drift, 0, 1);
        assert_near(worst.depth, 0, 0.1);
        world_free(&world);
    }
}

/* The paddle's tips move at 5.7 m/s, and a fall to the floor gives 11 m/s. A chain that cracks like
 * a whip may go a few times as fast as those, but not a hundred. */
TEST(a_paddle_that_hooks_a_chain_does_not_tear_it_from_its_pin)
{
    for (int i = 0; i < 12; i++) {
        const char *scene = formatted_in((char[FORMATTED_SIZE]){0},
                                         "world bounce=%g\n"
                                         "chain x=5 y=5 x2=9 y2=6 count=%d\n"
                                         "plank x=%g y=2.3 length=3.8 pivot=0.5 spin=-3",
                                         i % 2 ? 0.3 : 0.6, 7 + i / 6, 3.35 + 0.235 * (i % 3));
        World world = run_within_bounds(scene, 10);
        world_free(&world);
        assert_near(worst_of(scene, 4).speed, 0, 60);
    }
}

TEST(a_paddle_pushes_no_ball_out_of_a_drum)
{
    World world = world_from("world bounce=0.3 integrator=velocity-verlet\narc x=8 y=4.5 radius=3\n"
                             "plank x=6 y=4.5 x2=10.9 y2=4.5 pivot=0.5 spin=6\n"
                             "balls count=30 x=6.2 y=4.9 width=3.6 height=1.9 radius=0.12");
    assert_near(run_watching(&world, 10).depth, 0, 0.1);
    for (int i = 0; i < world.ball_count; i++)
        assert_true(vec_distance(position_of(&world, i), (Vec2){8, 4.5}) < 3);
    world_free(&world);
}

TEST(a_cloth_that_hangs_by_its_corners_comes_to_rest)
{
    const Ending end =
        ending_of("world drag=1\ncloth x=5 y=4 width=5 height=3 columns=8 rows=6 pin=corners",
                  INTEGRATOR_VERLET, 40);
    assert_int_equal(end.status, WORLD_RESTING);
}

TEST(a_cloth_that_takes_a_blow_stretches_under_two_percent)
{
    const Worst worst = worst_of("cloth x=5 y=4 width=5 height=3 columns=11 rows=7\n"
                                 "ball x=2 y=5 vx=9 vy=2 radius=0.6 mass=3",
                                 3);
    assert_near(worst.link_error, 0, 0.02 * 0.5);
    assert_true(worst.speed < 15);
}

TEST(a_crowd_of_ghosts_may_share_one_place)
{
    const Ending end = ending_of("world gravity=0\nsource x=8 y=3 every=0.01 ghost=yes count=100 "
                                 "vx=0.01",
                                 INTEGRATOR_VERLET, 2);
    assert_near(end.energy.kinetic, 100 * square(0.01) / 2, 1e-12);
}

/* These run for a minute, since a chain gains energy slowly at first. */
TEST(chains_that_are_struck_or_whip_gain_nothing)
{
    static const char *const SCENES[] = {
        "chain x=3 y=5 x2=13 y2=5 count=20 length=10.5 pin=both\nball x=5 y=1 vy=15 mass=5",
        "world bounce=1 friction=0\nchain x=8 y=8 x2=14 y2=8 count=20",
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        World world = run_within_bounds(SCENES[i], 60);
        assert_true(i == 0 || world.ledger.lost < 1e-3 * world.ledger.initial);
        world_free(&world);
    }
}

TEST(a_bridge_bears_a_ball_a_thousand_times_as_heavy_as_its_links)
{
    World world = run_within_bounds("ball x=8.1 y=8 radius=0.5 mass=1000\n"
                                    "chain x=2 y=5 x2=14 y2=5 count=30 length=12.6 pin=both",
                                    5);
    assert_true(position_of(&world, 0).y > 3);
    world_free(&world);
}

/* The double four-bar of the IFToMM multibody benchmarks, as point masses. Its rods line up twice a
 * turn, and each ball goes over the top as a pendulum would. */
TEST(a_double_four_bar_loses_nothing)
{
    World world = run_within_bounds("world walls=no ghost=yes gravity=11.445\n"
                                    "ball x=0 y=1 vx=1 radius=0.05\nball x=1 y=1 vx=1 "
                                    "radius=0.05\nball x=2 y=1 vx=1 radius=0.05\n"
                                    "rod ball=1 x=0 y=0\nrod ball=2 x=1 y=0\nrod ball=3 x=2 "
                                    "y=0\nrod ball=1 ball2=2\nrod ball=2 ball2=3",
                                    10);
    World pendulum =
        world_from("world walls=no gravity=11.445 integrator=rk4\nball x=0 y=1 vx=1\nrod x=0 y=0");
    run_for(&pendulum, 10);
    assert_near(world.ledger.lost, 0, 1e-3);
    assert_near(vec_distance(position_of(&world, 0), position_of(&pendulum, 0)), 0, 0.02);
    world_free(&pendulum);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_start_along_a_rod_is_no_drift),
        cmocka_unit_test(a_braced_square_rolls_into_a_wall_and_gains_nothing),
        cmocka_unit_test(a_wrecking_ball_swings_on_a_light_chain),
        cmocka_unit_test(a_whip_keeps_its_rods_and_loses_nothing),
        cmocka_unit_test(a_parallelogram_passes_through_flat),
        cmocka_unit_test(a_ball_between_two_level_rods_stays_there),
        cmocka_unit_test(a_paddle_that_nips_a_ball_does_no_endless_work),
        cmocka_unit_test(a_paddle_that_hooks_a_chain_does_not_tear_it_from_its_pin),
        cmocka_unit_test(a_paddle_pushes_no_ball_out_of_a_drum),
        cmocka_unit_test(a_cloth_that_hangs_by_its_corners_comes_to_rest),
        cmocka_unit_test(a_cloth_that_takes_a_blow_stretches_under_two_percent),
        cmocka_unit_test(a_crowd_of_ghosts_may_share_one_place),
        cmocka_unit_test(chains_that_are_struck_or_whip_gain_nothing),
        cmocka_unit_test(a_bridge_bears_a_ball_a_thousand_times_as_heavy_as_its_links),
        cmocka_unit_test(a_double_four_bar_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
