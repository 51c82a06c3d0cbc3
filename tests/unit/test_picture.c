/* Balls, links and the parts of machines, held to their geometry in every kind of glyph. */
#include "base/random.h"
#include "render/world/comparison.h"
#include "render/world/pen.h"
#include "render/world/picture.h"
#include "support/panes.h"
#include "support/worlds.h"

enum { COLUMNS = 64, ROWS = 18 };

/* The usual room of 16 by 9 m, at four columns and two rows to the metre. */
static const Camera CAMERA = {
    .view = {{0, 0}, {16, 9}}, .frame = {0, 0, COLUMNS, ROWS}, .scale = {4, 2}};

static Pane picture_of(const char *scene, Glyphs glyphs)
{
    Pane pane = pane_new(COLUMNS, ROWS, glyphs);
    World world = world_from(scene);
    draw_world(&pane, &CAMERA, &world);
    world_free(&world);
    return pane;
}

/* m; round the middles of the cells of one layer that are not blank. */
static Box ink_bounds(const Pane *pane, Layer layer)
{
    Box bounds = BOX_EMPTY;
    for (int at = 0; at < COLUMNS * ROWS; at++) {
        const Cell *cell = &pane->canvas->cells[at];
        if (cell->glyph != ' ' && cell->layer == layer)
            bounds = box_include(bounds, camera_to_world(&CAMERA, at % COLUMNS, at / COLUMNS));
    }
    return bounds;
}

static World world_of(StageDef def)
{
    def.size = (Vec2){16, 9};
    Stage *stage = stage_new(&def);
    World world;
    require(stage && world_init(&world, stage, NULL, 0, INTEGRATOR_VERLET, 120), "out of memory");
    stage_release(stage);
    return world;
}

TEST(a_ball_of_any_size_is_on_its_plank_at_any_height)
{
    static const double RADII[] = {0.1, 0.25, 0.4, 0.5, 0.8, 1.2};
    for (int size = 0; size < COUNT_OF(RADII); size++) {
        for (int step = 0; step < 10; step++) {
            const double y = 2.02 + 0.05 * step;
            Pane pane = picture_of(formatted("plank x=1 y=%g length=14\nball x=8.1 y=%g radius=%g",
                                             y, y + RADII[size] + 1e-4, RADII[size]),
                                   GLYPHS_ASCII);
            const Box ball = ink_bounds(&pane, LAYER_BALL);
            const double plank = ink_bounds(&pane, LAYER_STAGE).low.y;
            assert_near(ball.low.y - plank, 0.5, 0);
            assert_int_equal(count_glyphs(&pane, "#="), 57);
            pane_free(&pane);
        }
    }
}

TEST(a_ball_keeps_its_shape_when_others_come)
{
    for (int size = 1; size <= 8; size++) {
        const char *ball = formatted("ball x=2 y=4 radius=%g\n", 0.15 * size);
        Pane alone = picture_of(ball, GLYPHS_ASCII);
        Pane crowded =
            picture_of(formatted("%sballs count=40 x=8 y=1 width=7 height=7", ball), GLYPHS_ASCII);
        for (int at = 0; at < 20 * ROWS; at++)
            assert_int_equal(pane_cell(&crowded, at % 20, at / 20)->glyph,
                             pane_cell(&alone, at % 20, at / 20)->glyph);
        pane_free(&alone);
        pane_free(&crowded);
    }
}

/* A parabola 8 m wide and 2 m deep is 4 (sqrt(2) + asinh(1)) = 9.182 m long. */
TEST(a_rod_is_straight_and_a_slack_rope_sags)
{
    for (Glyphs glyphs = GLYPHS_ASCII; glyphs <= GLYPHS_BLOCKS; glyphs++) {
        Pane rod = picture_of("ball x=12 y=6.25\nrod x=4 y=6.25", glyphs);
        Pane rope = picture_of("ball x=12 y=6.25\nrope x=4 y=6.25 length=9.182", glyphs);
        assert_near(ink_bounds(&rod, LAYER_BACK).low.y, 6.25, 0);
        assert_true(count_glyphs(&rod, NULL) >= 32);
        assert_near(ink_bounds(&rope, LAYER_BACK).low.y, 4.25, 0.25);
        pane_free(&rod);
        pane_free(&rope);
    }
}

TEST(a_spring_between_two_balls_is_a_coil)
{
    for (Glyphs glyphs = GLYPHS_ASCII; glyphs <= GLYPHS_BLOCKS; glyphs++) {
        Pane pane = picture_of("ball x=8.1 y=8 radius=0.5\nball x=8.1 y=1 radius=0.5\n"
                               "spring ball=1 ball2=2 stiffness=5",
                               glyphs);
        const Box coil = ink_bounds(&pane, LAYER_BACK);
        assert_near(box_size(coil).x, 0.6, 0.2);
        assert_near(box_size(coil).y, 5.5, 0.5);
        pane_free(&pane);
    }
}

TEST(a_cloth_is_a_net)
{
    Pane pane =
        picture_of("cloth x=4 y=3 width=6 height=4 columns=4 rows=3 radius=0.1", GLYPHS_ASCII);
    assert_int_equal(count_glyphs(&pane, "+"), 4 * 3 + 4);
    assert_int_equal(count_glyphs(&pane, "+-|"), count_glyphs(&pane, NULL));
    pane_free(&pane);
}

static void assert_arc_is_drawn(const Camera *camera, const Arc *arc, Glyphs glyphs)
{
    Pane pane = pane_new(COLUMNS, ROWS, glyphs);
    pen_arc(&(Pen){&pane, camera, {.stroke = STROKE_PLANK}}, arc);
    draw_added(&pane);
    for (int at = 0; at < COLUMNS * ROWS; at++) {
        const Vec2 point = camera_to_world(camera, at % COLUMNS, at / COLUMNS);
        const double rows_off =
            fabs(vec_distance(point, arc->centre) - arc->radius) * camera->scale.y;
        if (pane.canvas->cells[at].glyph != ' ')
            assert_near(rows_off, 0, 1.2);
        else
            require(rows_off > 0.02 || !arc_covers(arc, point) ||
                        vec_distance(point, vec_step(arc->centre, arc->from, arc->radius)) < 0.5 ||
                        vec_distance(point, vec_step(arc->centre, arc->to, arc->radius)) < 0.5,
                    "a gap at cell %d in glyphs %d", at, glyphs);
    }
    assert_true(count_glyphs(&pane, NULL) >= 3);
    pane_free(&pane);
}

TEST(an_arc_keeps_to_its_circle_however_close_the_camera)
{
    Random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        Fixture fixture = {0};
        fixture_bend(&fixture, (Vec2){8, 4.5}, random_between(&random, 1.5, 4),
                     random_between(&random, -PI, PI), random_between(&random, 1.5, 2 * PI));
        Camera camera = CAMERA;
        if (trial % 2) {
            camera.scale = vec_scale(CAMERA.scale, 1000);
            camera.view.low = vec_sub(fixture_point(&fixture, 0.4), (Vec2){0.008, 0.0045});
        }
        assert_arc_is_drawn(&camera, &fixture.arc, (Glyphs)(trial % 3));
    }
}

TEST(a_driven_plank_is_drawn_as_it_is_now_with_its_pivot)
{
    const Fixture plank = {.kind = FIXTURE_HINGED,
                           .origin = {5.1, 4.25},
                           .axis = {1, 0},
                           .length = 6,
                           .pivot = {0.5, PI / 2, .least = -INFINITY, .most = INFINITY}};
    World world = world_of((StageDef){.fixtures = &plank, .fixture_count = 1});
    run_for(&world, 1);
    for (Glyphs glyphs = GLYPHS_ASCII; glyphs <= GLYPHS_BLOCKS; glyphs++) {
        Pane pane = pane_new(COLUMNS, ROWS, glyphs);
        draw_world(&pane, &CAMERA, &world);
        assert_near(box_size(ink_bounds(&pane, LAYER_STAGE)).x, 0, 0.5);
        assert_near(box_size(ink_bounds(&pane, LAYER_STAGE)).y, 6, 0.5);
        const Cell *pivot = pane_cell(&pane, 32, 9);
        assert_true(glyphs == GLYPHS_BLOCKS ? pivot->solid : pivot->glyph == '@');
        pane_free(&pane);
    }
    world_free(&world);
}

/* A ball a second, each of which falls into the drain in under a second. */
static World world_with_traffic(void)
{
    const Source source = {
        .ball = {.centre.position = {8, 5}, .radius = 0.25, .mass = 1, .gravity_scale = 1},
        .every = 1};
    const Drain drain = {.box = {{6, 0}, {10, 2}}};
    return world_of((StageDef){.gravity = {0, -G},
                               .sources = &source,
                               .source_count = 1,
                               .drains = &drain,
                               .drain_count = 1});
}

TEST(a_drain_shows_its_count_under_the_funnel_of_a_source)
{
    World world = world_with_traffic();
    run_for(&world, 12.9);
    for (Glyphs glyphs = GLYPHS_ASCII; glyphs <= GLYPHS_BLOCKS; glyphs++) {
        Pane pane = pane_new(COLUMNS, ROWS, glyphs);
        draw_world(&pane, &CAMERA, &world);
        assert_int_equal(pane_cell(&pane, 31, 16)->glyph, '1');
        assert_int_equal(pane_cell(&pane, 32, 16)->glyph, '2');
        const Box ink = ink_bounds(&pane, LAYER_BACK);
        assert_near(box_size(ink).x, 4, 0.25);
        assert_near(ink.high.y, 5.5, 0.3);
        pane_free(&pane);
    }
    world_free(&world);
}

/* Verlet leads. Euler's copy of one ball has risen, and Taylor's of another is gone. */
static Pane compared(const char *scene, int risen, int gone, int subject)
{
    World copies[INTEGRATOR_COUNT];
    const World *worlds[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        copies[id] = world_from(scene);
        worlds[id] = &copies[id];
    }
    if (risen != NO_BALL)
        copies[INTEGRATOR_EULER].balls[risen].centre.position.y = 6;
    if (gone != NO_BALL)
        world_remove_ball(&copies[INTEGRATOR_TAYLOR], gone);
    Pane pane = pane_new(COLUMNS, ROWS, GLYPHS_ASCII);
    comparison_balls(&pane, &CAMERA, worlds, INTEGRATOR_VERLET, subject);
    draw_added(&pane);
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        world_free(&copies[id]);
    return pane;
}

static void assert_balls_and_digits(Pane pane, int balls, int digits)
{
    assert_int_equal(count_glyphs(&pane, "("), balls);
    assert_int_equal(count_glyphs(&pane, "123456"), digits);
    pane_free(&pane);
}

#define THREE_BALLS "ball x=2 y=4\nball x=5 y=4\nball x=8 y=4\n"

TEST(copies_are_one_ball_until_they_part_or_one_is_gone)
{
    assert_balls_and_digits(compared(THREE_BALLS, NO_BALL, NO_BALL, 1), 3, 0);
    assert_balls_and_digits(compared(THREE_BALLS, 2, 0, 1), 1, 6 + 5);
}

TEST(among_many_balls_the_lead_stays_whole_and_only_strays_are_digits)
{
    const Pane pane = compared(THREE_BALLS "ball x=11 y=4", 3, 0, 1);
    assert_int_equal(pane_cell(&pane, 44, 6)->glyph, '1');
    assert_balls_and_digits(pane, 4, 1);
    static const char CHAIN[] = "chain x=2 y=4 x2=9 y2=4 count=5 radius=0.1";
    assert_balls_and_digits(compared(CHAIN, 3, NO_BALL, 1), 0, 0);
    assert_balls_and_digits(compared(CHAIN, 3, NO_BALL, 4), 0, 1);
}

TEST(a_peg_lights_up_as_a_ball_leaves_it)
{
    for (int leaves = 0; leaves < 2; leaves++) {
        Pane pane =
            picture_of(formatted("peg x=8.1 y=4.2 radius=0.2 color=blue\nball x=8.1 y=4.75 vy=%d",
                                 leaves ? 2 : -2),
                       GLYPHS_ASCII);
        assert_int_equal(color_nearest_ansi(pane_cell(&pane, 32, 9)->color),
                         leaves ? INK_YELLOW : INK_BLUE);
        pane_free(&pane);
    }
}

TEST(speed_runs_from_blue_to_red)
{
    assert_int_equal(rgb_channel(hue_at_speed(INK_BY_SPEED, 0), 2), 0xff);
    assert_int_equal(rgb_channel(hue_at_speed(INK_BY_SPEED, INFINITY), 0), 0xff);
    assert_int_equal(hue_at_speed(INK_GREEN, 1), INK_GREEN);
}

/* Wherever the camera looks, the cell at a ball's centre shows it, or at least its inside. */
TEST(everything_clips_at_any_zoom)
{
    World world = world_from("ball x=3 y=3 radius=1\nspring x=3 y=8 stiffness=9\n"
                             "rope x=1 y=8 length=9\nchain x=6 y=8 x2=9 y2=8 count=5\n"
                             "arc x=12 y=5 radius=2\nplank x=6 y=4 length=3 pivot=0.5 spin=1\n"
                             "source x=14 y=8\ndrain x=8 y=0 width=4 height=1\npeg x=5 y=1");
    const Camera whole = camera_fit(camera_view_of(&world), COLUMNS, ROWS, 2);
    for (int view = 0; view < 3 * 11 * world.ball_count; view++) {
        Pane pane = pane_new(COLUMNS, ROWS, (Glyphs)(view % 3));
        const Vec2 centre = world.balls[view / 33].centre.position;
        const Camera camera = camera_zoom(&whole, 1 << view % 11, centre, false);
        const Vec2 place = camera_to_screen(&camera, centre);
        draw_world(&pane, &camera, &world);
        const Cell *cell = pane_cell(&pane, cell_index(place.x), cell_index(place.y));
        require(cell->layer == LAYER_BALL || view % 11 == 0, "no ball in view %d", view);
        pane_free(&pane);
    }
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_of_any_size_is_on_its_plank_at_any_height),
        cmocka_unit_test(a_ball_keeps_its_shape_when_others_come),
        cmocka_unit_test(a_rod_is_straight_and_a_slack_rope_sags),
        cmocka_unit_test(a_spring_between_two_balls_is_a_coil),
        cmocka_unit_test(a_cloth_is_a_net),
        cmocka_unit_test(an_arc_keeps_to_its_circle_however_close_the_camera),
        cmocka_unit_test(a_driven_plank_is_drawn_as_it_is_now_with_its_pivot),
        cmocka_unit_test(a_drain_shows_its_count_under_the_funnel_of_a_source),
        cmocka_unit_test(copies_are_one_ball_until_they_part_or_one_is_gone),
        cmocka_unit_test(among_many_balls_the_lead_stays_whole_and_only_strays_are_digits),
        cmocka_unit_test(a_peg_lights_up_as_a_ball_leaves_it),
        cmocka_unit_test(speed_runs_from_blue_to_red),
        cmocka_unit_test(everything_clips_at_any_zoom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
