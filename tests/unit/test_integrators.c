/* Free flight, against closed forms. */
#include "physics/prediction.h"
#include "support/worlds.h"

/* The first-order methods misplace a falling ball by g h t / 2, one up and one down. */
TEST(free_fall_has_each_textbook_error)
{
    static const double SIGN[INTEGRATOR_COUNT] = {
        [INTEGRATOR_EULER] = 1, [INTEGRATOR_SYMPLECTIC] = -1};
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Ending end = ending_of("world walls=no\nball x=0 y=50 vx=3 vy=2 mass=4", id, 3);
        const double error = SIGN[id] * G * H * 3 / 2;
        assert_near(end.position[0].x, 9, 1e-11);
        assert_near(end.position[0].y, 50 + 2 * 3 - G * 9 / 2 + error, 1e-10);
        assert_near(end.energy.drift, 4 * G * error, 1e-8);
    }
}

/* x'' = -4 x - 0.4 x', from x = 1 at rest */
static double damped_error(IntegratorId id, int rate)
{
    const double omega = sqrt(4 - 0.04);
    const double decay = exp(-0.2 * 3);
    const double x = decay * (cos(omega * 3) + 0.2 / omega * sin(omega * 3));
    const double v = -decay * 4 / omega * sin(omega * 3);
    const Ending end = ending_of(formatted("world gravity=0 walls=no drag=0.4 rate=%d\n"
                                           "ball x=1 y=0 mass=2\nspring x=0 y=0 stiffness=8",
                                           rate),
                                 id, 3);
    return hypot(end.position[0].x - x, end.velocity[0].x - v);
}

TEST(each_shows_its_order_with_drag)
{
    static const int ORDERS[INTEGRATOR_COUNT] = {1, 1, 1, 2, 2, 4};
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        assert_int_equal(INTEGRATORS[id].order, ORDERS[id]);
        assert_near(log2(damped_error(id, 100) / damped_error(id, 200)), ORDERS[id], 0.1);
    }
}

/* Each of Euler's steps multiplies an oscillator's energy by 1 + w² h². */
TEST(euler_pumps_an_oscillator)
{
    const Ending end = ending_of(
        "world gravity=0 walls=no\nball x=1 y=0\nspring x=0 y=0 stiffness=30", INTEGRATOR_EULER, 4);
    assert_near(end.energy.total, 15 * pow(1 + 30 * H * H, 480), 1e-9);
}

TEST(verlet_is_the_position_form)
{
    World world =
        world_from("world gravity=0 walls=no\nball x=1 y=0 vx=2\nspring x=0 y=0 stiffness=30");
    double x = 1;
    double previous = x - 2 * H - 30 * x * H * H / 2;
    for (int step = 0; step < 300; step++) {
        const double next = 2 * x - previous - 30 * x * H * H;
        assert_near(world.balls[0].centre.velocity.x, (next - previous) / (2 * H), 1e-10);
        world.balls[0].centre.velocity.x *= step > 0 ? 5 : 1; /* which the next step must not use */
        world_step(&world);
        assert_near(world.balls[0].centre.position.x, next, 1e-11);
        previous = x;
        x = next;
    }
    world_free(&world);
}

TEST(switching_in_flight_makes_no_jump)
{
    World world = world_from("world walls=no\nball x=0 y=0 vx=1 vy=20");
    for (IntegratorId id = INTEGRATOR_TAYLOR; id < INTEGRATOR_COUNT; id++) {
        world_set_integrator(&world, id);
        run_for(&world, 0.25);
        world_set_rate(&world, world.rate * 2);
        run_for(&world, 0.25);
    }
    assert_near(world_time(&world), 2, 1e-12);
    assert_near(world.balls[0].centre.position.y, 40 - G * 2, 1e-9);
    world_free(&world);
}

TEST(drag_and_gravity_scale_follow_the_closed_form)
{
    const Ending end =
        ending_of("world walls=no gravity-x=2\nball x=0 y=0 vy=9 drag=0.5 gravity-scale=1.5 mass=3",
                  INTEGRATOR_RK4, 2);
    const double lag = (1 - exp(-1)) / 0.5;
    assert_near(end.position[0].x, 3 / 0.5 * (2 - lag), 1e-9);
    assert_near(end.position[0].y, -1.5 * G / 0.5 * (2 - lag) + 9 * lag, 1e-9);
    assert_near(end.energy.drift / end.ledger.lost, 0, pow(H, 4));
}

/* Semi-major axis 3 and eccentricity 0.5, from the far end: vis-viva gives the speed. */
TEST(verlet_keeps_a_hundred_eccentric_orbits)
{
    World world = world_from(formatted(
        "world gravity=0 walls=no\nattractor x=0 y=0 strength=50\nball x=4.5 y=0 vy=%.17g",
        sqrt(50 * (2 / 4.5 - 1 / 3.0))));
    assert_near(world_energy(&world).total, -50.0 / 6, 1e-12);
    while (world_time(&world) < 100 * 2 * PI * sqrt(27.0 / 50)) {
        world_step(&world);
        assert_near(world_energy(&world).drift, 0, 1e-3 * 50 / 6);
    }
    world_free(&world);
}

TEST(costs_are_counted)
{
    static const int EVALUATIONS[INTEGRATOR_COUNT] = {120, 120, 120, 121, 121, 480};
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        assert_int_equal(ending_of("world walls=no\nball x=0 y=0", id, 1).ledger.evaluations,
                         EVALUATIONS[id]);
        assert_int_equal(INTEGRATORS[id].cost, EVALUATIONS[id] / 120);
    }
}

TEST(a_diverged_run_keeps_its_last_good_state)
{
    const Ending end =
        ending_of("world walls=no rate=10\nball x=1 y=0\nspring x=0 y=0 stiffness=1000",
                  INTEGRATOR_EULER, 60);
    assert_int_equal(end.status, WORLD_DIVERGED);
    assert_true(vec_length(end.velocity[0]) <= 1e6 && isfinite(end.energy.total));
}

TEST(a_launch_is_booked_as_added)
{
    World world = world_from("ball x=2 y=0.25 mass=2");
    run_for(&world, 1);
    assert_int_equal(world.status, WORLD_RESTING);
    world_launch(&world, 0, (Vec2){3, 4});
    run_for(&world, 3);
    assert_near(world.ledger.added, 25, 1e-12);
    assert_true(world.ledger.impacts > 0);
    assert_near(world_energy(&world).drift, 0, 1e-7);
    world_free(&world);
}

TEST(a_prediction_is_the_future_bit_for_bit)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        World world =
            world_from("world drag=0.3\nball x=1 y=1 vx=9 vy=8 gravity-scale=1.5\n"
                       "balls count=30 x=8 height=2 radius=0.3\nplank x=3 y=5 length=5 angle=-20");
        world_set_integrator(&world, id);
        run_for(&world, 0.5);
        Prediction prediction = {0};
        assert_true(prediction_start(&prediction, &world, 0));
        while (!prediction_is_done(&prediction))
            prediction_work(&prediction);
        assert_int_equal(prediction.count, 25);
        for (int dot = 0; dot < 25; dot++) {
            run_for(&world, 0.15);
            assert_near(vec_distance(prediction.dots[dot], world.balls[0].centre.position), 0, 0);
        }
        prediction_free(&prediction);
        world_free(&world);
    }
}

/* Verlet's energy wobbles by (w h)² / 4, and the plain step has w h = 2.6. */
TEST(a_stiff_spring_shortens_the_step_unless_a_rate_is_named)
{
    static const char SPRING[] = "\nball x=8 y=4.99\nspring x=8 y=8 length=3 stiffness=1e5";
    World world = world_from(SPRING);
    while (world_time(&world) < 5) {
        world_step(&world);
        assert_near(world_energy(&world).drift, 0, 5 * square(LEG_PHASE) / 4);
    }
    world_free(&world);
    assert_true(
        ending_of(formatted("world rate=120%s", SPRING), INTEGRATOR_VERLET, 0.2).energy.drift >
        1000);
    assert_true(ending_of(SPRING, INTEGRATOR_SYMPLECTIC, 0.2).energy.drift > 1000);
}

TEST(a_spring_that_is_too_stiff_for_the_shortest_leg_is_rough)
{
    const Ending end =
        ending_of("world walls=no\nball x=0 y=1 mass=1e-4\nspring x=0 y=0 length=1 stiffness=1e9",
                  INTEGRATOR_VERLET, H);
    assert_int_equal(end.ledger.rough_steps, 1);
}

/* It has an eccentricity of 0.99, and a semi-major axis of 4. */
TEST(a_comet_comes_back)
{
    const Ending end =
        ending_of(formatted("world walls=no gravity=0\nattractor x=0 y=0 strength=60 radius=0.001\n"
                            "ball x=7.96 y=0 vy=%.17g radius=0.001",
                            sqrt(0.6 / 7.96)),
                  INTEGRATOR_VERLET, 3 * 2 * PI * sqrt(64.0 / 60));
    assert_near(vec_distance(end.position[0], (Vec2){7.96, 0}), 0, 0.02);
}

TEST(elastic_balls_on_an_attractor_keep_their_energy)
{
    const Ending end = ending_of("world gravity=0 walls=no bounce=1 friction=0\nattractor x=8 "
                                 "y=4.5 strength=500 radius=0.5\n"
                                 "balls count=5 speed=2 radius=0.15",
                                 INTEGRATOR_VERLET, 60);
    assert_near(end.energy.drift, 0, 0.01 * fabs(end.ledger.initial));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall_has_each_textbook_error),
        cmocka_unit_test(each_shows_its_order_with_drag),
        cmocka_unit_test(euler_pumps_an_oscillator),
        cmocka_unit_test(verlet_is_the_position_form),
        cmocka_unit_test(switching_in_flight_makes_no_jump),
        cmocka_unit_test(drag_and_gravity_scale_follow_the_closed_form),
        cmocka_unit_test(verlet_keeps_a_hundred_eccentric_orbits),
        cmocka_unit_test(costs_are_counted),
        cmocka_unit_test(a_diverged_run_keeps_its_last_good_state),
        cmocka_unit_test(a_launch_is_booked_as_added),
        cmocka_unit_test(a_prediction_is_the_future_bit_for_bit),
        cmocka_unit_test(a_stiff_spring_shortens_the_step_unless_a_rate_is_named),
        cmocka_unit_test(a_spring_that_is_too_stiff_for_the_shortest_leg_is_rough),
        cmocka_unit_test(a_comet_comes_back),
        cmocka_unit_test(elastic_balls_on_an_attractor_keep_their_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
