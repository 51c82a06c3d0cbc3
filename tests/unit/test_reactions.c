/* The lasting forces on each ball, against the free-body diagrams of a textbook. */
#include "physics/reactions.h"
#include "support/measures.h"

#define OPEN "world walls=no rolling=0 "

/* N; the sum of one kind on the ball with this index, or of every kind. */
static Vec2 sum_of(const World *world, int ball, ForceKind kind)
{
    ForceList list = {0};
    Vec2 sum = {0, 0};
    assert_true(world_list_forces(world, ball, &list));
    for (const Force *force = list.items; force < list.items + list.count; force++) {
        if (kind == FORCE_KIND_COUNT || force->kind == kind)
            sum = vec_add(sum, force->force);
    }
    force_list_free(&list);
    return sum;
}

TEST(a_ball_on_a_slope_has_its_forces_from_the_start)
{
    World world =
        world_from(OPEN "\nplank name=p x=0 y=0 length=40 angle=-30\nball on=p at=0.1 mass=20");
    for (int second = 0; second < 2; second++) {
        assert_near(sum_of(&world, 0, FORCE_WEIGHT).y, -20 * G, 1e-12);
        assert_near(vec_length(sum_of(&world, 0, FORCE_NORMAL)), 20 * G * sqrt(3) / 2, 1e-6);
        assert_near(vec_length(sum_of(&world, 0, FORCE_FRICTION)), 20 * G / 7, 1e-6);
        run_for(&world, 1);
    }
    world_free(&world);
}

/* Let go from level, its rod pulls with three times its weight times the sine of its fall. */
TEST(a_pendulum_has_its_tension_of_the_moment)
{
    World world = world_from(OPEN "\nball x=2 y=0\nrod x=0 y=0");
    for (int i = 0; i < 10; i++) {
        run_for(&world, 0.1);
        assert_near(vec_length(sum_of(&world, 0, FORCE_TENSION)),
                    -1.5 * G * position_of(&world, 0).y, 0.01);
    }
    world_free(&world);
}

TEST(the_forces_add_up_to_mass_times_acceleration)
{
    static const char *const SCENES[] = {
        OPEN "drag=0.3 air=0.1 attraction=2\nball x=0 y=0 vx=3 mass=2\nball x=3 y=1 mass=5\n"
             "spring ball=1 ball2=2 stiffness=9 damping=2 length=1\nforce fx=4 "
             "frequency=0.7\nattractor x=0 y=9 strength=30",
        OPEN
        "\nball x=0 y=-10 mass=2 vx=1\nball x=4 y=-10\npulley ball=1 x=0 y=0 x2=4 y2=0 ball2=2",
        OPEN "\nplank x=-9 y=0 length=18 slide=60 amplitude=0.1 frequency=0.5\nball x=0 y=0.25 "
             "mass=2 vx=-2 vy=0.272069905",
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        World world = world_from(SCENES[i]);
        world_set_rate(&world, 2000);
        run_for(&world, 0.2);
        const Vec2 before = velocity_of(&world, 0);
        world_step(&world);
        const Vec2 sum = sum_of(&world, 0, FORCE_KIND_COUNT);
        world_step(&world);
        assert_near(vec_distance(sum, vec_scale(vec_sub(velocity_of(&world, 0), before), 2 * 1000)),
                    0, 1e-3);
        assert_true(vec_length(sum) > 1);
        world_free(&world);
    }
}

TEST(every_ball_of_a_pile_is_in_balance_awake_and_asleep)
{
    World world = world_from("world bounce=0.3 width=4\nballs count=120 radius=0.15 height=4");
    run_for(&world, 1.5);
    const double before = world_momentum(&world).y;
    world_step(&world);
    int piled = 0;
    for (int ball = 0; ball < world.ball_count; ball++)
        piled += world.balls[ball].state.was_piled && !world.balls[ball].state.asleep;
    assert_true(piled > 100);
    assert_near(sum_of(&world, NO_BALL, FORCE_KIND_COUNT).y,
                (world_momentum(&world).y - before) / H, 0.01 * 120 * G);
    run_for(&world, 10);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_near(vec_length(sum_of(&world, NO_BALL, FORCE_KIND_COUNT)), 0, 0.005 * 120 * G);
    for (int ball = 0; ball < world.ball_count; ball++)
        assert_near(vec_length(sum_of(&world, ball, FORCE_KIND_COUNT)), 0, 0.02 * G);
    world_free(&world);
}

TEST(rolling_resistance_is_a_torque_and_no_force_is_listed_that_is_not_there)
{
    World world = world_from("ball x=1 y=0.25 vx=1 spin=-4\nball x=8 y=0.25\nball x=12 y=5");
    ForceList list = {0};
    assert_true(world_list_forces(&world, NO_BALL, &list));
    assert_int_equal(list.count, 3 + 2 + 1);
    assert_int_equal(list.items[2].kind, FORCE_FRICTION);
    assert_near(list.items[2].torque, 0.02 * 0.25 * G, 1e-6);
    assert_near(vec_distance(list.items[2].point, (Vec2){1, 0}), 0, 1e-9);
    force_list_free(&list);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_on_a_slope_has_its_forces_from_the_start),
        cmocka_unit_test(a_pendulum_has_its_tension_of_the_moment),
        cmocka_unit_test(the_forces_add_up_to_mass_times_acceleration),
        cmocka_unit_test(every_ball_of_a_pile_is_in_balance_awake_and_asleep),
        cmocka_unit_test(rolling_resistance_is_a_torque_and_no_force_is_listed_that_is_not_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
