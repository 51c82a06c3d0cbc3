/* A large pile stops ringing by itself, and sleeps only when it should. */
#include "support/measures.h"

#define SILO "world width=4 height=12 bounce=0.3\nballs count=2800 radius=0.05"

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

/* The last ball lands after a fall of 12 m. A corner of the pile may still be settling. */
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
    run_for(&world, 1);
    double sum = 0;
    for (int i = 0; i < world.ball_count; i++)
        sum += world.balls[i].centre.velocity.x;
    assert_true(world.balls[0].state.was_piled);
    assert_near(sum / world.ball_count, 0.05, 1e-6);
    world_free(&world);
}

/* The lean moves the weight of a column 4 mm from its foot, and rolling resistance can bear 2. */
TEST(a_stack_that_starts_to_topple_very_slowly_does_not_fall_asleep)
{
    World world = stack_in("world width=20 gravity=1.62 gravity-x=0.00324", 12, 20, 0, "");
    run_for(&world, 15);
    assert_true(world.balls[world.ball_count - 1].centre.position.y < 2);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deep_pile_is_still_within_a_second_of_landing),
        cmocka_unit_test(a_deep_pile_that_is_woken_by_a_grain_does_not_slump),
        cmocka_unit_test(a_deep_pile_on_ice_keeps_its_momentum),
        cmocka_unit_test(a_stack_that_starts_to_topple_very_slowly_does_not_fall_asleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
