/* One ball among fixtures, against textbook mechanics. */
#include "base/random.h"
#include "support/worlds.h"

/* Dropped 5 m, it lands after T, leaves at e g T, and is at the top of that bounce e T later. */
TEST(impacts_happen_at_their_exact_time)
{
    const double fall = sqrt(2 * 5 / G);
    const double since = 2 - fall;
    for (IntegratorId id = INTEGRATOR_TAYLOR; id < INTEGRATOR_COUNT; id++) {
        const Ending end = ending_of("ball x=8 y=5.25 bounce=0.8", id, 2);
        assert_near(end.position[0].y, 0.25 + 0.8 * G * fall * since - G * square(since) / 2,
                    1e-11);
        assert_near(end.ledger.lost, G * 5 * (1 - 0.64), 1e-10);
        assert_int_equal(end.ledger.impacts, 1);
    }
}

TEST(a_ball_that_stops_is_still)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Ending end = ending_of("ball x=8 y=5.25 vx=1 drag=0.1", id, 30);
        assert_int_equal(end.status, WORLD_RESTING);
        assert_near(end.energy.kinetic, 0, 0);
        assert_near(end.position[0].y, 0.25, 1e-8);
    }
}

TEST(a_slow_ball_on_ice_is_not_put_to_sleep)
{
    const Ending end =
        ending_of("world friction=0\nball x=1 y=0.25 vx=0.001", INTEGRATOR_VERLET, 10);
    assert_near(end.position[0].x, 1.01, 1e-10);
}

TEST(an_elastic_ball_keeps_its_energy_but_not_under_euler)
{
    const Ending verlet = ending_of("elastic", INTEGRATOR_VERLET, 600);
    assert_true(verlet.ledger.impacts > 300);
    assert_near(verlet.energy.total / verlet.ledger.initial, 1, 1e-11);
    const Ending euler = ending_of("elastic", INTEGRATOR_EULER, 20);
    assert_near(euler.energy.drift, G * G * H * 20 / 2, 0.5);
}

static double acceleration_down_a_slope(double friction, double inertia)
{
    const Ending end =
        ending_of(formatted("world walls=no rolling=0 friction=%g\nplank x=0 y=0 x2=80 y2=-60\n"
                            "ball x=0.95 y=-0.4 inertia=%g",
                            friction, inertia),
                  INTEGRATOR_VERLET, 2);
    assert_near(end.energy.drift, 0, 1e-9);
    return vec_length(end.velocity[0]) / 2;
}

TEST(it_rolls_or_slides_down_a_slope)
{
    assert_near(acceleration_down_a_slope(1, 0.4), G * 0.6 / 1.4, 1e-10);
    assert_near(acceleration_down_a_slope(1, 1), G * 0.6 / 2, 1e-10);
    assert_near(acceleration_down_a_slope(0.1, 0.4), G * (0.6 - 0.1 * 0.8), 1e-10);
}

TEST(a_skid_becomes_a_roll_at_five_sevenths)
{
    const Ending end =
        ending_of("world width=99 rolling=0\nball x=1 y=0.25 vx=7", INTEGRATOR_VERLET, 3);
    assert_near(end.velocity[0].x, 5, 1e-10);
    assert_near(end.spin[0], -20, 1e-9);
    assert_near(end.ledger.lost, 49.0 / 2 * 2 / 7, 1e-9);
}

TEST(rolling_resistance_stops_it)
{
    const Ending end = ending_of("world width=99 rolling=0.1\nball x=1 y=0.25 vx=3 spin=-12",
                                 INTEGRATOR_VERLET, 10);
    assert_near(end.position[0].x - 1, 9 * 1.4 / (2 * 0.1 * G), 1e-4);
    assert_int_equal(end.status, WORLD_RESTING);
}

/* On a rough floor the rim stops slipping: angular momentum about the contact point is kept. */
TEST(a_rough_bounce_gives_spin)
{
    const Ending end = ending_of("world gravity=0 friction=5 rolling=0\nball x=1 y=1 vx=7 vy=-5",
                                 INTEGRATOR_VERLET, 0.5);
    assert_near(end.velocity[0].x, 5, 1e-12);
    assert_near(end.velocity[0].y, 3, 1e-12);
    assert_near(end.spin[0], -20, 1e-11);
}

TEST(a_fixture_may_have_its_own_surface)
{
    const Ending end =
        ending_of("world gravity=0\nball x=2 y=3 vy=-4\nplank x=1 y=1 length=2 bounce=0.25",
                  INTEGRATOR_VERLET, 1);
    assert_near(end.velocity[0].y, 1, 1e-12);
}

/* Struck off centre by 0.6 of the reach, the normal is (-0.6, 0.8). */
TEST(ends_and_pegs_reflect_about_the_normal)
{
    static const char *const TARGETS[] = {"plank x=0.15 y=0 length=3", "plank x=3 y=0 x2=0.15 y2=0",
                                          "peg x=0.3 y=0 radius=0.25"};
    for (int i = 0; i < COUNT_OF(TARGETS); i++) {
        const Ending end = ending_of(
            formatted("world gravity=0 walls=no bounce=1 friction=0\nball x=0 y=2 vy=-1e4\n%s",
                      TARGETS[i]),
            INTEGRATOR_VERLET, 0.1);
        assert_near(end.velocity[0].x, -9600, 1e-5);
        assert_near(end.velocity[0].y, 2800, 1e-5);
    }
}

/* A bead on a smooth sphere leaves where cos(angle) = 2/3, with v² = 2 g R / 3. */
TEST(it_slides_off_a_dome_where_it_should)
{
    const Ending end = ending_of(
        "world walls=no friction=0 rate=1000\npeg x=0 y=0 radius=1.75\nball x=0 y=2 vx=0.01",
        INTEGRATOR_VERLET, 5);
    assert_near(end.velocity[0].x, 2.0 / 3 * sqrt(2 * G * 2 / 3), 0.01);
}

TEST(nothing_tunnels_at_ten_kilometres_a_second)
{
    Random random = {1};
    for (int shot = 0; shot < 120; shot++) {
        const double side = shot % 2 ? 1 : -1;
        const Vec2 velocity = vec_polar(1e4, random_between(&random, 0, 2 * PI));
        World world = world_from(formatted(
            "world bounce=%g\nplank x=0 y=2 x2=16 y2=7\nball x=8 y=%g radius=0.02 vx=%f vy=%f",
            shot % 5 / 4.0, 4.5 + side, velocity.x, velocity.y));
        world_set_integrator(&world, (IntegratorId)(shot / 2 % INTEGRATOR_COUNT));
        for (int step = 0; step < 60; step++) {
            world_step(&world);
            const Vec2 at = world.balls[0].centre.position;
            assert_true(side * (at.y - 2 - at.x * 5 / 16) > 0.018);
            assert_true(lesser(lesser(at.x, 16 - at.x), lesser(at.y, 9 - at.y)) > 0.018);
        }
        world_free(&world);
    }
}

TEST(a_tiny_peg_is_hit_from_far_away)
{
    const Ending end = ending_of("world gravity=0 walls=no rate=1 bounce=1\npeg x=9e4 y=0 "
                                 "radius=1e-3\nball x=0 y=1e-3 radius=1e-3 vx=1e5",
                                 INTEGRATOR_VERLET, 1);
    assert_int_equal(end.ledger.impacts, 1);
}

TEST(joined_planks_do_not_bump)
{
    Text scene = {0};
    text_add(&scene, "world walls=no friction=0\nball x=0.5 y=1.25 vx=3.3\n");
    for (int i = 0; i < 100; i++)
        text_add(&scene, formatted("plank x=%g y=1 length=0.2\n", i * 0.2));
    const Ending end = ending_of(text_string(&scene), INTEGRATOR_VERLET, 5);
    assert_int_equal(end.ledger.impacts, 0);
    assert_near(end.velocity[0].x, 3.3, 1e-9);
    assert_near(end.position[0].y, 1.25, 1e-8);
    text_free(&scene);
}

TEST(it_comes_to_rest_in_a_v)
{
    for (int angle = 20; angle <= 80; angle += 15) {
        const Ending end = ending_of(
            formatted(
                "plank x=8 y=1 length=6 angle=%d\nplank x=8 y=1 length=6 angle=%d\nball x=8.2 y=8",
                angle, 180 - angle),
            INTEGRATOR_VERLET, 30);
        assert_int_equal(end.status, WORLD_RESTING);
        assert_near(end.position[0].y, 1 + 0.25 / cos(angle * DEGREE), 1e-6);
    }
}

TEST(a_small_overlap_is_eased_out_without_a_kick)
{
    const Ending end = ending_of("world gravity=0\nball x=8 y=0.248", INTEGRATOR_VERLET, 0.1);
    assert_near(end.position[0].y, 0.25, 1e-9);
    assert_near(end.energy.kinetic, 0, 0);
}

TEST(a_jammed_ball_is_stopped_and_its_energy_lost)
{
    const Ending end =
        ending_of("world width=0.5 gravity=0 bounce=1 friction=0\nball x=0.25 y=4 vx=4",
                  INTEGRATOR_VERLET, 0.1);
    assert_near(end.energy.kinetic, 0, 0);
    assert_near(end.ledger.lost, 8, 1e-9);
}

TEST(far_from_the_origin_it_still_rests)
{
    const Ending end =
        ending_of("world walls=no\nplank x=999000 y=999000 length=99\nball x=999050 y=999002 vx=1",
                  INTEGRATOR_VERLET, 20);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.position[0].y, 999000.25, 1e-7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impacts_happen_at_their_exact_time),
        cmocka_unit_test(a_ball_that_stops_is_still),
        cmocka_unit_test(a_slow_ball_on_ice_is_not_put_to_sleep),
        cmocka_unit_test(an_elastic_ball_keeps_its_energy_but_not_under_euler),
        cmocka_unit_test(it_rolls_or_slides_down_a_slope),
        cmocka_unit_test(a_skid_becomes_a_roll_at_five_sevenths),
        cmocka_unit_test(rolling_resistance_stops_it),
        cmocka_unit_test(a_rough_bounce_gives_spin),
        cmocka_unit_test(a_fixture_may_have_its_own_surface),
        cmocka_unit_test(ends_and_pegs_reflect_about_the_normal),
        cmocka_unit_test(it_slides_off_a_dome_where_it_should),
        cmocka_unit_test(nothing_tunnels_at_ten_kilometres_a_second),
        cmocka_unit_test(a_tiny_peg_is_hit_from_far_away),
        cmocka_unit_test(joined_planks_do_not_bump),
        cmocka_unit_test(it_comes_to_rest_in_a_v),
        cmocka_unit_test(a_small_overlap_is_eased_out_without_a_kick),
        cmocka_unit_test(a_jammed_ball_is_stopped_and_its_energy_lost),
        cmocka_unit_test(far_from_the_origin_it_still_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
