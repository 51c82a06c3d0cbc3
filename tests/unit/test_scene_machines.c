/* The statements of marble machines: what they make, and how they can be wrong. */
#include "support/scenes.h"

static Fixture fixture_from(const char *line)
{
    World world = world_from(line);
    const Fixture fixture = world.stage->fixtures[0];
    world_free(&world);
    return fixture;
}

static void assert_at(Vec2 got, Vec2 want)
{
    assert_near(got.x, want.x, 1e-9);
    assert_near(got.y, want.y, 1e-9);
}

TEST(an_arc_runs_counter_clockwise_whichever_way_its_angles_are_written)
{
    static const struct {
        const char *keys;
        double middle, turn;
    } ARCS[] = {{"", 180, 360},
                {"from=180", 270, 180},
                {"from=270 to=90", 0, 180},
                {"from=-90 to=0", 315, 90},
                {"from=0.1 to=360.1", 180.1, 360},
                {"from=152.2 to=512.2", 332.2, 360},
                {"from=360 to=0", 180, 360}};
    for (int i = 0; i < COUNT_OF(ARCS); i++) {
        const Fixture arc = fixture_from(formatted("arc x=0 y=0 radius=2 %s", ARCS[i].keys));
        assert_near(arc.length, 2 * ARCS[i].turn * DEGREE, 1e-9);
        assert_at(fixture_point(&arc, 0.5), vec_polar(2, ARCS[i].middle * DEGREE));
    }
}

/* The sagitta of a chord c that turns by a is (c / 2) tan(a / 4). */
TEST(a_bent_plank_keeps_its_ends_and_sags_by_its_sagitta)
{
    static const double BENDS[] = {0.01, 90, 180, 300, -45, -180, -359};
    for (int i = 0; i < COUNT_OF(BENDS); i++) {
        const Fixture arc = fixture_from(formatted("plank x=2 y=5 length=6 bend=%g", BENDS[i]));
        assert_at(fixture_point(&arc, BENDS[i] < 0), (Vec2){2, 5});
        assert_at(fixture_point(&arc, BENDS[i] > 0), (Vec2){8, 5});
        assert_at(fixture_point(&arc, 0.5), (Vec2){5, 5 - 3 * tan(BENDS[i] * DEGREE / 4)});
    }
    assert_int_equal(fixture_from("plank x=2 y=5 length=6 bend=1e-300").kind, FIXTURE_PLANK);
}

TEST(stops_count_from_the_starting_angle)
{
    const Pivot flap =
        fixture_from("plank x=5 y=5 x2=4 y2=4 pivot=0.25 mass=2 drag=3 min-angle=180 max-angle=225")
            .pivot;
    assert_near(flap.least, -PI / 4, 1e-12);
    assert_near(flap.most, 0, 1e-12);
    assert_true(flap.share == 0.25 && flap.mass == 2 && flap.drag == 3);
    const Pivot wheel =
        fixture_from("world drag=1\nplank x=5 y=5 length=2 pivot=0.5 spin=-2").pivot;
    assert_true(wheel.mass == 0 && wheel.spin == -2 && isinf(wheel.least) && isinf(wheel.most));
}

TEST(a_source_follows_the_seed_and_keeps_within_its_spread)
{
    static const char SCENE[] = "world seed=%d gravity=0 walls=no\nsource x=0 y=0 vx=5 every=0.25 "
                                "count=40 spread=20 mass=3";
    World world = world_from(formatted(SCENE, 1));
    World other = world_from(formatted(SCENE, 2));
    run_for(&world, 12);
    run_for(&other, 12);
    assert_int_equal(world.ball_count, 40);
    double widest = 0;
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
        widest = greater(widest, fabs(atan2(ball->centre.velocity.y, ball->centre.velocity.x)));
    assert_near(widest / DEGREE, 18, 2);
    assert_near(world.ledger.added, 40 * 3 * 25 / 2.0, 1e-9);
    assert_int_not_equal(world.balls[0].color, world.balls[1].color);
    assert_false(same_state(&world, &other));
    world_free(&world);
    world_free(&other);
}

TEST(a_source_may_start_behind_what_can_move_away)
{
    World world = world_from(
        "ball x=2 y=8\nsource x=2 y=8 count=1\nsource x=9 y=8 count=1\n"
        "plank x=8 y=8 length=2 pivot=0 spin=-1\ndrain x=0 y=0 width=16 height=1 goal=on");
    run_for(&world, 4);
    assert_int_equal(world_drained(&world, 0), 3);
    assert_true(world_is_won(&world));
    world_free(&world);
}

TEST(mistakes_are_named_with_their_line)
{
    static const char *const MISTAKES[][2] = {
        {"plank x=1 y=1 length=2 bend=30 pivot=0", "a bent plank cannot have a pivot"},
        {"plank x=1 y=1 length=2 bend=360", "from -359 to 359"},
        {"plank x=1 y=1 length=2 pivot=1.5", "pivot must be a number from 0 to 1"},
        {"plank x=1 y=1 length=2 spin=1", "with spin needs a pivot"},
        {"plank x=1 y=1 length=2 mass=1", "with mass needs a pivot"},
        {"plank x=1 y=1 length=2 pivot=0 max-angle=9", "with max-angle needs a mass"},
        {"plank x=1 y=1 length=2 pivot=0 mass=1 min-angle=9",
         "starts at 0 degrees, beyond its min-angle of 9"},
        {"plank x=1 y=1 x2=2 y2=2 pivot=0 mass=1 min-angle=0 max-angle=30",
         "at 45 degrees, beyond its max-angle of 30"},
        {"plank x=1 y=1 length=2 pivot=0 mass=1 min-angle=9 max-angle=-9", "less than max-angle"},
        {"plank x=1 y=1 length=2 hinge=0", "did you mean 'pivot'"},
        {"arc x=1 y=1", "arc needs radius"},
        {"arc x=1 y=1 radius=1 from=90 to=90", "are the same"},
        {"source x=8 y=6.1", "source overlaps the arc on line 1"},
        {"source x=8 y=9", "source is outside the walls"},
        {"source x=1 y=1 every=0", "every must be a number from 0.001"},
        {"source x=1 y=1 spread=200", "from 0 to 180"},
        {"source x=1 y=1 name=a", "source has no key 'name'"},
        {"ball x=10 y=4", "ball overlaps the arc on line 1"},
        {"drain x=1 y=1 width=2", "drain needs height"},
        {"sink x=1 y=1", "did you mean 'drain'"},
    };
    for (int i = 0; i < COUNT_OF(MISTAKES); i++)
        assert_refused(slice_of(formatted("arc x=8 y=4 radius=2\n%s\n", MISTAKES[i][0])), 2,
                       MISTAKES[i][1]);
}

TEST(arcs_sources_and_drains_count_among_the_planks)
{
    Text text = {0};
    for (int i = 0; i < 2500; i++)
        text_add(
            &text,
            "arc x=1 y=1 radius=1\nsource x=5 y=5\ndrain x=1 y=1 width=1 height=1\npeg x=1 y=1\n");
    text_add(&text, "source x=5 y=5\n");
    assert_refused(text_slice(&text), 10001, "too many planks and pegs");
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arc_runs_counter_clockwise_whichever_way_its_angles_are_written),
        cmocka_unit_test(a_bent_plank_keeps_its_ends_and_sags_by_its_sagitta),
        cmocka_unit_test(stops_count_from_the_starting_angle),
        cmocka_unit_test(a_source_follows_the_seed_and_keeps_within_its_spread),
        cmocka_unit_test(a_source_may_start_behind_what_can_move_away),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(arcs_sources_and_drains_count_among_the_planks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
