/* Expected pictures. Each small one follows from the rules in render/backend. */
#include "base/figure.h"
#include "base/random.h"
#include "render/camera.h"
#include "support/apps.h"
#include "support/panes.h"

static void assert_line(Vec2 from, Vec2 to, Glyphs glyphs, const char *expected)
{
    Pane pane = pane_new(8, 2, glyphs);
    draw_shape(&pane, (Shape){SHAPE_LINE, .line = {from, to}});
    assert_picture(&pane, expected);
}

TEST(glyphs_follow_the_slope)
{
    assert_line((Vec2){0, 0}, (Vec2){8, 2}, GLYPHS_ASCII, "`-._\n    `-._\n");
    assert_line((Vec2){0, 2}, (Vec2){8, 0}, GLYPHS_ASCII, "    _.-'\n_.-'\n");
    assert_line((Vec2){0, 0}, (Vec2){2, 2}, GLYPHS_ASCII, "\\\n \\\n");
    assert_line((Vec2){1.5, -1e12}, (Vec2){1.5, 1e12}, GLYPHS_ASCII, " |\n |\n");
    assert_line((Vec2){0, 0.7}, (Vec2){2.5, 0.7}, GLYPHS_ASCII, "___\n\n");
    assert_line((Vec2){-5, 1}, (Vec2){-1, 1}, GLYPHS_ASCII, "\n\n");
    assert_line((Vec2){0, 0}, (Vec2){1.99, 0.99}, GLYPHS_BRAILLE, "\u2811\u2884\n\n");
}

TEST(a_line_has_no_gaps_at_any_slope)
{
    Random random = {1};
    for (int line = 0; line < 2000; line++) {
        Pane pane = pane_new(41, 41, GLYPHS_ASCII);
        const Vec2 from = {random_between(&random, 20, 21), random_between(&random, 20, 21)};
        const Vec2 span =
            vec_polar(18, line < 8 ? line * PI / 4 : random_between(&random, 0, 2 * PI));
        draw_shape(&pane, (Shape){SHAPE_LINE, .line = {from, vec_add(from, span)}});
        int ends = 0;
        for (int at = 0; at < 41 * 41; at++) {
            int around = 0;
            for (int near = 0; near < 9; near++) {
                const Cell *cell = pane_cell(&pane, at % 41 + near % 3 - 1, at / 41 + near / 3 - 1);
                around += cell && cell->glyph != ' ';
            }
            ends += pane.canvas->cells[at].glyph != ' ' && around != 3;
        }
        assert_int_equal(ends, 2);
        pane_free(&pane);
    }
}

TEST(a_plank_is_heavy_and_in_a_large_pane_two_cells_thick)
{
    static const char *const PICTURES[] = {"###==__\n     #####==__\n            ##\n",
                                           "###==__\n\"\"\"#######==__\n       \"\"\"####\n"};
    for (int thick = 0; thick < 2; thick++) {
        Pane pane = pane_new(14, 3, GLYPHS_ASCII);
        const Style plank = {.ink.layer = LAYER_STAGE, STROKE_PLANK, .width = (float)thick};
        draw_shape(&pane, (Shape){SHAPE_LINE, plank, .line = {{0, 0}, {14, 2}}});
        assert_picture(&pane, PICTURES[thick]);
    }
}

TEST(a_ball_is_filled_and_shaded_and_shows_its_spin)
{
    static const char *const PICTURES[] = {".d@@b.\n@@@@:8\n'Y88P'\n", ".d::b.\n@@@@@8\n'Y88P'\n",
                                           ".d@@b.\n@:@@@8\n'Y88P'\n", ".d@@b.\n@@@@@8\n'Y::P'\n"};
    for (int quarter = 0; quarter < 4; quarter++) {
        Pane pane = pane_new(6, 3, GLYPHS_ASCII);
        draw_disc(&pane, (Disc){DISC_BALL, {3, 1.5}, {3, 1.5}, quarter * PI / 2}, INK_DEFAULT);
        assert_picture(&pane, PICTURES[quarter]);
    }
}

TEST(a_large_ball_fills_a_circle_of_the_right_size)
{
    Pane pane = pane_new(44, 22, GLYPHS_ASCII);
    draw_disc(&pane, (Disc){DISC_BALL, {22, 11}, {19.6, 9.8}, 0}, INK_DEFAULT);
    for (int row = 0; row < 22; row++) {
        for (int column = 0; column < 44; column++) {
            const double outside = hypot((column + 0.5 - 22) / 2, row + 0.5 - 11) - 9.8;
            if (fabs(outside) > 0.5)
                assert_int_equal(pane_cell(&pane, column, row)->glyph == ' ', outside > 0);
        }
    }
    pane_free(&pane);
}

static Shape last_of(Player *player, ShapeKind kind, int *count)
{
    Canvas canvas = player_canvas(player);
    Shape last = {0};
    *count = 0;
    for (int i = 0; i < canvas.shapes.count; i++) {
        if (canvas.shapes.items[i].kind == kind && ++*count)
            last = canvas.shapes.items[i];
    }
    canvas_free(&canvas);
    return last;
}

/* It falls 4.905 m in a second, and so meets the floor at x = 6. */
TEST(an_impact_flashes_where_it_was_and_a_ball_at_rest_has_no_wake)
{
    Player *player = player_open(
        "world bounce=0.3 friction=0\nball x=4 y=5.405 vx=2 radius=0.5 drag=0", USUAL_CONFIG);
    const Camera camera = player_camera(player);
    int count = 0;
    player_wait(player, 0.9);
    last_of(player, SHAPE_FLASH, &count);
    assert_int_equal(count, 0);
    last_of(player, SHAPE_WAKE, &count);
    assert_in_range(count, 0.4 * SAMPLES_PER_SECOND, 0.65 * SAMPLES_PER_SECOND);
    player_wait(player, 0.22);
    const Disc flash = last_of(player, SHAPE_FLASH, &count).disc;
    assert_int_equal(count, 1);
    assert_near(vec_distance(flash.centre, camera_to_screen(&camera, (Vec2){6, 0})), 0, 0.3);
    assert_near(flash.angle, PI / 2, 0.01);
    assert_contains(player_screen(player), "+");
    player_wait(player, 0.25);
    last_of(player, SHAPE_FLASH, &count);
    assert_int_equal(count, 0);
    player_close(player);
    player = player_open("ball x=4 y=0.25", USUAL_CONFIG);
    player_wait(player, 1);
    assert_lacks(player_screen(player), ":");
    player_close(player);
}

TEST(the_hint_gives_way_to_the_drift)
{
    Player *player = player_open("planks", USUAL_CONFIG);
    player->app.viewer.hint_until = 2;
    player_wait(player, 1);
    assert_contains(player_screen(player), "s  space pause  i switch  click drop ball   ? help\n");
    player_wait(player, 1.5);
    assert_contains(player_screen(player), "s  drift");
    player_close(player);
}

TEST(a_count_moves_off_a_plank)
{
    Player *player =
        player_open("drain x=6 y=0 width=4 height=3\nplank x=4 y=1.5 length=8", USUAL_CONFIG);
    Canvas canvas = player_canvas(player);
    const Pane pane = {&canvas, {0, 0, canvas.columns, canvas.rows - 1}};
    assert_int_equal(count_glyphs(&pane, "0"), 1);
    for (const Cell *cell = canvas.cells; cell < canvas_cell(&canvas, 0, pane.rect.rows); cell++)
        assert_false(cell->glyph == '0' && cell[1].layer == LAYER_STAGE);
    canvas_free(&canvas);
    player_close(player);
}

TEST(grains_darken_a_cell_and_spare_the_planks)
{
    Pane pane = pane_new(3, 1, GLYPHS_ASCII);
    draw_shape(&pane,
               (Shape){SHAPE_LINE, {.ink.layer = LAYER_STAGE}, .line = {{2.5, 0}, {2.5, 1}}});
    for (int grain = 0; grain < 4; grain++)
        draw_disc(&pane, (Disc){DISC_GRAIN, {grain % 3 + 0.5, 0.5}, {0.5, 0.25}, 0}, INK_DEFAULT);
    assert_picture(&pane, "Oo|\n");
}

/* The plank is low in the first row, and so is drawn in the second. */
TEST(a_grain_under_a_plank_does_not_show_above_it)
{
    Pane pane = pane_new(2, 2, GLYPHS_ASCII);
    const Style plank = {.ink.layer = LAYER_STAGE, STROKE_PLANK};
    draw_shape(&pane, (Shape){SHAPE_LINE, plank, .line = {{0, 0.8}, {2, 0.8}}});
    draw_disc(&pane, (Disc){DISC_GRAIN, {0.5, 0.7}, {0.2, 0.1}, 0}, INK_DEFAULT);
    draw_disc(&pane, (Disc){DISC_GRAIN, {1.5, 0.95}, {0.2, 0.1}, 0}, INK_DEFAULT);
    assert_picture(&pane, ".\n##\n");
}

TEST(a_steep_plank_is_heavy_and_a_trail_shows_its_height_in_a_cell)
{
    Pane pane = pane_new(8, 2, GLYPHS_ASCII);
    const Style plank = {.ink.layer = LAYER_STAGE, STROKE_PLANK};
    draw_shape(&pane, (Shape){SHAPE_LINE, plank, .line = {{0.1, 0}, {1.9, 1.9}}});
    draw_shape(&pane, (Shape){SHAPE_LINE, {.stroke = STROKE_TRAIL}, .line = {{4, 0}, {8, 1}}});
    assert_picture(&pane, "#   '::.\n #\n");
}

TEST(the_camera_keeps_proportions_and_inverts)
{
    for (int size = 1; size < 300; size += 7) {
        const Camera camera = camera_fit((Box){{-3, 1}, {13, 10}}, size, 40, 2.2);
        assert_near(camera.scale.x / camera.scale.y, 2.2, 1e-12);
        assert_true(camera.frame.columns <= size && camera.frame.top + camera.frame.rows < 40);
        const Vec2 back = camera_to_screen(&camera, camera_to_world(&camera, 5, 6));
        assert_near(vec_distance(back, (Vec2){5.5, 6.5}), 0, 1e-9);
    }
}

TEST(figures_keep_their_width)
{
    assert_string_equal(figure_of(86.333, 7, 2).text, "  86.33");
    assert_string_equal(figure_of(-0.001, 7, 2).text, "   0.00");
    assert_string_equal(figure_of(123456.7, 7, 2).text, " 123457");
    assert_string_equal(figure_of(1.26e12, 7, 2).text, "1.3e+12");
    assert_string_equal(figure_of(-1.26e12, 7, 2).text, " -1e+12");
    assert_string_equal(figure_signed(340.2).text, "    +340");
    assert_string_equal(figure_signed(-0.01254).text, " -0.0125");
    assert_string_equal(figure_signed(1.42e-14).text, "+1.4e-14");
    assert_string_equal(figure_signed(0).text, "       0");
}

/* Two columns and one row to the metre. */
TEST(a_whole_screen)
{
    Player *player =
        player_open("world width=12 height=6\nball x=9.25 y=1 radius=1\nplank x=0 y=4 x2=4 y2=2\n"
                    "peg x=6.25 y=5.5\nspring x=9.25 y=5.5 stiffness=1 length=4.5",
                    USUAL_CONFIG);
    app_resize(&player->app, 26, 8);
    assert_string_equal(player_screen(player), "|            +     +     |\n"
                                               "|                 (=)    |\n"
                                               "|##=              (=)    |\n"
                                               "|   ###=          (=)    |\n"
                                               "|       ##        d@@b   |\n"
                                               "|                 Y@:P   |\n"
                                               "==========================\n"
                                               "verlet  E    9.81 J\n");
    player_close(player);
}

/* A disc of four dots' radius, with a hole on the right. */
TEST(a_ball_in_braille)
{
    Pane pane = pane_new(4, 2, GLYPHS_BRAILLE);
    draw_disc(&pane, (Disc){DISC_BALL, {2, 1}, {2, 1}, 0}, INK_DEFAULT);
    assert_picture(&pane, "\u28f4\u28ff\u287f\u28a6\n\u283b\u28ff\u28f7\u281e\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_follow_the_slope),
        cmocka_unit_test(a_line_has_no_gaps_at_any_slope),
        cmocka_unit_test(a_plank_is_heavy_and_in_a_large_pane_two_cells_thick),
        cmocka_unit_test(a_ball_is_filled_and_shaded_and_shows_its_spin),
        cmocka_unit_test(an_impact_flashes_where_it_was_and_a_ball_at_rest_has_no_wake),
        cmocka_unit_test(the_hint_gives_way_to_the_drift),
        cmocka_unit_test(a_count_moves_off_a_plank),
        cmocka_unit_test(a_large_ball_fills_a_circle_of_the_right_size),
        cmocka_unit_test(grains_darken_a_cell_and_spare_the_planks),
        cmocka_unit_test(a_grain_under_a_plank_does_not_show_above_it),
        cmocka_unit_test(a_steep_plank_is_heavy_and_a_trail_shows_its_height_in_a_cell),
        cmocka_unit_test(the_camera_keeps_proportions_and_inverts),
        cmocka_unit_test(figures_keep_their_width),
        cmocka_unit_test(a_whole_screen),
        cmocka_unit_test(a_ball_in_braille),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
