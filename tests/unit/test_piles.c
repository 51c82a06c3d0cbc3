/* Piles come to rest close and true, and wake whenever they should. */
#include "physics/population.h"
#include "support/chance.h"
#include "support/measures.h"

TEST(a_pile_sixty_deep_rests_with_little_overlap_or_drift)
{
    World world =
        run_within_bounds("world width=3 height=10 bounce=0.3\nballs count=1900 radius=0.05", 8);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_near(worst_overlap(&world), 0, 0.02);
    assert_near(world_energy(&world).drift / world.ledger.initial, 0, 0.01);
    world_free(&world);
}

/* They fall a seventh of their radius in a step. */
TEST(small_marbles_rest_apart)
{
    static const int SEEDS[] = {1, 5, 30, 492327};
    for (int i = 0; i < COUNT_OF(SEEDS); i++) {
        World world = run_within_bounds(
            formatted("world width=0.14 height=0.27 seed=%d\nballs count=150 radius=0.005",
                      SEEDS[i]),
            10);
        assert_int_equal(world.status, WORLD_RESTING);
        assert_near(worst_overlap(&world), 0, 0.02);
        world_free(&world);
    }
}

/* The second ball is put where position correction might leave it: at rest, inside the first. */
TEST(a_sleeper_wakes_when_a_ball_is_eased_into_it)
{
    World world = world_from("ball x=8 y=0.25\nball x=2 y=8");
    run_for(&world, 1);
    assert_true(world.balls[0].state.asleep);
    world.balls[1].centre = (Particle){.position = {8.45, 0.25}};
    world.balls[1].state.pile_steps = PILE_STEPS;
    run_for(&world, 2);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_near(worst_overlap(&world), 0, 0.02);
    world_free(&world);
}

/* Position correction may leave the upper ball just clear of the one that bears it. */
TEST(a_sleeper_wakes_with_what_it_leans_on)
{
    World world =
        world_from("world bounce=1 friction=0 rolling=0\nball x=8 y=0.25\nball x=8 y=0.75\n"
                   "ball x=1 y=0.25 vx=3");
    run_for(&world, 1);
    assert_true(world.balls[1].state.asleep);
    world.balls[1].centre.position.y += 1e-5;
    step_abandon(world.step);
    run_for(&world, 1.4);
    assert_near(position_of(&world, 1).y, 0.75 - G * square(2.4 - 6.5 / 3) / 2, 0.01);
    world_free(&world);
}

/* At this rate they fall a fifth of their radius in a step. No packing of discs is denser than
 * pi / sqrt(12), which bounds how low their centre of mass can be. */
TEST(a_low_rate_squashes_no_pile)
{
    enum { COUNT = 1000 };
    World world = run_within_bounds("world width=4 rate=30\nballs count=1000 radius=0.05", 12);
    const double least_depth = COUNT * sqrt(12) * square(0.05) / 4;
    assert_int_equal(world.status, WORLD_RESTING);
    assert_true(world_energy(&world).potential / (COUNT * G) > least_depth / 2);
    world_free(&world);
}

TEST(a_heavy_load_on_light_balls_comes_to_rest)
{
    World world =
        run_within_bounds("world width=6 height=9 seed=4\nballs count=200 radius=0.1 height=4\n"
                          "balls count=200 radius=0.1 y=4 height=4 mass=1000",
                          20);
    assert_int_equal(world.status, WORLD_RESTING);
    world_free(&world);
}

/* One light ball under a heavy one is a small part of the whole heap's error. */
TEST(heavy_balls_do_not_bob_on_a_few_light_ones)
{
    World world = run_within_bounds(
        "world seed=315 width=5.2 bounce=0.3\n"
        "balls count=20 y=3 radius=0.2 mass=1000\nballs count=4 height=3 radius=0.2",
        20);
    assert_int_equal(world.status, WORLD_RESTING);
    world_free(&world);
}

/* It may sink only by the give of the small balls, however large it is itself. With the last three
 * seeds it is left rocking between two of them. */
TEST(large_heavy_balls_do_not_bob_on_small_ones)
{
    static const int SEEDS[] = {51, 52, 53, 54, 55, 56, 57, 58, 336, 384, 460};
    for (int i = 0; i < COUNT_OF(SEEDS); i++) {
        World world = run_within_bounds(
            formatted("world seed=%d width=6 bounce=0.1\nballs count=89 radius=0.1 height=6\n"
                      "ball x=1.44 y=8 radius=0.3 mass=1000\nball x=4.58 y=8 radius=0.8 mass=1000",
                      SEEDS[i]),
            20);
        assert_int_equal(world.status, WORLD_RESTING);
        assert_near(world_energy(&world).drift / world.ledger.initial, 0, 0.005);
        world_free(&world);
    }
}

TEST(a_heavy_piston_comes_to_rest_on_light_balls)
{
    World world =
        run_within_bounds("world seed=418 width=3\nplank x=0 y=7 length=3 slide=90 mass=1000\n"
                          "balls count=30 height=6.5",
                          25);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_near(world_energy(&world).drift / world.ledger.initial, 0, 0.01);
    world_free(&world);
}

/* The heap takes in the ball, which is within its reach. Nothing brings a level bounce down. */
TEST(a_heap_beyond_a_plank_takes_no_bounce_away)
{
    World world =
        world_from("world seed=2 friction=0\nplank x=4 y=0 x2=4 y2=9\n"
                   "ball x=4.95 y=0.25 vx=-0.7\nballs count=70 width=3.9 height=3.6 radius=0.2");
    run_for(&world, 1.01);
    assert_true(world.balls[0].state.was_piled);
    run_for(&world, 1);
    assert_near(velocity_of(&world, 0).x, 0.6 * 0.7, 1e-4);
    world_free(&world);
}

/* Five balls fit the floor exactly, so their forces have no bound and the solver often fails. */
TEST(a_row_wedged_between_walls_is_not_stepped_ever_finer)
{
    for (int seed = 51; seed <= 60; seed++) {
        World world =
            world_from(formatted("world seed=%d width=2\nballs count=6 height=5 radius=0.2\n"
                                 "balls count=1 y=5 radius=0.3 mass=100",
                                 seed));
        run_for(&world, 6);
        assert_true(world.ledger.evaluations < 20 * world.ball_count * world.steps);
        world_free(&world);
    }
}

/* Light balls are hammered into a rough shaft, where they have no room to bounce, and may be left
 * under a huge load. */
TEST(balls_that_are_hammered_tight_keep_the_books_and_come_to_rest)
{
    static const int SEEDS[] = {3, 8, 42, 63, 140, 164, 627, 2451};
    for (int i = 0; i < COUNT_OF(SEEDS); i++) {
        World world = run_within_bounds(
            formatted("world rate=30 friction=1 gravity-x=-3 seed=%d\n"
                      "plank x=7 y=0 x2=7 y2=6\nplank x=9 y=0 x2=9 y2=6\n"
                      "balls count=20 radius=0.2 x=7 width=2 y=0 height=3\n"
                      "source x=8.1 y=8 every=0.3 count=4 radius=0.7 mass=1000 vy=-15 spread=5",
                      SEEDS[i]),
            30);
        assert_int_equal(world.status, WORLD_RESTING);
        assert_near(world_energy(&world).drift / world.ledger.added, 0, 0.005);
        world_free(&world);
    }
}

/* Nothing can keep these apart, but easing them out must not push any into a wall instead. */
TEST(feathers_between_boulders_stay_out_of_the_walls)
{
    for (int seed = 1; seed <= 4; seed++) {
        World world = world_from(formatted(
            "world width=0.16 height=0.05 rate=1 gravity=0 gravity-x=2 bounce=0.3 friction=10 "
            "seed=%d\n"
            "balls count=12 radius=0.005 mass=1e-6\nballs count=12 radius=0.005 mass=1e12 spin=50",
            seed));
        run_for(&world, 2);
        for (int i = 0; i < world.ball_count; i++) {
            assert_near(position_of(&world, i).x, 0.08, 0.08 - 0.9 * 0.005);
            assert_near(position_of(&world, i).y, 0.025, 0.025 - 0.9 * 0.005);
        }
        world_free(&world);
    }
}

/* It arrives at sqrt(2 g drop), and the column under it is nearly as good as the floor. */
static void drop_on_a_column(int balls, double drop)
{
    Text text = {0};
    text_add(&text,
             formatted("world height=70 bounce=0.9\nball x=8 y=%g", 0.25 + 0.5 * balls + drop));
    for (int i = 0; i < balls; i++)
        text_add(&text, formatted("\nball x=8 y=%g", 0.25 + 0.5 * i));
    World world = world_from(text_string(&text));
    while (world.ledger.impacts == 0 && world_time(&world) < 0.2)
        world_step(&world);
    assert_near(velocity_of(&world, 0).y, 0.9 * sqrt(2 * G * drop), 0.02);
    assert_near(velocity_of(&world, balls).y, 0, 0.02);
    world_free(&world);
    text_free(&text);
}

TEST(a_ball_bounces_on_a_tall_column)
{
    drop_on_a_column(60, 0.04);
    drop_on_a_column(60, 0.06);
    drop_on_a_column(55, 0.1);
    drop_on_a_column(120, 0.05);
}

TEST(a_flap_keeps_to_its_stop_under_a_heap)
{
    World world =
        run_within_bounds("world width=4 height=14\nballs count=200 radius=0.1 y=3.2 height=6\n"
                          "plank x=0 y=3 length=4.3 pivot=0 mass=1 min-angle=-15 max-angle=15",
                          10);
    assert_near(hinge_angle(&world, 0), -15 * DEGREE, 0.5 * DEGREE);
    for (int i = 0; i < world.ball_count; i++)
        assert_true(position_of(&world, i).y > 3 - position_of(&world, i).x * tan(15 * DEGREE));
    world_free(&world);
}

/* There is room for four balls under its tip, so only an arch of them stalls it, for a moment. */
TEST(a_wheel_churns_a_heap)
{
    World world = run_within_bounds("world width=8\nballs count=300 radius=0.15 y=3.5\nplank x=2 "
                                    "y=3.2 length=4 pivot=0.5 spin=2",
                                    6);
    assert_near(hinge_angle(&world, 0), 12 - 2 * PI, 0.02 * 12);
    world_free(&world);
}

TEST(a_light_bridge_and_a_light_net_bear_a_heap)
{
    static const char *const SCENES[] = {
        "world width=6\nchain x=0 y=3 x2=6 y2=3 count=24 length=6.3 pin=both mass=0.1\nballs "
        "count=40 radius=0.2 y=4",
        "cloth x=5 y=2 width=6 height=3 columns=9 rows=5 mass=0.1 pin=corners\nballs count=40 "
        "radius=0.2 x=5 y=5.8 width=6",
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        World world = run_within_bounds(SCENES[i], 6);
        assert_true(world.ledger.lost > 40 * G);
        world_free(&world);
    }
}

/* Coulomb's law cycles in this heap at every step, although it has few contacts. */
TEST(a_heap_that_is_costly_to_solve_exactly_becomes_a_pile)
{
    World world = world_from("world width=3.2 seed=452\nballs count=20 radius=0.1");
    bool is_pile = false;
    while (world_time(&world) < 3 && !is_pile) {
        world_step(&world);
        for (int i = 0; i < world.ball_count; i++)
            is_pile |= world.balls[i].state.pile_steps > 0 && world.balls[i].state.calm_steps == 0;
    }
    assert_true(is_pile);
    world_free(&world);
}

/* The tip passes the bottom of the funnel too closely for a ball. */
TEST(a_wheel_in_a_heap_stalls_before_it_presses_a_ball_deep_into_a_plank)
{
    for (int seed = 20; seed < 30; seed++) {
        World world = run_within_bounds(
            formatted("world seed=%d\nballs count=40 x=5 width=6 y=5 radius=0.15\n"
                      "plank x=3 y=4.9 x2=8 y2=0\nplank x=13 y=4.9 x2=8 y2=0\n"
                      "plank x=6.5 y=1.8 length=3 pivot=0.5 spin=4",
                      seed),
            8);
        assert_true(world.ledger.added > 0);
        world_free(&world);
    }
}

/* No ball fits under its tip, and it presses on them with a million newtons. */
TEST(a_fast_wheel_that_jams_in_a_heavy_heap_comes_to_rest)
{
    int jams = 0;
    for (int seed = 60; seed < 64; seed++) {
        World world = run_within_bounds(
            formatted("world seed=%d bounce=0.3\nplank x=6.5 y=1.65 length=3 pivot=0.5 spin=8\n"
                      "balls count=100 radius=0.2 height=6\nball x=4.87 y=8 radius=0.3 mass=1000",
                      seed),
            20);
        jams += world.status == WORLD_RESTING;
        world_free(&world);
    }
    assert_true(jams > 0);
}

static int sleepers(const World *world)
{
    int count = 0;
    for (int i = 0; i < world->ball_count; i++)
        count += world->balls[i].state.asleep;
    return count;
}

TEST(a_ball_that_rattles_keeps_no_pile_awake)
{
    World world =
        world_from("world width=6 bounce=0.3 rolling=0\nballs count=300 radius=0.15 height=7\n"
                   "ball x=3 y=8 radius=0.15 friction=0 spin=0.2");
    run_for(&world, 10);
    assert_true(sleepers(&world) > 290);
    world_free(&world);
}

static void run_with_nothing_hanging(World *world, double until, const char *scene)
{
    while (world_time(world) < until) {
        run_for(world, 0.1);
        for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
            require(!ball->state.asleep || is_borne(world, ball), "ball %d hangs at %g s in\n%s",
                    ball->id, world_time(world), scene);
    }
}

typedef enum { A_BLOW, NO_SHELF, A_PADDLE, DISTURBANCES } Disturbance;

enum { QUIET_SECONDS = 12 };

/* A heap on a shelf that is 2 m up. Nothing reaches it for QUIET_SECONDS. */
static void write_heap(Text *scene, Random *random, Disturbance disturbance)
{
    static const char *const CAUSES[] = {
        [A_BLOW] = "source x=1 y=8 vy=-10 every=12.1 count=1 radius=0.4 mass=200",
        [NO_SHELF] = "",
        [A_PADDLE] = "plank x=2.5 y=1.9 length=2 angle=-110 pivot=0 spin=-0.0965",
    };
    const double radius = random_between(random, 0.1, 0.16);
    const double friction = random_between(random, 0.1, 0.5);
    const double count = random_between(random, 50, 90);
    text_add(scene, formatted("world width=3 seed=%d bounce=0.2 rolling=0.1 friction=%g\n"
                              "balls count=%d radius=%g y=2.1 height=4.5\n%s\n",
                              (int)(random_bits(random) % 1000), friction, (int)count, radius,
                              CAUSES[disturbance]));
}

static void take_the_shelf_away(World *world, const char *rest_of_scene)
{
    World bare = world_from(rest_of_scene);
    assert_true(world_change(world, &(WorldChange){.stage = bare.stage}));
    world_free(&bare);
}

static void check_waking(Random *random, Disturbance disturbance)
{
    Text heap = {0};
    write_heap(&heap, random, disturbance);
    const char *scene = text_string(&heap);
    World world = world_from(formatted("%splank x=0 y=2 length=3", scene));
    run_with_nothing_hanging(&world, QUIET_SECONDS - 0.2, scene);
    const int count = world.ball_count;
    require(sleepers(&world) == count, "not asleep:\n%s", scene);
    const double lost = world.ledger.lost;
    if (disturbance == NO_SHELF)
        take_the_shelf_away(&world, scene);
    int fewest = count;
    while (world_time(&world) < QUIET_SECONDS + 5) {
        run_with_nothing_hanging(&world, world_time(&world) + 0.2, scene);
        fewest = int_min(fewest, sleepers(&world));
    }
    require(fewest < count / 2 && world.ledger.lost > lost, "it slept on:\n%s", scene);
    world_free(&world);
    text_free(&heap);
}

TEST(a_sleeping_pile_wakes_when_it_is_disturbed_and_nothing_ever_hangs)
{
    Random random = {1};
    for (long i = 0; i < scene_count(9); i++)
        check_waking(&random, (Disturbance)(i % DISTURBANCES));
}

/* As a pile it would drift a hundred times more. */
TEST(a_small_heap_stays_exact)
{
    for (int seed = 1; seed <= 4; seed++) {
        World world = world_from(
            formatted("world width=1.8 seed=%d\nballs count=5\nballs count=5 mass=100", seed));
        run_for(&world, 10);
        assert_near(world_energy(&world).drift / world.ledger.initial, 0, 2e-5);
        assert_near(worst_overlap(&world), 0, 1e-4);
        world_free(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_sixty_deep_rests_with_little_overlap_or_drift),
        cmocka_unit_test(small_marbles_rest_apart),
        cmocka_unit_test(a_sleeper_wakes_when_a_ball_is_eased_into_it),
        cmocka_unit_test(a_low_rate_squashes_no_pile),
        cmocka_unit_test(a_heavy_load_on_light_balls_comes_to_rest),
        cmocka_unit_test(a_sleeper_wakes_with_what_it_leans_on),
        cmocka_unit_test(heavy_balls_do_not_bob_on_a_few_light_ones),
        cmocka_unit_test(large_heavy_balls_do_not_bob_on_small_ones),
        cmocka_unit_test(a_fast_wheel_that_jams_in_a_heavy_heap_comes_to_rest),
        cmocka_unit_test(a_heavy_piston_comes_to_rest_on_light_balls),
        cmocka_unit_test(a_heap_beyond_a_plank_takes_no_bounce_away),
        cmocka_unit_test(a_row_wedged_between_walls_is_not_stepped_ever_finer),
        cmocka_unit_test(balls_that_are_hammered_tight_keep_the_books_and_come_to_rest),
        cmocka_unit_test(feathers_between_boulders_stay_out_of_the_walls),
        cmocka_unit_test(a_ball_bounces_on_a_tall_column),
        cmocka_unit_test(a_small_heap_stays_exact),
        cmocka_unit_test(a_flap_keeps_to_its_stop_under_a_heap),
        cmocka_unit_test(a_wheel_churns_a_heap),
        cmocka_unit_test(a_light_bridge_and_a_light_net_bear_a_heap),
        cmocka_unit_test(a_heap_that_is_costly_to_solve_exactly_becomes_a_pile),
        cmocka_unit_test(a_wheel_in_a_heap_stalls_before_it_presses_a_ball_deep_into_a_plank),
        cmocka_unit_test(a_ball_that_rattles_keeps_no_pile_awake),
        cmocka_unit_test(a_sleeping_pile_wakes_when_it_is_disturbed_and_nothing_ever_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
