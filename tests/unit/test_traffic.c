/* Sources and drains, and edits of a world whose balls have come and gone. */
#include "support/measures.h"

TEST(a_source_keeps_time_though_its_beat_is_no_whole_number_of_steps)
{
    World world = world_from("world walls=no gravity=0\nsource x=0 y=0 vx=5 every=0.33 count=40");
    run_for(&world, 20);
    assert_int_equal(world.ball_count, 40);
    for (int i = 0; i < 40; i++) {
        assert_int_equal(world.balls[i].id, i + 1);
        assert_near(position_of(&world, i).x, 5 * (20 - 0.33 * (i + 1)), 5 * H / 2 + 1e-9);
    }
    world_free(&world);
}

TEST(a_source_waits_for_its_place_and_then_does_not_hurry)
{
    World world = world_from("world walls=no gravity=0\nball x=0 y=0 vy=0.1\n"
                             "source x=0 y=0 vx=9 every=0.5");
    run_for(&world, 4.9);
    assert_int_equal(world.ball_count, 1);
    run_for(&world, 0.5);
    assert_int_equal(world.ball_count, 2);
    run_for(&world, 0.2);
    assert_int_equal(world.ball_count, 3);
    world_free(&world);
}

TEST(a_world_rests_only_when_its_source_is_spent)
{
    World world = world_from("source x=8 y=0.25 every=5 count=1");
    run_for(&world, 4);
    assert_int_equal(world.status, WORLD_MOVING);
    run_for(&world, 3);
    assert_int_equal(world.ball_count, 1);
    assert_int_equal(world.status, WORLD_RESTING);
    world_free(&world);
}

/* A ball falls for 1.01 s, so two or three are on their way, each with the energy it came with. */
TEST(a_stream_takes_new_ids_and_no_more_memory_and_balances_its_books)
{
    World world = world_from("source x=8 y=7 every=0.5 mass=2\ndrain x=7 y=0 width=2 height=2");
    run_for(&world, 5.25);
    const int capacity = world.ball_capacity;
    run_for(&world, 200);
    assert_int_equal(world.ball_capacity, capacity);
    assert_int_equal(world.ball_count, 2);
    assert_int_equal(world_drained(&world, 0), 408);
    assert_int_equal(world_find_ball(&world, 408), NO_BALL);
    assert_int_equal(world_find_ball(&world, 410), 1);
    assert_near(world.ledger.added, 2 * 2 * G * 7, 1e-7);
    assert_near(world.ledger.lost, 0, 0);
    assert_false(world_is_won(&world));
    world_free(&world);
}

TEST(only_a_centre_in_a_goal_wins)
{
    for (int inside = 0; inside <= 1; inside++) {
        World world = world_from(formatted("ball x=%g y=5\ndrain x=1 y=0 width=2 height=1\n"
                                           "drain x=7 y=0 width=2 height=1 goal=yes",
                                           inside ? 7.01 : 6.99));
        run_for(&world, 2);
        assert_int_equal(world_is_won(&world), inside);
        assert_int_equal(world_drained(&world, 1), inside);
        assert_int_equal(world_drained(&world, 0), 0);
        world_free(&world);
    }
}

TEST(a_drained_ball_takes_its_links_and_their_energy_and_leaves_the_others)
{
    World world = world_from("world walls=no\nball x=0 y=0\nball x=0 y=-2\nball x=9 y=-1\n"
                             "spring ball=1 ball2=2 stiffness=1e-3 length=1\nrod ball=1 x=0 y=1\n"
                             "rod ball=3 x=9 y=0\ndrain x=-1 y=-1 width=2 height=2");
    assert_near(run_watching(&world, 1).drift, 0, 1e-6);
    assert_int_equal(world.link_count, 1);
    assert_near(position_of(&world, 0).y, -2 - G / 2, 1e-4);
    assert_near(position_of(&world, 1).y, -1, 1e-9);
    world_free(&world);
}

TEST(a_drained_star_takes_its_share_of_the_potential)
{
    World world = world_from("world walls=no gravity=0 attraction=2\nball x=0 y=0 vx=-3\n"
                             "ball x=4 y=0 mass=3\ndrain x=-3 y=-1 width=2 height=2");
    assert_near(run_watching(&world, 2).drift, 0, 1e-4);
    assert_int_equal(world.ball_count, 1);
    world_free(&world);
}

/* The first ball is drained at once, the second hangs, and the source has made one by 1.5 s. */
static const char MACHINE[] = "ball x=1 y=0.5\nball x=8 y=6\nrod ball=2 x=8 y=8\n"
                              "drain x=0 y=0 width=2 height=1\nsource x=14 y=0.25 vx=-1 count=1\n"
                              "plank x=3 y=4 length=2 pivot=0.5 spin=1\n";

/* Runs the machine for 1.5 s, and then changes it into the scene, which has a new last ball. */
static World edited_machine(const char *scene, int inserted)
{
    World world = world_from(MACHINE);
    run_for(&world, 1.5);
    World start = world_from(scene);
    assert_true(world_change(&world, &(WorldChange){start.stage, 2, 0, start.balls + 2, inserted}));
    world_free(&start);
    return world;
}

TEST(an_edit_after_a_drain_ties_the_right_balls_and_brings_none_back)
{
    World world = edited_machine(
        formatted("%sball x=8 y=4\nrod ball=3 ball2=2\nspring ball=3 ball2=1 stiffness=9", MACHINE),
        1);
    run_for(&world, 1);
    assert_int_equal(world.ball_count, 3);
    assert_int_equal(world.link_count, 2);
    assert_near(position_of(&world, world_find_ball(&world, 2)).y, 6, 1e-9);
    assert_near(position_of(&world, world_find_ball(&world, 3)).y, 0.25, 1e-9);
    assert_near(position_of(&world, world_find_ball(&world, 4)).y, 4, 1e-9);
    assert_near(world_energy(&world).drift, 0, 1e-6);
    world_free(&world);
}

TEST(wheels_sources_and_drains_carry_on_through_an_edit_that_renumbers_them)
{
    World world = edited_machine(
        formatted("plank x=11 y=6 length=2 pivot=0.5 spin=2\ndrain x=0 y=8 width=1 height=1\n"
                  "source x=5 y=0.25 every=9\n%s",
                  MACHINE),
        0);
    run_for(&world, 1.5);
    assert_near(hinge_angle(&world, 0), 2 * 1.5, 1e-9);
    assert_near(hinge_angle(&world, 1), 3, 1e-9);
    assert_int_equal(world_drained(&world, 0), 0);
    assert_int_equal(world_drained(&world, 1), 1);
    assert_int_equal(world.last_id, 3);
    world_free(&world);
}

/* Four balls in a step, and a bounce within the first step of each. */
TEST(a_source_makes_each_ball_at_its_exact_time)
{
    World world = world_from(
        "world walls=no gravity=0 bounce=1 friction=0\nplank x=0 y=-1 length=2.9 angle=45\n"
        "source x=0.95 y=0 every=0.002 vx=20 radius=0.01");
    run_for(&world, 2);
    assert_int_equal(world.ball_count, 1000);
    const double run = 0.05 - 0.01 * sqrt(2);
    for (int i = 0; i < 999; i++)
        assert_near(position_of(&world, i).y, 20 * (2 - 0.002 * (i + 1)) - run, 1e-6);
    assert_near(world_energy(&world).drift, 0, 1e-6);
    world_free(&world);
}

TEST(a_source_keeps_time_while_it_pours_on_a_pile)
{
    World world = run_within_bounds("world width=1 height=2 bounce=0.1\nsource x=0.5 y=1.5 "
                                    "every=0.005 vy=-10 spread=5 radius=0.02 count=400",
                                    2.001);
    assert_int_equal(world.ball_count, 400);
    world_free(&world);
}

TEST(a_thin_drain_takes_every_ball_that_crosses_it)
{
    World world = world_from("drain x=0 y=2 width=16 height=0.001\nballs count=200 y=4 radius=0.1");
    run_for(&world, 1.3);
    assert_int_equal(world_drained(&world, 0), 200);
    assert_near(world_energy(&world).drift, 0, 1e-8);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_keeps_time_though_its_beat_is_no_whole_number_of_steps),
        cmocka_unit_test(a_source_waits_for_its_place_and_then_does_not_hurry),
        cmocka_unit_test(a_world_rests_only_when_its_source_is_spent),
        cmocka_unit_test(a_stream_takes_new_ids_and_no_more_memory_and_balances_its_books),
        cmocka_unit_test(only_a_centre_in_a_goal_wins),
        cmocka_unit_test(a_drained_ball_takes_its_links_and_their_energy_and_leaves_the_others),
        cmocka_unit_test(a_drained_star_takes_its_share_of_the_potential),
        cmocka_unit_test(an_edit_after_a_drain_ties_the_right_balls_and_brings_none_back),
        cmocka_unit_test(wheels_sources_and_drains_carry_on_through_an_edit_that_renumbers_them),
        cmocka_unit_test(a_source_makes_each_ball_at_its_exact_time),
        cmocka_unit_test(a_source_keeps_time_while_it_pours_on_a_pile),
        cmocka_unit_test(a_thin_drain_takes_every_ball_that_crosses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
