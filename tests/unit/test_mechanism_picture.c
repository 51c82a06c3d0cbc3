/* Blocks, belts, pulleys, dampers, forces and sliding planks, as shapes and in cells. */
#include "render/world/scenery.h"
#include "support/panes.h"
#include "support/worlds.h"

enum { COLUMNS = 64, ROWS = 18 };

/* The usual room of 16 by 9 m, at four columns and two rows to the metre. */
static const Camera CAMERA = {
    .view = {{0, 0}, {16, 9}}, .frame = {0, 0, COLUMNS, ROWS}, .scale = {4, 2}};

/* In a room without walls or gravity. */
static Pane picture_at(const char *scene, double seconds, Glyphs glyphs)
{
    Pane pane = pane_new(COLUMNS, ROWS, glyphs);
    World world = world_from(formatted("world walls=no gravity=0\n%s", scene));
    run_for(&world, seconds);
    draw_world(&pane, &CAMERA, &world);
    world_free(&world);
    return pane;
}

static int count_shapes(const Pane *pane, ShapeKind kind)
{
    int count = 0;
    for (int i = 0; i < pane->canvas->shapes.count; i++)
        count += pane->canvas->shapes.items[i].kind == kind;
    return count;
}

static Shape first_shape(const Pane *pane, ShapeKind kind)
{
    require(count_shapes(pane, kind) > 0, "no shape of kind %d", kind);
    const Shape *shape = pane->canvas->shapes.items;
    while (shape->kind != kind)
        shape++;
    return *shape;
}

TEST(a_block_lies_flat_on_its_slope_and_level_in_the_air)
{
    for (int degrees = -40; degrees <= 40; degrees += 20) {
        const char *plank = formatted("plank x=4 y=4 length=6 angle=%d name=p\n", degrees);
        Pane on = picture_at(formatted("%sball on=p spins=no", plank), 0, GLYPHS_ASCII);
        Pane off = picture_at(formatted("%sball x=1 y=8 spins=no", plank), 0, GLYPHS_ASCII);
        assert_near(first_shape(&on, SHAPE_BLOCK).disc.angle, degrees * DEGREE, 0.01);
        assert_near(first_shape(&off, SHAPE_BLOCK).disc.angle, 0, 1e-12);
        assert_int_equal(count_glyphs(&on, degrees == 0 ? "[]" : degrees > 0 ? "\\" : "/"), 2);
        assert_int_equal(count_glyphs(&off, "[]"), 2);
        pane_free(&on);
        pane_free(&off);
    }
}

TEST(a_block_of_any_size_shows_in_any_glyphs)
{
    for (int trial = 0; trial < 30; trial++) {
        Pane pane = picture_at(formatted("ball x=8 y=4 spins=no radius=%g", 0.01 * pow(1.2, trial)),
                               0, (Glyphs)(trial % 3));
        assert_true(count_glyphs(&pane, NULL) > 0);
        pane_free(&pane);
    }
}

TEST(planks_in_a_large_picture_do_not_dwarf_a_stream_of_small_balls)
{
    double widths[2];
    for (int is_small = 0; is_small < 2; is_small++) {
        World world = world_from(
            formatted("plank x=2 y=4 length=9\nsource x=8 y=7 radius=%g", is_small ? 0.05 : 0.5));
        Pane pane = pane_new(200, 60, GLYPHS_ASCII);
        const Camera camera = camera_fit((Box){{0, 0}, {16, 9}}, 200, 60, 2);
        scenery_draw(&pane, &camera, &world);
        widths[is_small] = first_shape(&pane, SHAPE_LINE).style.width;
        pane_free(&pane);
        world_free(&world);
    }
    assert_true(widths[1] < 0.7 * widths[0]);
}

TEST(chevrons_run_with_a_belt)
{
    for (int speed = -2; speed <= 2; speed += 4) {
        const char *scene =
            formatted("plank x=2 y=4 length=12 belt=%d\nball x=1 y=8 vx=0.1", speed);
        Pane before = picture_at(scene, 0.25, GLYPHS_ASCII);
        Pane after = picture_at(scene, 0.5, GLYPHS_ASCII);
        assert_near(first_shape(&after, SHAPE_CHEVRON).disc.centre.x -
                        first_shape(&before, SHAPE_CHEVRON).disc.centre.x,
                    4 * 0.25 * speed, 1e-9);
        assert_int_equal(count_glyphs(&after, speed > 0 ? ">" : "<"), 8);
        pane_free(&before);
        pane_free(&after);
    }
}

#define ATWOOD "ball x=5 y=4 vy=%d\nball x=11 y=4\npulley ball=1 ball2=2 x=5 y=8 x2=11 y2=8"

TEST(a_pulley_has_two_wheels_and_sags_only_when_slack)
{
    Pane taut = picture_at(formatted(ATWOOD, 0), 1, GLYPHS_ASCII);
    Pane slack = picture_at(formatted(ATWOOD, 1), 1, GLYPHS_ASCII);
    assert_int_equal(count_glyphs(&taut, "+"), 2);
    assert_near(vec_length(first_shape(&taut, SHAPE_ROPE).rope.sag), 0, 1e-3);
    assert_true(vec_length(first_shape(&slack, SHAPE_ROPE).rope.sag) > 1);
    pane_free(&taut);
    pane_free(&slack);
}

TEST(a_damped_spring_has_a_dashpot_and_an_arrow_follows_a_force)
{
    static const char SCENE[] =
        "ball x=8 y=4 mass=1e6\nspring x=2 y=4 stiffness=1 damping=%d\nforce fx=1 frequency=1";
    Pane plain = picture_at(formatted(SCENE, 0), 0, GLYPHS_ASCII);
    Pane damped = picture_at(formatted(SCENE, 1), 1.0 / 3, GLYPHS_ASCII);
    assert_int_equal(count_shapes(&plain, SHAPE_QUAD), 0);
    assert_int_equal(count_shapes(&damped, SHAPE_QUAD), 1);
    const Line full = first_shape(&plain, SHAPE_ARROW).line;
    const Line later = first_shape(&damped, SHAPE_ARROW).line;
    assert_near((later.to.x - later.from.x) / (full.to.x - full.from.x), cos(2 * PI / 3), 1e-6);
    pane_free(&plain);
    pane_free(&damped);
}

TEST(a_slide_shows_its_track_from_stop_to_stop)
{
    Pane pane = picture_at("plank x=6 y=4 length=4 slide=90 mass=1 min-travel=-2.2 max-travel=3.2",
                           0, GLYPHS_ASCII);
    for (int row = 0; row < ROWS; row++)
        assert_int_equal(pane_cell(&pane, 32, row)->glyph != ' ', row >= 3 && row <= 14);
    pane_free(&pane);
}

TEST(a_jelly_is_a_mesh_without_coils_or_diagonals)
{
    Pane pane = picture_at(
        "cloth x=4 y=3 width=6 height=4 columns=4 rows=3 radius=0.1 stiffness=50", 0, GLYPHS_ASCII);
    assert_int_equal(count_shapes(&pane, SHAPE_COIL), 0);
    assert_int_equal(count_glyphs(&pane, "+-|"), count_glyphs(&pane, NULL));
    pane_free(&pane);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_lies_flat_on_its_slope_and_level_in_the_air),
        cmocka_unit_test(a_block_of_any_size_shows_in_any_glyphs),
        cmocka_unit_test(planks_in_a_large_picture_do_not_dwarf_a_stream_of_small_balls),
        cmocka_unit_test(chevrons_run_with_a_belt),
        cmocka_unit_test(a_pulley_has_two_wheels_and_sags_only_when_slack),
        cmocka_unit_test(a_damped_spring_has_a_dashpot_and_an_arrow_follows_a_force),
        cmocka_unit_test(a_slide_shows_its_track_from_stop_to_stop),
        cmocka_unit_test(a_jelly_is_a_mesh_without_coils_or_diagonals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
