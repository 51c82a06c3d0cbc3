/* How each integrator's error shrinks with the step, through impacts and in lasting contact. */
#include "support/worlds.h"

/* The orders are in the order of IntegratorId. */
typedef struct {
    const char *scene; /* all but the first word and the rate */
    double seconds;
    Vec2 position, velocity; /* the exact ones, at that time */
    int orders[INTEGRATOR_COUNT];
} Problem;

/* Where in its step an event falls changes the error, so this is a mean over several rates. */
static double error_near(const Problem *problem, IntegratorId id, int rate)
{
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        const Ending end =
            ending_of(formatted("world rate=%d %s", rate + i * rate / 20, problem->scene), id,
                      problem->seconds);
        sum += vec_distance(end.position[0], problem->position) +
               vec_distance(end.velocity[0], problem->velocity);
    }
    return sum / 8;
}

static void check_orders(const Problem *problem)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const double order = log2(error_near(problem, id, 100) / error_near(problem, id, 400)) / 2;
        require(fabs(order - problem->orders[id]) < 0.3, "%s has order %.2f, not %d, in:\n%s",
                INTEGRATORS[id].name, order, problem->orders[id], problem->scene);
    }
}

/* Under a steady force all from taylor on are exact, as test_one_ball.c checks. A force
 * that varies costs rk4 one order, since the time of impact is found on a parabola. */
TEST(through_impacts)
{
    /* An oscillator with a wall at its centre: each half swing is 0.9 of the one before. */
    const double amplitude = 0.9 * 0.9;
    check_orders(&(Problem){"walls=no gravity=0 bounce=0.9\nplank x=-1 y=-0.25 length=2\nball x=0 "
                            "y=1\nspring x=0 y=0 stiffness=9",
                            2,
                            {0, amplitude * cos(6)},
                            {0, -3 * amplitude * sin(6)},
                            {1, 1, 1, 2, 2, 3}});
}

/* A ball that goes over a dome with just the speed that it would have gained from the very top,
 * where angle'' = k² sin(angle), has tan(angle / 4) growing as exp(k t). */
static void check_dome(double friction, double inertia)
{
    const double k = sqrt(G / 2 / (1 + inertia));
    const double from = 0.05;
    const double to = 4 * atan(tan(from / 4) * exp(k));
    const double speed = 4 * k * sin(from / 2);
    const char *scene = formatted("walls=no rolling=0 friction=%g\npeg x=0 y=0 radius=1.75\nball "
                                  "x=%.17g y=%.17g vx=%.17g vy=%.17g spin=%.17g",
                                  friction, 2 * sin(from), 2 * cos(from), speed * cos(from),
                                  -speed * sin(from), -speed / 0.25);
    check_orders(&(Problem){scene,
                            1,
                            vec_polar(2, PI / 2 - to),
                            vec_polar(4 * k * sin(to / 2), -to),
                            {1, 1, 1, 2, 2, 2}});
}

TEST(sliding_on_a_curve)
{
    check_dome(0, 0);
}

TEST(rolling_on_a_curve)
{
    check_dome(5, 0.4);
}

/* Its spin makes the ball 1.4 times as hard to move. */
TEST(rolling_under_a_force_that_varies)
{
    check_orders(
        &(Problem){"rolling=0 friction=5\nball x=6 y=0.25\nspring x=8 y=0.25 stiffness=5.6",
                   2,
                   {8 - 2 * cos(4), 0.25},
                   {4 * sin(4), 0},
                   {1, 1, 1, 2, 2, 2}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(through_impacts),
        cmocka_unit_test(sliding_on_a_curve),
        cmocka_unit_test(rolling_on_a_curve),
        cmocka_unit_test(rolling_under_a_force_that_varies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
