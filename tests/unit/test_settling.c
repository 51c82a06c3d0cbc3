/* A large pile stops ringing, its still parts doze, and none of that leaves a ball unsupported. */
#include "support/measures.h"

/* Nothing brakes the first ball's spin, so the heap round it can never sleep as a whole. */
#define BED                                                                                        \
    "world width=16 height=4 bounce=0.2\nball x=2 y=0.5 radius=0.1 friction=0 rolling=0 spin=20\n" \
    "balls count=640 radius=0.1 height=2.5"

#define SILO "world width=4 height=12 bounce=0.3\nballs count=2800 radius=0.05"

static World dozing_world(void)
{
    World world = world_from(BED);
    while (world.pack.state.count == 0 || world.pack.state.dozers < 0.8 * world.ball_count) {
        require(world_time(&world) < 8, "only %d doze", world.pack.state.dozers);
        world_step(&world);
    }
    return world;
}

static void assert_dozers_are_held_and_left_alone(const World *world)
{
    const Ball *end = world->balls + world->ball_count;
    for (const Ball *dozer = world->balls; dozer < end; dozer++) {
        if (!dozes(world, dozer))
            continue;
        require(is_borne(world, dozer) && vec_square(dozer->centre.velocity) == 0,
                "ball %d hangs or moves at %g s", dozer->id, world_time(world));
        for (const Ball *ball = world->balls; ball < end; ball++)
            require(vec_length(ball->centre.velocity) <= CALM_SPEED ||
                        vec_distance(ball->centre.position, dozer->centre.position) >
                            ball->radius + dozer->radius,
                    "ball %d moves against a dozer at %g s", ball->id, world_time(world));
    }
}

TEST(a_bed_dozes_round_a_ball_that_spins_on)
{
    World world = dozing_world();
    const long long evaluations = world.ledger.evaluations;
    run_for(&world, 5);
    assert_int_equal(world.status, WORLD_MOVING);
    assert_near(world.balls[0].spin, 20, 1e-5);
    assert_true(world.ledger.evaluations - evaluations < 0.2 * world.ball_count * 5 / H);
    assert_dozers_are_held_and_left_alone(&world);
    assert_near(overlap_in(&world).worst, 0, SQUASHED_OVERLAP);
    world_free(&world);
}

/* This reaches into the pack, as any change from outside would release it. */
TEST(a_stir_wakes_the_dozers_that_it_reaches)
{
    World world = dozing_world();
    const int dozers = world.pack.state.dozers;
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++) {
        if (!dozes(&world, ball))
            pack_velocities(&world.pack)[ball->packed - 1][1] = 0.1F;
    }
    int fewest = dozers;
    for (int step = 0; step < 10; step++) {
        world_step(&world);
        assert_dozers_are_held_and_left_alone(&world);
        fewest = int_min(fewest, world.pack.state.dozers);
    }
    assert_true(fewest < dozers);
    world_free(&world);
}

TEST(a_copy_of_a_dozing_world_has_the_same_future)
{
    World world = dozing_world();
    World copy = {0};
    assert_true(world_copy(&copy, &world));
    world_launch(&world, 5, (Vec2){1, 2});
    world_launch(&copy, 5, (Vec2){1, 2});
    run_for(&world, 1);
    run_for(&copy, 1);
    assert_true(same_state(&world, &copy));
    world_free(&world);
    world_free(&copy);
}

/* m/s; the greatest root mean square speed in the next steps, for balls of 1 kg. */
static double greatest_stir(World *world, int steps)
{
    double kinetic = 0;
    for (int step = 0; step < steps; step++) {
        world_step(world);
        kinetic = greater(kinetic, world_energy(world).kinetic);
    }
    return sqrt(2 * kinetic / world->ball_count);
}

/* The last ball lands after a fall of 12 m. Undamped, these sixty layers would ring for longer.
 * A corner of the pile may still be settling. */
TEST(a_deep_pile_is_still_within_a_second_of_landing)
{
    World world = world_from(SILO);
    run_for(&world, sqrt(2 * 12 / G) + 0.75);
    for (int step = 0; step < 30; step++) {
        world_step(&world);
        int moving = 0;
        for (int i = 0; i < world.ball_count; i++)
            moving += vec_length(world.balls[i].centre.velocity) > CALM_SPEED;
        assert_in_range(moving, 0, world.ball_count / 4);
    }
    world_free(&world);
}

/* The grain lands at a different moment of a step in each case. It weighs a thousandth of a ball
 * in the pile, so it should stir nothing. */
TEST(a_deep_pile_that_is_woken_by_a_grain_does_not_slump)
{
    World pile = world_from(SILO);
    run_for(&pile, 6);
    assert_int_equal(pile.status, WORLD_RESTING);
    for (int i = 0; i < 4; i++) {
        World world = {0};
        assert_true(world_copy(&world, &pile));
        Ball grain = world.balls[0];
        grain.centre = (Particle){.position = {1, 7.5 + 0.01 * i}};
        grain.mass = 0.001;
        assert_true(world_add_ball(&world, &grain));
        assert_near(greatest_stir(&world, 120), 0, 0.02);
        assert_true(world.ledger.impacts > pile.ledger.impacts);
        world_free(&world);
    }
    world_free(&pile);
}

/* Rows of touching balls of radius 0.1 on the floor, each `inset` balls shorter than the last. */
static World stack_in(const char *setting, int columns, int rows, int inset, const char *keys)
{
    Text text = {0};
    text_add(&text, setting);
    const double rise = sqrt(0.04 - square(0.1 * inset));
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns - inset * row; column++)
            text_add(&text,
                     formatted("\nball radius=0.1 x=%.9f y=%.9f %s",
                               4 + 0.2 * column + 0.1 * inset * row, 0.1 + rise * row, keys));
    }
    World world = world_from(text_string(&text));
    text_free(&text);
    return world;
}

TEST(a_deep_pile_on_ice_keeps_its_momentum)
{
    World world = stack_in("world walls=no friction=1 rolling=1\n"
                           "plank x=0 y=0 length=20 friction=0",
                           45, 45, 1, "vx=0.05");
    bool was_damped = false;
    for (int step = 0; step < 120; step++) {
        world_step(&world);
        was_damped |= world.pack.state.count > 0 && world.pack.state.is_deep;
    }
    double sum = 0;
    for (int i = 0; i < world.ball_count; i++)
        sum += world.balls[i].centre.velocity.x;
    assert_true(was_damped);
    assert_near(sum / world.ball_count, 0.05, 1e-6);
    world_free(&world);
}

/* The lean moves the weight of a column 4 mm from its foot, and rolling resistance can bear 2. */
TEST(a_stack_that_starts_to_topple_very_slowly_does_not_doze_off)
{
    World world = stack_in("world width=20 gravity=1.62 gravity-x=0.00324", 12, 20, 0, "");
    run_for(&world, 15);
    assert_true(world.balls[world.ball_count - 1].centre.position.y < 2);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bed_dozes_round_a_ball_that_spins_on),
        cmocka_unit_test(a_stir_wakes_the_dozers_that_it_reaches),
        cmocka_unit_test(a_copy_of_a_dozing_world_has_the_same_future),
        cmocka_unit_test(a_deep_pile_is_still_within_a_second_of_landing),
        cmocka_unit_test(a_deep_pile_that_is_woken_by_a_grain_does_not_slump),
        cmocka_unit_test(a_deep_pile_on_ice_keeps_its_momentum),
        cmocka_unit_test(a_stack_that_starts_to_topple_very_slowly_does_not_doze_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
