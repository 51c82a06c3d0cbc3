/* Times of impact on arcs and turning planks, and the index of fixtures, against brute force. */
#include "physics/body/tolerances.h"
#include "physics/collision/time_of_impact.h"
#include "support/chance.h"
#include "support/worlds.h"

enum { TRIALS = 3000, SAMPLES = 200 };

static Parabola random_path(Random *random)
{
    Parabola path = {.start = random_vec(random, 2.5)};
    path.velocity = random_vec(random, 6);
    path.bend = random_vec(random, 8);
    return path;
}

/* An arc about the origin. The angles are in radians. */
typedef struct {
    double radius, from, turn;
} Curve;

/* m; by angles, which the physics never takes. */
static double distance_to_curve(const Curve *curve, Vec2 point)
{
    if (fmod(atan2(point.y, point.x) - curve->from + 4 * PI, 2 * PI) <= curve->turn)
        return fabs(vec_length(point) - curve->radius);
    return lesser(vec_distance(point, vec_polar(curve->radius, curve->from)),
                  vec_distance(point, vec_polar(curve->radius, curve->from + curve->turn)));
}

/* The far end of an arc is a peg of its own. */
static double toi_curve(const Parabola *path, double radius, const Curve *curve)
{
    Fixture arc = {0};
    fixture_bend(&arc, (Vec2){0, 0}, curve->radius, curve->from, curve->turn);
    const Fixture end = {FIXTURE_PEG, .origin = fixture_end(&arc), .axis = {1, 0}};
    assert_near(fixture_separation(&arc, path->start, radius).gap,
                distance_to_curve(curve, path->start) - radius, 1e-12);
    return lesser(toi_fixture(path, radius, &arc, SLACK, 1),
                  toi_fixture(path, radius, &end, SLACK, 1));
}

TEST(the_first_touch_of_any_path_on_any_arc_is_found)
{
    Random random = {2};
    int hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const Parabola path = random_path(&random);
        Curve curve = {.radius = PICK(&random, 0.2, 1, 2, 2)};
        curve.from = random_between(&random, 0, 2 * PI);
        curve.turn = PICK(&random, 0.3, 2, PI, 4, 6, 2 * PI);
        const double radius = random_between(&random, 0.02, 0.5);
        if (distance_to_curve(&curve, path.start) <= radius)
            continue;
        const double time = toi_curve(&path, radius, &curve);
        for (int i = 0; i <= SAMPLES; i++) {
            const Vec2 at = parabola_at(&path, lesser(time, 1) * i / SAMPLES);
            require(distance_to_curve(&curve, at) > radius - 1e-8, "missed in trial %d", trial);
        }
        if (time != NEVER)
            assert_near(distance_to_curve(&curve, parabola_at(&path, time)), radius, 1e-8);
        hits += time != NEVER;
    }
    assert_true(hits > TRIALS / 10);
}

/* m; from a plank that turns about the origin. */
static double distance_to_swing(const Swing *swing, const Parabola *path, double time)
{
    const Vec2 axis = vec_polar(1, parabola_at(&swing->angle, time).x);
    const Vec2 at = parabola_at(path, time);
    const double behind = swing->plank->pivot.share * swing->plank->length;
    const double along = clamp(vec_dot(at, axis), -behind, swing->plank->length - behind);
    return vec_distance(at, vec_scale(axis, along));
}

/* The search may give up early, which is safe, but it must do so seldom. */
TEST(the_first_touch_of_any_path_on_a_turning_plank_is_never_late)
{
    Random random = {3};
    int hits = 0;
    int early = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const Parabola path = random_path(&random);
        const Fixture plank = {FIXTURE_HINGED, .axis = {1, 0}, .length = 4,
                               .pivot.share = PICK(&random, 0, 0.3, 0.5, 1)};
        const Parabola angle = random_path(&random);
        const Swing swing = {&plank, {0, 0}, angle};
        const double radius = random_between(&random, 0.02, 0.5);
        if (distance_to_swing(&swing, &path, 0) <= radius)
            continue;
        const double time = toi_hinged(&path, radius, &swing, SLACK, 1);
        for (int i = 0; i <= SAMPLES; i++)
            require(distance_to_swing(&swing, &path, lesser(time, 1) * i / SAMPLES) > radius - 1e-8,
                    "missed in trial %d", trial);
        hits += time != NEVER;
        early += time != NEVER && distance_to_swing(&swing, &path, time) > radius + 1e-8;
    }
    assert_true(hits > TRIALS / 10);
    assert_true(early < hits / 100);
}

TEST(a_ball_leaves_the_face_of_a_turning_plank_at_its_tip)
{
    const Fixture plank = {FIXTURE_HINGED, .axis = {1, 0}, .length = 4, .pivot.share = 0.5};
    const Swing swing = {&plank, {0, 0}, {.velocity = {1, 0}}};
    const Parabola still = {.start = {1.99, 1}};
    const double time = atan2(1, 1.99) - acos(2 / hypot(1.99, 1));
    assert_near(toi_hinged_feature_exit(&still, &swing, 1.99, 1e-9, 0.02), time, 1e-6);
    assert_true(toi_hinged_feature_exit(&still, &swing, 1.99, 1e-9, 0.9 * time) == NEVER);
}

enum { FIXTURES = 60 };

/* Long planks at any slant, a half of them bent, in a square 100 m wide. */
static World tangle(Random *random)
{
    Text text = {0};
    text_add(&text, "world walls=no\nball x=500 y=500\n");
    for (int i = 0; i < FIXTURES; i++) {
        const Vec2 a = random_vec(random, 50);
        const Vec2 b = random_vec(random, 50);
        text_add(&text, formatted("plank x=%g y=%g x2=%g y2=%g bend=%g\n", a.x, a.y, b.x, b.y,
                                  PICK(random, 0, 0, 0, 20, -170, 250)));
    }
    World world = world_from(text_string(&text));
    text_free(&text);
    return world;
}

TEST(the_index_lists_each_near_fixture_once_and_no_far_one)
{
    Random random = {4};
    World world = tangle(&random);
    int *found = calloc((size_t)stage_search_room(world.stage), sizeof *found);
    require(found, "out of memory");
    int near = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const Vec2 centre = random_vec(&random, 60);
        const double reach = PICK(&random, 0.01, 0.3, 2, 20);
        const Box box = box_around(centre, reach);
        int listed[FIXTURES] = {0};
        for (int i = stage_search(world.stage, &box, found) - 1; i >= 0; i--)
            listed[found[i]]++;
        for (int i = 0; i < FIXTURES; i++) {
            const double gap = fixture_separation(&world.stage->fixtures[i], centre, reach).gap;
            require(listed[i] >= (gap < 0) && listed[i] <= (gap < reach / 2 + 3),
                    "trial %d lists %d times what is %g m away", trial, listed[i], gap);
            near += gap < 0;
        }
    }
    assert_true(near > TRIALS);
    free(found);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_touch_of_any_path_on_any_arc_is_found),
        cmocka_unit_test(the_first_touch_of_any_path_on_a_turning_plank_is_never_late),
        cmocka_unit_test(a_ball_leaves_the_face_of_a_turning_plank_at_its_tip),
        cmocka_unit_test(the_index_lists_each_near_fixture_once_and_no_far_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
