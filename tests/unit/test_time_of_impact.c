/* Times of impact, against closed forms and against walking along the path. */
#include "physics/body/tolerances.h"
#include "physics/collision/time_of_impact.h"
#include "support/chance.h"

static const Fixture PLANK = {.kind = FIXTURE_PLANK, .axis = {1, 0}, .length = 2};

TEST(a_fall_meets_either_face_of_a_plank)
{
    for (int side = -1; side <= 1; side += 2) {
        const Parabola fall = {{1, side * 5.25}, {0, 0}, {0, side * -5.0}};
        assert_near(toi_fixture(&fall, 0.25, &PLANK, SLACK, 2), 1, 1e-9);
        assert_true(toi_fixture(&fall, 0.25, &PLANK, SLACK, 0.99) == NEVER);
    }
}

TEST(a_throw_comes_down_after_it_has_gone_up)
{
    const Parabola throw = {{1, 0.5}, {0, 2}, {0, -5}};
    assert_near(toi_fixture(&throw, 0.25, &PLANK, SLACK, 1), 0.5, 1e-9);
}

/* Passing 0.3 beyond an end with a reach of 0.5, it touches at a height of 0.4. */
TEST(the_ends_are_round)
{
    for (int end = 0; end < 2; end++) {
        const Parabola hit = {{end ? 2.3 : -0.3, 1.4}, {0, -1}, {0, 0}};
        const Parabola miss = {{end ? 2.501 : -0.501, 1.4}, {0, -1}, {0, 0}};
        assert_near(toi_fixture(&hit, 0.5, &PLANK, SLACK, 9), 1, 1e-8);
        assert_true(toi_fixture(&miss, 0.5, &PLANK, SLACK, 9) == NEVER);
    }
}

TEST(balls_that_touch_meet_only_if_they_close)
{
    assert_near(toi_balls(&(Parabola){{1, 0}, {-1, 0}, {0, 0}}, 1, SLACK, 1), 0, 1e-8);
    assert_true(toi_balls(&(Parabola){{1, 0}, {1, 0}, {0, 0}}, 1, SLACK, 1) == NEVER);
    assert_true(toi_balls(&(Parabola){{1, 0}, {0, 1}, {0, 0}}, 1, SLACK, 1) == NEVER);
}

TEST(a_ball_leaves_a_face_at_its_end_and_comes_back_to_it)
{
    const Parabola out = {{0.5, 0.25}, {3, 0}, {0, 0}};
    const Parabola back = {{2.1, 0.2}, {-1, 0}, {0, 0}};
    assert_near(toi_feature_exit(&out, &PLANK, out.start, 1e-9, 1), 0.5, 1e-8);
    assert_near(toi_feature_exit(&back, &PLANK, back.start, 1e-9, 1), 0.1, 1e-8);
    assert_true(toi_feature_exit(&out, &PLANK, out.start, 1e-9, 0.4) == NEVER);
}

/* m; from a segment along the x axis, less the reach. */
static double gap_at(const Parabola *path, double time, double length, double reach)
{
    const Vec2 at = parabola_at(path, time);
    return hypot(at.x - clamp(at.x, 0, length), at.y) - reach;
}

/* The gap keeps the given sign until the impact, and is zero then. Returns whether there is one. */
static bool check_first_touch(const Parabola *path, double time, double length, double reach,
                              int sign)
{
    for (int i = 0; i <= 200; i++)
        assert_true(sign * gap_at(path, lesser(time, 1) * i / 200, length, reach) > -1e-8);
    if (time != NEVER)
        assert_near(gap_at(path, time, length, reach), 0, 1e-8);
    return time != NEVER;
}

TEST(the_first_touch_of_any_arc_is_found)
{
    Random random = {1};
    int hits[3] = {0};
    for (int i = 0; i < 2000; i++) {
        Parabola path = {.start = random_vec(&random, 2)};
        path.velocity = random_vec(&random, 6);
        path.bend = random_vec(&random, 8);
        const double reach = random_between(&random, 0.1, 1.5);
        if (gap_at(&path, 0, PLANK.length, reach) > 0)
            hits[0] += check_first_touch(&path, toi_fixture(&path, reach, &PLANK, SLACK, 1),
                                         PLANK.length, reach, 1);
        if (gap_at(&path, 0, 0, reach) > 0)
            hits[1] += check_first_touch(&path, toi_balls(&path, reach, SLACK, 1), 0, reach, 1);
        else
            hits[2] +=
                check_first_touch(&path, toi_inside_circle(&path, reach, SLACK, 1), 0, reach, -1);
    }
    for (int kind = 0; kind < 3; kind++)
        assert_true(hits[kind] > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fall_meets_either_face_of_a_plank),
        cmocka_unit_test(a_throw_comes_down_after_it_has_gone_up),
        cmocka_unit_test(the_ends_are_round),
        cmocka_unit_test(balls_that_touch_meet_only_if_they_close),
        cmocka_unit_test(a_ball_leaves_a_face_at_its_end_and_comes_back_to_it),
        cmocka_unit_test(the_first_touch_of_any_arc_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
