/* Every integrator keeps its order with rods, springs between balls, attraction, air and hinges. */
#include "support/measures.h"

/* Of the first ball after a second, or else of the point 2 m along the hinged plank. `scene` is all
 * but the first word and the rate. */
static double error_at(const char *scene, Vec2 exact, IntegratorId id, int rate)
{
    World world = world_from(formatted("world walls=no rate=%d %s", rate, scene));
    world_set_integrator(&world, id);
    run_for(&world, 1);
    const Vec2 place =
        world.ball_count > 0 ? position_of(&world, 0) : vec_polar(2, hinge_angle(&world, 0));
    const double error = vec_distance(place, exact);
    world_free(&world);
    return error;
}

static void check_orders(const char *scene, Vec2 exact)
{
    static const int ORDERS[INTEGRATOR_COUNT] = {1, 1, 1, 2, 2, 4};
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const double order =
            log2(error_at(scene, exact, id, 100) / error_at(scene, exact, id, 400)) / 2;
        require(fabs(order - ORDERS[id]) < 0.3, "%s has order %.2f, not %d, in:\n%s",
                INTEGRATORS[id].name, order, ORDERS[id], scene);
    }
}

/* A pendulum of 2 m that passes level with just the speed to reach the top has tan(angle / 4),
 * counted from the top, growing as exp(t sqrt(g / 2)). This is its angle from the x axis. */
static double angle_on_the_separatrix(void)
{
    return 4 * atan(tan(PI / 8) * exp(sqrt(G / 2))) + PI / 2;
}

TEST(on_a_rod)
{
    check_orders(formatted("\nball x=-2 y=0 vy=%.17g\nrod x=0 y=0", -2 * sqrt(G)),
                 vec_polar(2, angle_on_the_separatrix()));
}

/* The reduced mass is 3/4, so ω = 4, and the light ball makes 3/4 of the stretch. */
TEST(on_a_spring_between_balls)
{
    check_orders("gravity=0\nball x=0 y=0\nball x=3 y=0 mass=3\n"
                 "spring ball=1 ball2=2 length=2 stiffness=12",
                 (Vec2){0.75 * (1 - cos(4)), 0});
}

/* ω² = 4.5 * (1 + 3) / 2³ */
TEST(round_another_star)
{
    check_orders("gravity=0 attraction=4.5\nball x=1.5 y=0 vy=2.25\n"
                 "ball x=-0.5 y=0 vy=-0.75 mass=3",
                 vec_polar(1.5, 1.5));
}

TEST(through_air)
{
    check_orders("\nball x=0 y=0 air=0.5", (Vec2){0, -log(cosh(sqrt(G * 0.5))) / 0.5});
}

/* A bar that hangs from its end swings as a pendulum of two thirds its length. */
TEST(on_a_hinge)
{
    check_orders(formatted("\nplank x=0 y=0 x2=-3 y2=0 pivot=0 mass=2 spin=%.17g", sqrt(G)),
                 vec_polar(2, angle_on_the_separatrix()));
}

/* The Verlets evaluate the forces once in each leg, and once to start. */
TEST(a_pendulum_takes_whole_steps_at_a_named_rate)
{
    World world = world_from("world walls=no rate=60\nball x=-1.5 y=0\nrod x=0 y=0");
    run_for(&world, 2);
    assert_int_equal(world.ledger.evaluations, 2 * 60 + 1);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_rod),
        cmocka_unit_test(on_a_spring_between_balls),
        cmocka_unit_test(round_another_star),
        cmocka_unit_test(through_air),
        cmocka_unit_test(on_a_hinge),
        cmocka_unit_test(a_pendulum_takes_whole_steps_at_a_named_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
