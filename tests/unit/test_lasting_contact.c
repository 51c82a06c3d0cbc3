/* Small scenes in which things meet at once or stay in touch, each with a known answer. */
#include "support/worlds.h"

#define ELASTIC "world bounce=1 friction=0 "

TEST(a_blow_on_a_stack_makes_no_energy)
{
    World world =
        world_from("world bounce=1\nball x=8 y=0.25\nball x=8 y=0.75\nball x=8 y=8.5 mass=10");
    while (world_time(&world) < 5) {
        world_step(&world);
        assert_near(world_energy(&world).total, G * (0.25 + 0.75 + 85), 1e-3);
    }
    world_free(&world);
}

TEST(a_ball_rests_between_a_plank_and_a_peg)
{
    const Ending end =
        ending_of("ball x=4.9 y=8.5\nplank x=0 y=5 length=9 angle=-8\npeg x=6.8 y=4.6",
                  INTEGRATOR_VERLET, 30);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.energy.drift, 0, 1e-3);
}

TEST(a_ball_rests_in_a_shallow_v)
{
    const Ending end = ending_of("ball x=10.3 y=3 radius=0.4\nplank x=8 y=1 length=6 angle=4\n"
                                 "plank x=8 y=1 length=6 angle=176",
                                 INTEGRATOR_VERLET, 60);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.position[0].x, 8, 1e-6);
    assert_near(end.position[0].y, 1 + 0.4 / cos(4 * DEGREE), 1e-6);
}

TEST(a_ball_rests_at_the_bottom_of_a_bowl)
{
    for (int planks = 20; planks <= 72; planks += 4) {
        Text scene = {0};
        text_add(&scene, "ball x=6 y=4\n");
        add_arc(&scene, (Vec2){8, 4}, 3, PI, 2 * PI, planks);
        const Ending end = ending_of(text_string(&scene), INTEGRATOR_VERLET, 120);
        assert_int_equal(end.status, WORLD_RESTING);
        assert_near(end.position[0].x, 8, 1e-6);
        text_free(&scene);
    }
}

TEST(a_smooth_dome_takes_nothing)
{
    const Ending end = ending_of(
        "world walls=no friction=0 rolling=0\npeg x=0 y=0 radius=1.75\nball x=0 y=2 vx=0.5",
        INTEGRATOR_VERLET, 0.6);
    assert_near(end.ledger.lost, 0, 0);
    assert_near(vec_length(end.position[0]), 2, 1e-8);
    assert_near(end.energy.total, 2 * G + 0.125, 1e-4);
}

/* Each corner keeps the cosine of its angle of the speed, so 1 / v grows at a steady rate. */
TEST(a_ring_of_planks_brakes_only_by_its_corners)
{
    for (int planks = 180; planks <= 720; planks *= 2) {
        const double corner = 2 * PI / planks;
        const double inside = 2 * cos(corner / 2) - 0.25;
        Text scene = {0};
        text_add(
            &scene,
            formatted("world gravity=0 bounce=0 friction=0 rolling=0\nball x=8 y=%.17g vx=40\n",
                      4 - inside));
        add_arc(&scene, (Vec2){8, 4}, 2, -(PI + corner) / 2, 2 * PI - (PI + corner) / 2, planks);
        const Ending end = ending_of(text_string(&scene), INTEGRATOR_VERLET, 0.5);
        const double braking = -log(cos(corner)) / (2 * inside * tan(corner / 2)); /* 1/m */
        assert_near(vec_length(end.velocity[0]), 1 / (1 / 40.0 + braking * 0.5), 0.03);
        text_free(&scene);
    }
}

TEST(a_ball_bounces_straight_up_from_a_v)
{
    const double fall = sqrt(2 * (4 - 0.25 / cos(30 * DEGREE)) / G);
    for (int first = 30; first <= 150; first += 120) {
        const char *v = formatted("ball x=8 y=5\nplank x=8 y=1 length=4 angle=%d\n"
                                  "plank x=8 y=1 length=4 angle=%d",
                                  first, 180 - first);
        const Ending rough = ending_of(v, INTEGRATOR_VERLET, 1);
        const Ending smooth = ending_of(formatted("world friction=0\n%s", v), INTEGRATOR_VERLET, 1);
        assert_near(rough.velocity[0].x, 0, 1e-9);
        assert_near(rough.spin[0], 0, 1e-9);
        assert_true(rough.velocity[0].y > 0);
        assert_near(smooth.velocity[0].y, 0.6 * G * fall - G * (1 - fall), 1e-6);
    }
}

/* Its full rows are jammed from wall to wall, which can take only the half that moves that way. */
TEST(a_tightly_packed_gas_keeps_moving)
{
    World world = world_from(ELASTIC "gravity=0\nballs count=190 y=6 speed=2");
    run_for(&world, 1);
    assert_true(world_energy(&world).kinetic > 380.0 / 2);
    world_free(&world);
}

/* Two billiard balls side by side, struck at once: the cue ball comes back at a fifth. */
TEST(a_blow_on_two_balls_at_once_is_shared)
{
    static const char *const BALLS[] = {"ball x=1 y=4 vx=5", "ball x=4 y=4.25", "ball x=4 y=3.75"};
    for (int cue = 0; cue < 3; cue++) {
        const Ending end =
            ending_of(formatted(ELASTIC "gravity=0\n%s\n%s\n%s", BALLS[(3 - cue) % 3],
                                BALLS[(4 - cue) % 3], BALLS[(5 - cue) % 3]),
                      INTEGRATOR_VERLET, 1);
        assert_near(vec_distance(end.velocity[cue], (Vec2){-1, 0}), 0, 1e-7);
        assert_near(vec_distance(end.velocity[(cue + 1) % 3], (Vec2){3, sqrt(3)}), 0, 1e-7);
    }
}

/* The rims slip throughout, so each gets the friction times the normal impulse of 1 N s. */
TEST(the_smaller_friction_counts_between_two_balls)
{
    for (int smooth = 0; smooth < 2; smooth++) {
        const Ending end = ending_of(formatted("world gravity=0 bounce=1 rolling=0\nball x=2 y=4 "
                                               "vx=1 spin=40 friction=%g\nball x=3 y=4 friction=%g",
                                               smooth ? 0.9 : 0.1, smooth ? 0.1 : 0.9),
                                     INTEGRATOR_VERLET, 1);
        assert_near(end.velocity[1].y, 0.1, 1e-9);
    }
}

/* The springs of each ball share an anchor, so its frequency is that of their sum. */
TEST(springs_find_their_balls_in_any_order)
{
    enum { BALLS = 3, SPRINGS = 7 };
    for (int stride = 1; stride < SPRINGS; stride++) {
        Text scene = {0};
        text_add(&scene, "world gravity=0 walls=no\nball x=0 y=1\nball x=2 y=1\nball x=4 y=1\n");
        double stiffness[BALLS] = {0};
        for (int line = 1; line <= SPRINGS; line++) {
            const int spring = line * stride % SPRINGS;
            const int ball = spring % BALLS;
            stiffness[ball] += spring + 1;
            text_add(&scene, formatted("spring ball=%d x=%d y=0 stiffness=%d\n", ball + 1, 2 * ball,
                                       spring + 1));
        }
        const Ending end = ending_of(text_string(&scene), INTEGRATOR_RK4, 1);
        for (int ball = 0; ball < BALLS; ball++)
            assert_near(end.position[ball].y, cos(sqrt(stiffness[ball])), 1e-6);
        text_free(&scene);
    }
}

/* The floor's friction presses it into the wall, whose friction then bears part of its weight. */
TEST(a_ball_that_spins_in_a_corner_is_braked_by_both_sides)
{
    static const double FRICTIONS[] = {0.3, 0.9, 1, 2};
    for (int i = 0; i < COUNT_OF(FRICTIONS); i++) {
        const double mu = FRICTIONS[i];
        const Ending end =
            ending_of(formatted("world friction=%g rolling=0\nball x=0.25 y=0.25 spin=200", mu),
                      INTEGRATOR_VERLET, 1);
        assert_near(end.spin[0], 200 - G * mu * (1 + mu) / (1 + mu * mu) / (0.4 * 0.25), 1e-3);
    }
}

/* The heavy ball would have to roll against the light one, which friction holds fast. */
TEST(a_ball_that_friction_locks_keeps_no_velocity)
{
    const Ending end = ending_of(
        "world bounce=0 friction=0.9\nball x=8.3553958397210177 y=6.5\n"
        "ball x=8 y=5.5 vx=-1.7395170581615065 vy=-1.4369526238004964 radius=0.15 mass=10\n"
        "plank x=4 y=4 x2=12.953084482565208 y2=3.0822428163996336\n"
        "peg x=10.770856042372023 y=3.3059373242694505 radius=0.4",
        INTEGRATOR_VERLET, 30);
    assert_int_equal(end.status, WORLD_RESTING);
}

static Ending end_of_a_struck_row(int balls)
{
    Text scene = {0};
    text_add(&scene, ELASTIC "width=70\nball x=1 y=0.25 vx=1\n");
    for (int i = 0; i < balls; i++)
        text_add(&scene, formatted("ball x=%g y=0.25\n", 2 + 0.5 * i));
    const Ending end = ending_of(text_string(&scene), INTEGRATOR_VERLET, 3);
    text_free(&scene);
    return end;
}

TEST(a_long_cradle_keeps_its_energy)
{
    assert_near(end_of_a_struck_row(40).energy.kinetic, 0.5, 1e-9);
    assert_near(end_of_a_struck_row(100).energy.kinetic, 0.5, 1e-9);
}

/* N */
static double greatest_reaction(const World *world)
{
    double most = 0;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        for (int i = 0; i < ball->state.reaction_count; i++)
            most = greater(most, world->store.items[ball->state.first_reaction + i].normal);
    }
    return most;
}

/* Friction could hold any force between the peg and the plank. Without it, their wedge of 0.11 rad
 * would multiply the weight by nine. A lone ball is held to that order in every step. */
TEST(balls_that_settle_in_a_rough_wedge_lock_no_huge_force_in)
{
    for (int seed = 1; seed <= 60; seed++) {
        const int count = seed % 2 ? 1 : 4;
        World world =
            world_from(formatted("world width=4 bounce=0 friction=%g rolling=%g seed=%d\n"
                                 "peg x=2 y=1 radius=0.5\nplank x=1 y=0 x2=1.2 y2=2\n"
                                 "balls count=%d radius=0.2 x=1.2 width=0.7 y=1.5 height=4",
                                 count == 1 ? 0.3 : 1, count == 1 ? 0.01 : 0, seed, count));
        while (world_time(&world) < 3) {
            world_step(&world);
            assert_true(count > 1 || greatest_reaction(&world) < 90 * G);
        }
        assert_true(greatest_reaction(&world) < 90 * count * G);
        world_free(&world);
    }
}

/* The ball nearly fits between two beads, and the three rock as one. All of it weighs 5 G, and
 * only a blow takes a hundred times that. */
TEST(a_ball_that_is_cradled_in_a_rough_chain_locks_no_huge_force_in)
{
    for (int seed = 1; seed <= 10; seed++) {
        World world = world_from(formatted("world friction=1.5 seed=%d\n"
                                           "chain x=5 y=5 x2=11 y2=5 count=4 pin=both length=7\n"
                                           "balls count=1 x=6.5 width=3 y=6 height=2 radius=0.5",
                                           seed));
        double overloaded = 0; /* s */
        while (world_time(&world) < 20) {
            world_step(&world);
            overloaded += greatest_reaction(&world) > 100 * 5 * G ? H : 0;
        }
        assert_near(overloaded, 0, 0.2);
        world_free(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blow_on_a_stack_makes_no_energy),
        cmocka_unit_test(a_ball_rests_between_a_plank_and_a_peg),
        cmocka_unit_test(a_ball_rests_in_a_shallow_v),
        cmocka_unit_test(a_ball_rests_at_the_bottom_of_a_bowl),
        cmocka_unit_test(a_smooth_dome_takes_nothing),
        cmocka_unit_test(a_ring_of_planks_brakes_only_by_its_corners),
        cmocka_unit_test(a_ball_bounces_straight_up_from_a_v),
        cmocka_unit_test(a_tightly_packed_gas_keeps_moving),
        cmocka_unit_test(a_blow_on_two_balls_at_once_is_shared),
        cmocka_unit_test(the_smaller_friction_counts_between_two_balls),
        cmocka_unit_test(springs_find_their_balls_in_any_order),
        cmocka_unit_test(a_ball_that_spins_in_a_corner_is_braked_by_both_sides),
        cmocka_unit_test(a_ball_that_friction_locks_keeps_no_velocity),
        cmocka_unit_test(balls_that_settle_in_a_rough_wedge_lock_no_huge_force_in),
        cmocka_unit_test(a_ball_that_is_cradled_in_a_rough_chain_locks_no_huge_force_in),
        cmocka_unit_test(a_long_cradle_keeps_its_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
