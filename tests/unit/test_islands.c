/* Islands that sleep and wake one by one, and what a world remembers when its balls change. */
#include "support/measures.h"

#define TWO_STACKS                                                                                 \
    "ball x=4 y=0.25\nball x=4 y=0.75 mass=2\nball x=8 y=0.25\nball x=8 y=0.75 mass=5\n"

static void remove_ball(World *world, int ball)
{
    assert_true(
        world_change(world, &(WorldChange){.stage = world->stage, .first = ball, .removed = 1}));
}

/* N; what the store holds for a ball's contact. */
static double stored_force(const World *world, int ball, PartnerKind kind, int index)
{
    return store_recall(&world->store, &world->balls[ball].state, partner_of(kind, index)).normal;
}

/* The same for two balls, whichever of them owns it. */
static double force_between(const World *world, int a, int b)
{
    return stored_force(world, a, PARTNER_BALL, b) + stored_force(world, b, PARTNER_BALL, a);
}

TEST(ids_outlast_places_and_are_never_reused)
{
    World world = world_from(TWO_STACKS);
    const Ball first = world.balls[0];
    remove_ball(&world, 0);
    assert_int_equal(world_find_ball(&world, 1), NO_BALL);
    assert_int_equal(world_find_ball(&world, 4), 2);
    assert_true(world_change(&world, &(WorldChange){world.stage, 1, 0, &first, 1}));
    assert_int_equal(world_find_ball(&world, 1), NO_BALL);
    assert_int_equal(world_find_ball(&world, 5), 1);
    assert_near(world.balls[world_find_ball(&world, 4)].mass, 5, 0);
    world_free(&world);
}

TEST(stored_forces_follow_their_balls_through_a_renumbering)
{
    World world = world_from("ball x=1 y=0.25\n" TWO_STACKS);
    run_for(&world, 0.1);
    remove_ball(&world, 0);
    assert_near(force_between(&world, 0, 1), 2 * G, 1e-4);
    assert_near(force_between(&world, 2, 3), 5 * G, 1e-4);
    assert_near(force_between(&world, 1, 2), 0, 0);
    world_free(&world);
}

TEST(a_new_ball_inherits_no_force_from_the_one_that_it_replaces)
{
    for (int place = 0; place < 2; place++) {
        World world = world_from(TWO_STACKS);
        run_for(&world, 0.1);
        const Ball twin = world.balls[place];
        assert_true(world_change(&world, &(WorldChange){world.stage, place, 1, &twin, 1}));
        assert_near(force_between(&world, 0, 1), 0, 0);
        world_free(&world);
    }
}

TEST(a_new_stage_inherits_no_force_from_the_old_fixtures)
{
    World world = world_from(TWO_STACKS);
    World other = world_from("peg x=1 y=1");
    run_for(&world, 0.1);
    assert_near(stored_force(&world, 0, PARTNER_FIXTURE, 0), 3 * G, 1e-4);
    assert_true(world_change(&world, &(WorldChange){.stage = other.stage}));
    assert_near(stored_force(&world, 0, PARTNER_FIXTURE, 0), 0, 0);
    assert_near(force_between(&world, 0, 1), 2 * G, 1e-4);
    world_free(&other);
    world_free(&world);
}

/* Bit i is set if ball i sleeps. */
static int sleepers(const World *world)
{
    int bits = 0;
    for (int i = 0; i < world->ball_count; i++)
        bits |= world->balls[i].state.asleep << i;
    return bits;
}

/* The last ball slides 3.5 m to the second stack, and knocks its foot away. */
TEST(a_blow_wakes_the_whole_of_one_island_and_no_other)
{
    World world = world_from("world friction=0 rolling=0\n" TWO_STACKS "ball x=12 y=0.25 vx=-1");
    run_for(&world, 3.4);
    assert_int_equal(world.status, WORLD_MOVING);
    assert_int_equal(sleepers(&world), 0xf);
    run_for(&world, 0.2);
    assert_int_equal(sleepers(&world), 0x3);
    run_for(&world, 0.3);
    assert_true(world.balls[3].centre.position.y < 0.7);
    world_free(&world);
}

/* A shot takes the foot from under a column, and passes on without touching the rest. */
TEST(a_sleeping_column_falls_freely_when_its_foot_is_shot_away)
{
    World world = world_from("world walls=no bounce=1 friction=0\nplank x=-99 y=0 length=99.01\n"
                             "ball x=0 y=0.25\nball x=0 y=0.75\nball x=0 y=1.25\n"
                             "ball x=-80.49 y=0.25 vx=80");
    run_for(&world, 0.9);
    assert_int_equal(sleepers(&world), 0x7);
    run_for(&world, 0.3);
    assert_near(world.balls[2].centre.velocity.y, -G * (1.2 - 79.99 / 80), 0.01);
    world_free(&world);
}

TEST(nothing_is_left_hanging_when_a_heap_is_broken_up)
{
    World world = world_from("world width=60 bounce=0.2 friction=0.8 rolling=0.3\n"
                             "ball x=59.5 y=0.5 radius=0.5 mass=200 vx=-7 friction=0 rolling=0\n"
                             "balls count=60 width=2 height=5 radius=0.15");
    run_for(&world, 7);
    assert_true(world.balls[1].state.asleep);
    run_for(&world, 2);
    world.balls[0].surface = world.balls[1].surface;
    run_for(&world, 60);
    assert_int_equal(world.status, WORLD_RESTING);
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
        assert_true(is_borne(&world, ball));
    world_free(&world);
}

/* Both stacks are marked as piles, as the remains of a heap would be. */
TEST(a_slow_pile_does_not_sink_into_a_sleeping_one)
{
    World world = world_from("world friction=0 bounce=0\nball x=0.25 y=0.25\nball x=0.25 y=0.75\n"
                             "ball x=1 y=0.25 vx=-0.1\nball x=1 y=0.75 vx=-0.1");
    for (int i = 0; i < world.ball_count; i++)
        world.balls[i].state.pile_steps = PILE_STEPS;
    run_for(&world, 2);
    assert_int_equal(sleepers(&world), 0x3);
    while (world_time(&world) < 5) {
        world_step(&world);
        assert_near(worst_overlap(&world), 0, 0.1);
    }
    world_free(&world);
}

/* The large ball is in each plank by under 1% of its radius, and so is eased 4 cm towards the mouth
 * of the wedge. It is put there at the start, or once the small ball would be asleep. */
TEST(a_ball_that_is_eased_out_of_a_wedge_pushes_its_neighbour_along)
{
    for (int is_late = 0; is_late < 2; is_late++) {
        World world = world_from(formatted("world gravity=0 walls=no\n"
                                           "plank x=-1 y=0.198 x2=1 y2=0.298\n"
                                           "plank x=-1 y=-0.198 x2=1 y2=-0.298\n"
                                           "ball x=0 y=5 vy=1\nball x=0.35 y=0 radius=0.1 vx=%g",
                                           is_late ? 0 : 0.01));
        run_for(&world, is_late);
        assert_int_equal(world.balls[1].state.asleep, is_late);
        world.balls[0].centre = (Particle){.position = {0, 0}};
        world.balls[0].state.knows_contacts = false;
        for (int step = 0; step < 30; step++) {
            world_step(&world);
            assert_near(worst_overlap(&world), 0, CONTACT_GIVE);
        }
        assert_near(position_of(&world, 0).x, (0.25 * hypot(1, 0.05) - 0.248) / 0.05, 1e-6);
        assert_near(worst_overlap(&world), 0, 1e-6);
        assert_near(vec_length(velocity_of(&world, 1)), is_late ? 0 : 0.01, 1e-12);
        world_free(&world);
    }
}

/* The bead is 2 mm ahead, so no row tells of it. */
TEST(a_large_ball_is_not_eased_deep_into_a_bead)
{
    for (int is_pile = 0; is_pile < 2; is_pile++) {
        World world =
            world_from("world gravity=0 walls=no\n"
                       "plank x=-1 y=0.19 x2=1 y2=0.29\nplank x=-1 y=-0.19 x2=1 y2=-0.29\n"
                       "ball x=0 y=5\nball x=0.262 y=0 radius=0.01");
        world.balls[0].centre.position = (Vec2){0, 0};
        for (int step = 0; step < 120; step++) {
            world.balls[0].state.pile_steps = is_pile * PILE_STEPS;
            world_step(&world);
            assert_near(worst_overlap(&world), 0, CONTACT_GIVE);
        }
        assert_true(position_of(&world, 1).x > 0.27);
        world_free(&world);
    }
}

TEST(a_stack_that_is_starting_to_topple_stays_awake)
{
    const Ending end = ending_of("world friction=0\nball x=8 y=0.25\nball x=8.000001 y=0.75",
                                 INTEGRATOR_VERLET, 20);
    assert_near(end.position[1].y, 0.25, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_outlast_places_and_are_never_reused),
        cmocka_unit_test(stored_forces_follow_their_balls_through_a_renumbering),
        cmocka_unit_test(a_new_ball_inherits_no_force_from_the_one_that_it_replaces),
        cmocka_unit_test(a_new_stage_inherits_no_force_from_the_old_fixtures),
        cmocka_unit_test(a_blow_wakes_the_whole_of_one_island_and_no_other),
        cmocka_unit_test(a_sleeping_column_falls_freely_when_its_foot_is_shot_away),
        cmocka_unit_test(nothing_is_left_hanging_when_a_heap_is_broken_up),
        cmocka_unit_test(a_slow_pile_does_not_sink_into_a_sleeping_one),
        cmocka_unit_test(a_ball_that_is_eased_out_of_a_wedge_pushes_its_neighbour_along),
        cmocka_unit_test(a_large_ball_is_not_eased_deep_into_a_bead),
        cmocka_unit_test(a_stack_that_is_starting_to_topple_stays_awake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
