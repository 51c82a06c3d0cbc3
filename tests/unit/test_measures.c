/* Periods, amplitudes and first impacts, against their formulas; and earlier tries. */
#include "lab/history.h"
#include "lab/measures.h"
#include "support/worlds.h"

static Measures measure(const char *scene, double seconds)
{
    World world = world_from(scene);
    world.logs_impacts = true;
    Measurer measurer = measurer_new(1, seconds / 2);
    measurer_add(&measurer, &world);
    for (long step = lround(seconds * world.rate); step > 0; step--) {
        world_step(&world);
        measurer_add(&measurer, &world);
    }
    Measures measures;
    assert_true(measurer_finish(&measurer, &measures));
    world_free(&world);
    return measures;
}

TEST(a_spring_has_its_period_and_amplitude_along_either_axis)
{
    static const char *const PLACES[] = {"x=21 y=0", "x=0 y=21"};
    for (int along = 0; along < 2; along++) {
        const Measures got = measure(
            formatted("world walls=no gravity=0\nball %s\nspring x=0 y=0 length=20 stiffness=9",
                      PLACES[along]),
            20);
        assert_near(got.period, 2 * PI / 3, 1e-4);
        assert_near(got.amplitude, 1, 1e-4);
        assert_true(isnan(got.impact_t) && isnan(got.impact_x));
    }
}

/* At 120 degrees the period is 4 K(sin 60°) sqrt(l / g), and K is 2.156516. */
TEST(a_pendulum_that_goes_over_the_horizontal_has_one_period_to_a_swing)
{
    const Measures got =
        measure(formatted("world walls=no\nball x=%.9f y=1\nrod x=0 y=0", sqrt(3)), 40);
    assert_near(got.period, 4 * 2.156516 * sqrt(2 / G), 2e-3);
}

TEST(a_throw_has_its_height_and_range_and_no_period)
{
    const Measures got = measure("world bounce=0\nball x=1 y=0.25 vx=3 vy=7", 2);
    assert_near(got.highest, 0.25 + 49 / (2 * G), 1e-9);
    assert_near(got.impact_t, 14 / G, 1e-9);
    assert_near(got.impact_x, 1 + 3 * 14 / G, 1e-9);
    assert_true(isnan(got.period));
    const Measures still = measure("ball x=1 y=0.25", 2);
    assert_true(isnan(still.period) && isnan(still.amplitude));
}

TEST(the_latest_tries_are_kept_unless_the_ball_stood_still)
{
    Tries *tries = array_new(1, sizeof *tries);
    History *history = array_new(1, sizeof *history);
    require(tries && history, "out of memory");
    for (int speed = 10; speed >= 0; speed--) {
        World world = world_from(formatted("world gravity=0\nball x=1 y=1 vx=%d", speed));
        history_start(history, &world, 1);
        for (int step = 0; step < world.rate; step++) {
            world_step(&world);
            history_record(history, &world, 1);
        }
        tries_keep(tries, history);
        world_free(&world);
    }
    assert_int_equal(tries->count, MOST_TRIES);
    for (int i = 0; i < MOST_TRIES; i++)
        assert_near(tries->items[i].places[SAMPLES_PER_SECOND].x, 1 + MOST_TRIES - i, 1e-9);
    free(tries);
    free(history);
}

TEST(a_ball_that_bounces_turns_where_it_touches)
{
    const Measures got = measure("world gravity=0 bounce=1\nball x=1 y=1 vy=13.7", 10);
    assert_near(got.highest, 8.75, 1e-9);
    assert_near(got.amplitude, 4.25, 1e-9);
    assert_near(got.period, 17 / 13.7, 1e-9);
    const Measures dropped = measure("world bounce=1\nball x=1 y=5.25", 20);
    assert_near(dropped.amplitude, 2.5, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_has_its_period_and_amplitude_along_either_axis),
        cmocka_unit_test(a_pendulum_that_goes_over_the_horizontal_has_one_period_to_a_swing),
        cmocka_unit_test(a_throw_has_its_height_and_range_and_no_period),
        cmocka_unit_test(the_latest_tries_are_kept_unless_the_ball_stood_still),
        cmocka_unit_test(a_ball_that_bounces_turns_where_it_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
