/* Rods, ropes and springs between balls, against closed forms. */
#include "support/measures.h"

static const char PENDULUM[] = "world walls=no\nball x=2 y=0\nrod x=0 y=0";

/* s; of a pendulum that is let go level, by Gauss's arithmetic-geometric mean. */
static double period_from_level(double length)
{
    double a = 1;
    double b = cos(PI / 4);
    for (int i = 0; i < 6; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * PI * sqrt(length / G) / a;
}

TEST(a_wide_swing_takes_the_time_of_the_elliptic_integral)
{
    const double quarter = period_from_level(2) / 4;
    const Ending end =
        ending_of(formatted("world walls=no rate=%.17g\nball x=2 y=0\nrod x=0 y=0", 200 / quarter),
                  INTEGRATOR_RK4, 5 * quarter);
    assert_near(end.position[0].x, 0, 1e-7);
    assert_near(end.velocity[0].x, -sqrt(2 * G * 2), 1e-7);
}

static Ending swing_by_rk4(Vec2 start, int rate)
{
    return ending_of(formatted("world walls=no rate=%d\nball x=%.17g y=%.17g\nrod x=0 y=0", rate,
                               start.x, start.y),
                     INTEGRATOR_RK4, 2);
}

static double parting_of(Ending a, Ending b)
{
    return vec_distance(a.position[0], b.position[0]) + vec_distance(a.velocity[0], b.velocity[0]);
}

TEST(rk4_shows_its_order_on_any_pendulum_at_everyday_rates)
{
    for (int decimetres = 15; decimetres <= 30; decimetres++) {
        for (int degrees = -30; degrees <= 30; degrees += 10) {
            const Vec2 start = vec_polar(decimetres / 10.0, degrees * PI / 180);
            const Ending truth = swing_by_rk4(start, 960);
            const double coarse = parting_of(swing_by_rk4(start, 60), truth);
            assert_near(log2(coarse / parting_of(swing_by_rk4(start, 120), truth)), 4, 0.3);
        }
    }
}

TEST(verlets_error_in_a_pendulums_energy_is_small_and_does_not_grow)
{
    World world = world_from(PENDULUM);
    const double early = run_watching(&world, 10).drift;
    assert_true(early < 1e-3 * G * 2);
    assert_true(run_watching(&world, 290).drift < 1.01 * early);
    assert_near(world.ledger.lost, 0, 0);
    world_free(&world);
}

TEST(eulers_pendulum_swings_ever_higher_and_the_symplectic_one_does_not)
{
    const double early = ending_of(PENDULUM, INTEGRATOR_EULER, 5).energy.total;
    assert_true(early > 0.5);
    assert_true(ending_of(PENDULUM, INTEGRATOR_EULER, 20).energy.total > 2 * early);
    assert_near(ending_of(PENDULUM, INTEGRATOR_SYMPLECTIC, 60).energy.total, 0, 0.5);
}

TEST(rods_keep_their_length_under_a_ball_a_thousand_times_heavier)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        World world = world_from("world walls=no\nball x=1 y=0\nball x=2 y=0 mass=1000\n"
                                 "rod x=0 y=0\nrod ball=1 ball2=2");
        world_set_integrator(&world, id);
        assert_near(run_watching(&world, 3).link_error, 0, 1e-9);
        world_free(&world);
    }
}

/* In the slower mode of two equal pendulums, ω² = (2 - √2) g / L and the lower leans √2 times as
 * far. Half a period later it is its own mirror image. */
TEST(a_double_pendulum_has_its_normal_mode)
{
    const double half_period = PI / sqrt((2 - sqrt(2)) * G);
    const Vec2 upper = vec_polar(1, 1e-3 - PI / 2);
    const Vec2 lower = vec_add(upper, vec_polar(1, sqrt(2) * 1e-3 - PI / 2));
    const Ending end = ending_of(formatted("world walls=no rate=%.17g\nball x=%.17g y=%.17g\n"
                                           "ball x=%.17g y=%.17g\nrod x=0 y=0\nrod ball=1 ball2=2",
                                           200 / half_period, upper.x, upper.y, lower.x, lower.y),
                                 INTEGRATOR_VERLET, half_period);
    assert_near(end.position[0].x, -upper.x, 1e-7);
    assert_near(end.position[1].x, -lower.x, 1e-7);
}

TEST(a_tumbling_linkage_keeps_both_its_momenta)
{
    World world = world_from("world walls=no gravity=0\nball x=0 y=0 vy=2\nball x=1 y=0 mass=3\n"
                             "ball x=1 y=2 vx=3\nball x=3 y=2 vy=1 mass=0.5\nrod ball=1 ball2=2\n"
                             "rope ball=2 ball2=3 length=2.5\nspring ball=3 ball2=4 stiffness=20");
    run_for(&world, 10);
    assert_near(momentum_of(&world).x, 3, 1e-9);
    assert_near(momentum_of(&world).y, 2.5, 1e-9);
    assert_near(angular_momentum_of(&world), -2 * 3 + 0.5 * 3, 1e-6);
    world_free(&world);
}

/* The dumbbell is one body of 3 kg to the blow, and so takes half of the 4 m/s. */
TEST(a_blow_passes_through_a_rod_in_the_impact_itself)
{
    const Ending end = ending_of("world gravity=0 bounce=1\nball x=1.49 y=4 vx=4\nball x=2 y=4\n"
                                 "ball x=5 y=4 mass=2\nrod ball=2 ball2=3",
                                 INTEGRATOR_VERLET, H);
    assert_near(end.velocity[0].x, -2, 1e-9);
    assert_near(end.velocity[2].x, 2, 1e-9);
    assert_near(end.position[2].x, 5 + 2 * (H - 0.01 / 4), 1e-8);
    assert_near(end.ledger.lost, 0, 1e-9);
}

TEST(a_rope_snaps_taut_at_its_exact_time_and_with_its_bounce)
{
    const double speed = sqrt(2 * G * 2);
    const double since = 0.75 - speed / G;
    const Ending end = ending_of("world walls=no\nball x=0 y=-1\nrope x=0 y=0 length=3 bounce=0.5",
                                 INTEGRATOR_VERLET, 0.75);
    assert_near(end.position[0].y, -3 + speed / 2 * since - G * square(since) / 2, 1e-7);
    assert_near(end.ledger.lost, 0.75 * G * 2, 1e-7);
}

/* It goes taut at (0.6, -0.8), where 0.8 of the velocity is along the rope. */
TEST(a_jerk_takes_only_the_motion_along_the_rope)
{
    const Ending end =
        ending_of("world walls=no\nball x=0.6 y=0\nrope x=0 y=0 length=1", INTEGRATOR_VERLET, 1);
    assert_near(end.ledger.lost, square(0.8) * G * 0.8, 1e-7);
}

/* With v² = 3.5 g L at the bottom, the tension ends 30 degrees above level, at v² = g L / 2. The
 * throw from there rises another 3 L / 16. A rod would carry the ball up to 0.75 L. */
TEST(a_rope_goes_slack_where_it_would_have_to_push)
{
    World world = world_from(
        formatted("world walls=no rate=1000\nball x=0 y=-1 vx=%.17g\nrope x=0 y=0", sqrt(3.5 * G)));
    double highest = -1;
    for (int step = 0; step < 1000; step++) {
        world_step(&world);
        highest = greater(highest, position_of(&world, 0).y);
    }
    assert_near(highest, 0.5 + 3.0 / 16, 1e-4);
    world_free(&world);
}

TEST(a_rod_that_is_given_twice_changes_nothing)
{
    const Ending once = ending_of(PENDULUM, INTEGRATOR_VERLET, 5);
    const Ending twice = ending_of(formatted("%s\nrod x=0 y=0", PENDULUM), INTEGRATOR_VERLET, 5);
    assert_near(vec_distance(once.position[0], twice.position[0]), 0, 1e-7);
}

TEST(a_ball_on_three_rods_stands_a_blow)
{
    World world = world_from("world bounce=0.5\nball x=8 y=5\nrod x=6 y=7\nrod x=10 y=7\n"
                             "rod x=8 y=2\nball x=8 y=6.5");
    assert_near(run_watching(&world, 4).link_error, 0, 1e-9);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_near(world.ledger.lost, G * 1, 1e-6);
    world_free(&world);
}

/* Each link of a chain at rest bears the same pull sideways, and one more ball's weight than the
 * next, so the slopes of the links differ by equal amounts. */
TEST(a_disturbed_chain_comes_to_rest_as_a_funicular_polygon)
{
    World world = world_from("world drag=4\nchain x=4 y=7 x2=11 y2=8 count=7 length=9 pin=both");
    world_launch(&world, 2, (Vec2){2, 3});
    assert_near(run_watching(&world, 40).link_error, 0, 1e-9);
    assert_int_equal(world.status, WORLD_RESTING);
    double slopes[6];
    for (int i = 0; i < COUNT_OF(slopes); i++) {
        const Vec2 link = vec_sub(position_of(&world, i + 1), position_of(&world, i));
        slopes[i] = link.y / link.x;
    }
    assert_true(slopes[1] - slopes[0] > 0.1);
    for (int i = 2; i < COUNT_OF(slopes); i++)
        assert_near(slopes[i] - slopes[i - 1], slopes[1] - slopes[0], 5e-3);
    world_free(&world);
}

TEST(a_chain_drapes_over_a_peg_and_rests)
{
    World world = world_from("world drag=1 friction=0.6\npeg x=8 y=5 radius=0.6\n"
                             "chain x=6 y=6 x2=10 y2=6 count=13 pin=none");
    const Worst worst = run_watching(&world, 60);
    assert_near(worst.link_error, 0, 1e-6);
    assert_near(worst.depth, 0, 0.02);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_true(position_of(&world, 6).y > 5.5);
    assert_true(position_of(&world, 0).y < 4.5 && position_of(&world, 12).y < 4.5);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wide_swing_takes_the_time_of_the_elliptic_integral),
        cmocka_unit_test(rk4_shows_its_order_on_any_pendulum_at_everyday_rates),
        cmocka_unit_test(verlets_error_in_a_pendulums_energy_is_small_and_does_not_grow),
        cmocka_unit_test(eulers_pendulum_swings_ever_higher_and_the_symplectic_one_does_not),
        cmocka_unit_test(rods_keep_their_length_under_a_ball_a_thousand_times_heavier),
        cmocka_unit_test(a_double_pendulum_has_its_normal_mode),
        cmocka_unit_test(a_tumbling_linkage_keeps_both_its_momenta),
        cmocka_unit_test(a_blow_passes_through_a_rod_in_the_impact_itself),
        cmocka_unit_test(a_rope_snaps_taut_at_its_exact_time_and_with_its_bounce),
        cmocka_unit_test(a_jerk_takes_only_the_motion_along_the_rope),
        cmocka_unit_test(a_rope_goes_slack_where_it_would_have_to_push),
        cmocka_unit_test(a_rod_that_is_given_twice_changes_nothing),
        cmocka_unit_test(a_ball_on_three_rods_stands_a_blow),
        cmocka_unit_test(a_disturbed_chain_comes_to_rest_as_a_funicular_polygon),
        cmocka_unit_test(a_chain_drapes_over_a_peg_and_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
