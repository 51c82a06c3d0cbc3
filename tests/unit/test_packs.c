/* A pack is only a quicker way to step a pile: nothing else can tell that it is one. */
#include <limits.h>

#include "support/measures.h"

#define HEAP "world width=4 height=9 bounce=0.3\nballs count=400 radius=0.1 height=6\n"

static bool has_pack(const World *world)
{
    return world->pack.state.count > 0;
}

/* Stepped until it has had a pack for a few steps. */
static World packed_world(const char *scene)
{
    World world = world_from(scene);
    while (!has_pack(&world) || world.pack.state.age < 3) {
        require(world_time(&world) < 10 && world.status == WORLD_MOVING, "no pack in\n%s", scene);
        world_step(&world);
    }
    return world;
}

static void assert_comes_to_rest(World *world)
{
    run_for(world, 15);
    assert_int_equal(world->status, WORLD_RESTING);
    assert_false(has_pack(world));
    assert_near(overlap_in(world).worst, 0, 0.03);
    assert_near(depth_in_fixtures(world), 0, 0.02);
    assert_near(world_energy(world).drift / world->ledger.initial, 0, 0.005);
}

TEST(a_settling_pile_is_a_pack_for_most_of_the_time_and_then_sleeps)
{
    World world = packed_world(HEAP);
    int steps[2] = {0}; /* without and with one */
    while (world.status == WORLD_MOVING && world_time(&world) < 15) {
        steps[has_pack(&world)]++;
        world_step(&world);
    }
    assert_true(steps[true] > 2 * steps[false]);
    assert_comes_to_rest(&world);
    world_free(&world);
}

/* At this rate, the change from a pack's step to a pile's is a jolt that ends a calm. */
TEST(a_pack_that_is_calm_falls_asleep_at_once)
{
    World world =
        packed_world("world width=6 height=9 rate=60\nballs count=600 radius=0.1 height=8");
    while (world.status == WORLD_MOVING) {
        world_step(&world);
        int calm_steps = INT_MAX;
        for (int i = 0; i < world.ball_count; i++)
            calm_steps = int_min(calm_steps, world.balls[i].calm_steps);
        require(world_time(&world) < 15, "it is still awake");
        if (calm_steps >= CALM_TIME * world.rate)
            break;
    }
    run_for(&world, 1);
    assert_int_equal(world.status, WORLD_RESTING);
    world_free(&world);
}

static bool is_solving(const Pack *pack, int a, int b)
{
    const PileRow *end = pack->rows.items + pack->rows.count;
    for (const PileRow *row = pack->rows.items; row < end; row++) {
        for (int lane = 0; lane < LANES; lane++) {
            if ((row->ball[lane] == a && row->other[lane] == b) ||
                (row->ball[lane] == b && row->other[lane] == a))
                return true;
        }
    }
    return false;
}

static void assert_knows_every_overlap(const World *world)
{
    for (const Ball *a = world->balls; a < world->balls + world->ball_count; a++) {
        for (const Ball *b = world->balls; b < a; b++) {
            const double distance = vec_distance(a->centre.position, b->centre.position);
            if ((a->packed || b->packed) && distance < a->radius + b->radius)
                require(a->packed && b->packed &&
                            ((dozes(world, a) && dozes(world, b)) ||
                             is_solving(&world->pack, a->packed - 1, b->packed - 1)),
                        "no contact of %d with %d at %g s", a->id, b->id, world_time(world));
        }
    }
}

static void run_knowing_every_overlap(World *world, int steps)
{
    for (int step = 0; step < steps; step++) {
        world_step(world);
        assert_knows_every_overlap(world);
    }
}

/* The heap keeps sliding down its slope, so its contacts keep changing. */
TEST(a_pack_has_a_contact_for_every_two_balls_that_touch)
{
    World world =
        packed_world("world width=6 height=9 bounce=0.2 friction=0.1\n"
                     "balls count=300 radius=0.1 y=2 height=4\nplank x=0 y=1.5 x2=6 y2=0");
    run_knowing_every_overlap(&world, 120);
    world_free(&world);
}

TEST(a_copy_of_a_packed_world_has_the_same_future)
{
    World world = packed_world(HEAP);
    World fresh = {0};
    World used = packed_world("world width=3 bounce=0.3\nballs count=250 radius=0.1 height=5");
    assert_true(world_copy(&fresh, &world) && world_copy(&used, &world));
    assert_true(world_footprint(&world) > (size_t)world.pack.rows.count * sizeof(PileRow));
    run_for(&world, 2);
    run_for(&fresh, 2);
    run_for(&used, 2);
    assert_true(same_state(&world, &fresh) && same_state(&world, &used));
    world_free(&world);
    world_free(&fresh);
    world_free(&used);
}

TEST(a_ball_that_is_thrown_at_a_pack_hits_it)
{
    World world = packed_world(HEAP);
    while (world.pack.state.age < 40 && world_time(&world) < 10) /* so that it will last */
        world_step(&world);
    Ball ball = world.balls[0];
    ball.centre = (Particle){.position = {2, 8.5}, .velocity = {0, -20}};
    assert_true(world_add_ball(&world, &ball));
    const long long impacts = world.ledger.impacts;
    bool has_flown_at_a_pack = false;
    for (int step = 0; step < 60; step++) {
        world_step(&world);
        has_flown_at_a_pack |= has_pack(&world) && velocity_of(&world, 400).y < -20;
        assert_knows_every_overlap(&world);
    }
    assert_true(has_flown_at_a_pack && world.ledger.impacts > impacts);
    assert_true(position_of(&world, 400).y > 3); /* the heap is 3.7 m deep */
    assert_comes_to_rest(&world);
    world_free(&world);
}

/* How many bounces there are when the highest ball hops within its pack, and comes down again. */
static long long bounces_of_a_hop(float speed)
{
    World world = packed_world(HEAP);
    while (world.pack.state.age < 40 && world_time(&world) < 10)
        world_step(&world);
    const Ball *top = world.balls;
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
        top = ball->centre.position.y > top->centre.position.y ? ball : top;
    pack_velocities(&world.pack)[top->packed - 1] = (Lanes){0, speed, 0, 0};
    const long long impacts = world.ledger.impacts;
    run_for(&world, 2 * speed / G + 0.1);
    const long long bounces = world.ledger.impacts - impacts;
    world_free(&world);
    return bounces;
}

/* It passes on (1 + 0.3) / 2 of its speed, which is over PILE_SPEED from 1.54 m/s. */
TEST(a_blow_in_a_pack_is_a_bounce_only_if_more_would_come_of_it_than_of_a_landing)
{
    assert_int_equal(bounces_of_a_hop(1.3F), 0);
    assert_true(bounces_of_a_hop(2) > 0);
}

static void change_somehow(World *world, int way)
{
    if (way == 0)
        world_remove_ball(world, 7);
    else if (way == 1)
        world_set_rate(world, 240);
    else if (way == 2)
        world_launch(world, 399, (Vec2){0, 3});
    else
        world_reverse(world);
}

TEST(any_change_to_the_world_releases_its_pack)
{
    for (int way = 0; way < 4; way++) {
        World world = packed_world(HEAP);
        change_somehow(&world, way);
        assert_false(has_pack(&world));
        for (int i = 0; i < world.ball_count; i++)
            assert_int_equal(world.balls[i].packed, 0);
        assert_comes_to_rest(&world);
        world_free(&world);
    }
}

/* In an elastic cell between two bins, it hops by 2 cm, or flies from side to side at 0.7 m/s.
 * Neither would bounce in a pile. */
TEST(a_ball_that_bounces_by_itself_among_piles_loses_nothing)
{
    static const char *const STARTS[] = {"y=0.12", "y=1.5 vx=0.7"};
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        World world = world_from(
            formatted("world width=7 height=9 bounce=1\nball x=3.5 %s radius=0.1 friction=0\n"
                      "plank x=3 y=0 x2=3 y2=9\nplank x=4 y=0 x2=4 y2=9\n"
                      "balls count=150 radius=0.1 x=0 width=2.5 height=4 bounce=0.2\n"
                      "balls count=150 radius=0.1 x=4.5 width=2.5 height=4 bounce=0.2\n"
                      "plank x=2.5 y=0 x2=2.5 y2=9\nplank x=4.5 y=0 x2=4.5 y2=9",
                      STARTS[i]));
        const double energy = G * position_of(&world, 0).y + vec_square(velocity_of(&world, 0)) / 2;
        run_for(&world, 4);
        assert_near(G * position_of(&world, 0).y + vec_square(velocity_of(&world, 0)) / 2, energy,
                    1e-5);
        world_free(&world);
    }
}

/* A float is good to 6 cm there, and the balls' boxes are floats. */
TEST(a_pack_far_from_the_origin_still_knows_its_contacts)
{
    World world =
        packed_world("world walls=no\narc x=900000 y=900000 radius=5\n"
                     "balls count=400 radius=0.1 x=899996.75 y=899996.75 width=6.5 height=6.5");
    run_knowing_every_overlap(&world, 60);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_settling_pile_is_a_pack_for_most_of_the_time_and_then_sleeps),
        cmocka_unit_test(a_pack_that_is_calm_falls_asleep_at_once),
        cmocka_unit_test(a_pack_has_a_contact_for_every_two_balls_that_touch),
        cmocka_unit_test(a_copy_of_a_packed_world_has_the_same_future),
        cmocka_unit_test(a_ball_that_is_thrown_at_a_pack_hits_it),
        cmocka_unit_test(
            a_blow_in_a_pack_is_a_bounce_only_if_more_would_come_of_it_than_of_a_landing),
        cmocka_unit_test(any_change_to_the_world_releases_its_pack),
        cmocka_unit_test(a_ball_that_bounces_by_itself_among_piles_loses_nothing),
        cmocka_unit_test(a_pack_far_from_the_origin_still_knows_its_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
