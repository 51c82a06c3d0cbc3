/* Solid colour: from shapes to block characters, and from those to a terminal. */
#include <vterm.h>

#include "base/random.h"
#include "render/typeset.h"
#include "support/panes.h"
#include "support/worlds.h"
#include "term/encoder.h"

static void draw_box(const Pane *pane, Vec2 low, Vec2 high, Color color)
{
    draw_shape(pane, (Shape){SHAPE_QUAD,
                             {.ink = {color, .layer = LAYER_BALL}},
                             .quad = quad_of_box((Box){low, high})});
}

/* The share of its cell that a glyph inks, from the Unicode chart. */
static double cover_of(Rune glyph)
{
    static const int EIGHTHS[] = {4, 1, 2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1,
                                  4, 0, 0, 0, 1, 1, 2, 2, 2, 6, 4, 6, 6, 2, 4, 6};
    return glyph == ' ' ? 0 : EIGHTHS[glyph - 0x2580] / 8.0;
}

/* Cells that show anything but the background. */
static double painted_area(const Pane *pane, int colors)
{
    double area = 0;
    for (int at = 0; at < pane->rect.columns * pane->rect.rows; at++) {
        const Look look = palette_look(&pane->canvas->cells[at], colors, THEME_DARK);
        if (look.background != TERMINAL_FOREGROUND)
            area += 1;
        else
            area += look.weight == WEIGHT_REVERSE ? 1 - cover_of(look.glyph) : cover_of(look.glyph);
    }
    return area;
}

TEST(an_edge_is_exact_to_an_eighth_unless_it_would_leave_a_hairline)
{
    for (int eighths = 1; eighths <= 8; eighths++) {
        const double part = eighths / 8.0;
        const Box boxes[] = {{{0, 0}, {1, part}},
                             {{0, 0}, {part, 1}},
                             {{0, 1 - part}, {1, 1}},
                             {{1 - part, 0}, {1, 1}}};
        for (int side = 0; side < COUNT_OF(boxes); side++) {
            Pane pane = pane_new(1, 1, GLYPHS_BLOCKS);
            draw_box(&pane, boxes[side].low, boxes[side].high, INK_RED);
            const double error = side == 0 && (eighths == 2 || eighths == 3) ? 1.0 / 8 : 0;
            assert_near(painted_area(&pane, 256), part, error);
            assert_near(painted_area(&pane, 0), part, error);
            pane_free(&pane);
        }
    }
}

TEST(no_plank_has_a_lower_block_in_reverse)
{
    Pane pane = pane_new(60, 8, GLYPHS_BLOCKS);
    draw_shape(&pane, (Shape){SHAPE_LINE, {.stroke = STROKE_PLANK}, .line = {{0, 1}, {60, 5}}});
    for (int at = 0; at < 60 * 8; at++) {
        const Look look = palette_look(&pane.canvas->cells[at], 256, THEME_DARK);
        assert_false(look.weight == WEIGHT_REVERSE && look.glyph > 0x2580 && look.glyph < 0x2588);
    }
    assert_near(painted_area(&pane, 256), 60 * 0.6, 60.0 / 8);
    pane_free(&pane);
}

TEST(a_marble_has_its_corners_cut_wherever_it_is)
{
    for (int step = 0; step < 9; step++) {
        Pane pane = pane_new(4, 3, GLYPHS_BLOCKS);
        draw_disc(&pane, (Disc){DISC_BALL, {1.6 + 0.1 * step, 1.5}, {1.35, 0.675}, 0}, INK_RED);
        assert_picture(&pane, " \u2582\u2582\n\u2590\u2588\u2588\u258c\n \u2594\u2594\n");
    }
}

/* WCAG's relative luminance. */
static double luminance_of(uint32_t rgb)
{
    static const double WEIGHTS[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int channel = 0; channel < 3; channel++)
        sum += WEIGHTS[channel] * pow((rgb_channel(rgb, channel) / 255.0 + 0.055) / 1.055, 2.4);
    return sum;
}

TEST(strokes_have_contrast_enough_on_black_and_on_white)
{
    const uint32_t unknown = 0x505050;
    for (Color ink = INK_BLACK; ink <= INK_DEFAULT; ink++) {
        for (Tone tone = TONE_VIVID; tone <= TONE_QUIET; tone++) {
            const Color color = color_toned(ink, tone);
            const double on_black =
                lesser(luminance_of(color_on(color, 0)), luminance_of(color_on(color, unknown)));
            const double on_white = greater(luminance_of(color_on(color, 0xffffff)),
                                            luminance_of(color_on(color, unknown)));
            require((on_black + 0.05) / 0.05 > 2.8 && 1.05 / (on_white + 0.05) > 2.8,
                    "ink %u in tone %d", ink, tone);
        }
    }
}

/* There are more of these than it has room for, and many differ in one colour or one coat only. */
TEST(a_remembered_fit_is_the_one_that_would_be_found)
{
    Fitter fitter = {0};
    Random random = {1};
    for (int trial = 0; trial < 30000; trial++) {
        Tile tile = {0};
        for (int coat = 0; coat < TILE_COATS; coat++) {
            tile_paint(&tile, FULL_MASK << random_bits(&random) % 64,
                       (Color)(random_bits(&random) % INK_DEFAULT));
            const Block got = fitter_fit(&fitter, &tile);
            const Block want = tile_fit(&tile);
            assert_true(got.glyph == want.glyph && got.color == want.color &&
                        got.paper == want.paper);
        }
    }
    fitter_free(&fitter);
}

TEST(a_ball_covers_its_area)
{
    Random random = {1};
    for (int trial = 0; trial < 200; trial++) {
        Pane pane = pane_new(44, 22, GLYPHS_BLOCKS);
        const double rows = random_between(&random, 1.5, 10);
        const Vec2 centre = {random_between(&random, 21, 23), random_between(&random, 10.5, 11.5)};
        draw_disc(&pane, (Disc){DISC_BALL, centre, {2 * rows, rows}, trial}, INK_RED);
        assert_near(painted_area(&pane, 256), 2 * PI * rows * rows, 0.7 * rows);
        pane_free(&pane);
    }
}

TEST(a_ball_too_small_for_a_sample_still_shows)
{
    Pane pane = pane_new(2, 1, GLYPHS_BLOCKS);
    draw_disc(&pane, (Disc){DISC_GRAIN, {1.2, 0.7}, {0.002, 0.001}, 0}, INK_RED);
    assert_picture(&pane, " \u2596\n");
}

TEST(the_spot_turns_with_the_ball_and_is_a_hole_without_colours)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        Pane pane = pane_new(33, 17, GLYPHS_BLOCKS);
        const Vec2 turn = vec_polar(1, quarter * PI / 2);
        draw_disc(&pane, (Disc){DISC_BALL, {16.5, 8.5}, {16, 8}, quarter * PI / 2}, INK_BLUE);
        const Cell *spot =
            pane_cell(&pane, 16 + (int)lround(7 * turn.x), 8 - (int)lround(4 * turn.y));
        const Cell *plain = pane_cell(&pane, 16, 8);
        assert_int_not_equal(palette_look(spot, 256, THEME_DARK).foreground,
                             palette_look(plain, 256, THEME_DARK).foreground);
        for (int colors = 0; colors <= 8; colors += 8)
            assert_near(painted_area(&pane, 256) - painted_area(&pane, colors),
                        PI * 128 * 0.26 * 0.26, 3);
        pane_free(&pane);
    }
}

TEST(a_plank_is_unbroken_at_any_slope)
{
    Random random = {2};
    for (int trial = 0; trial < 500; trial++) {
        Pane pane = pane_new(41, 41, GLYPHS_BLOCKS);
        const Vec2 from = {random_between(&random, 20, 21), random_between(&random, 20, 21)};
        const Vec2 span = vec_polar(18, trial < 8 ? trial * PI / 4 : random_between(&random, 0, 7));
        const Vec2 raised = {from.x, from.y - 0.3};
        draw_shape(
            &pane,
            (Shape){SHAPE_LINE, {.stroke = STROKE_PLANK}, .line = {raised, vec_add(raised, span)}});
        for (int step = 1; step < 50; step++) {
            const Vec2 point = vec_step(from, span, step / 50.0);
            const Vec2 within = {point.x - floor(point.x), point.y - floor(point.y)};
            if (vec_distance(within, (Vec2){0.5, 0.5}) < 0.35)
                assert_int_not_equal(pane_cell(&pane, (int)point.x, (int)point.y)->glyph, ' ');
        }
        pane_free(&pane);
    }
}

TEST(plain_text_merges_the_colours)
{
    Pane pane = pane_new(3, 1, GLYPHS_BLOCKS);
    draw_box(&pane, (Vec2){0, 0}, (Vec2){3, 0.5}, INK_RED);
    draw_box(&pane, (Vec2){1, 0.5}, (Vec2){2, 1}, INK_BLUE);
    assert_int_not_equal(pane_cell(&pane, 1, 0)->paper, INK_NONE);
    assert_picture(&pane, "\u2580\u2588\u2580\n");
}

/* The indices are those of xterm's table. */
TEST(a_colour_is_the_nearest_that_the_terminal_has)
{
    assert_int_equal(palette_shade(color_of_rgb(0xff8800), 256, THEME_DARK).index, 208);
    assert_int_equal(palette_shade(color_of_rgb(0x5f87af), 256, THEME_LIGHT).index, 67);
    assert_int_equal(palette_shade(color_of_rgb(0x808080), 256, THEME_DARK).index, 244);
    assert_int_equal(palette_shade(color_of_rgb(0xe02040), 8, THEME_DARK).index, INK_RED);
    assert_int_equal(palette_shade(color_of_rgb(0xe02040), 0, THEME_DARK).index,
                     TERMINAL_FOREGROUND);
}

/* 0 to 255, of a mid grey in this tone, by xterm's table. */
static int grey_level(Tone tone, Theme theme)
{
    const int index = palette_shade(color_toned(color_of_rgb(0x808080), tone), 256, theme).index;
    return index >= 232 ? 8 + 10 * (index - 232) : 55 + 40 * ((index - 16) % 6);
}

TEST(fading_goes_towards_the_background)
{
    for (Tone tone = TONE_FAINT; tone < TONE_FAINTEST; tone++) {
        assert_true(grey_level(tone + 1, THEME_DARK) < grey_level(tone, THEME_DARK));
        assert_true(grey_level(tone + 1, THEME_LIGHT) > grey_level(tone, THEME_LIGHT));
    }
}

static int index_of(VTermColor color)
{
    return VTERM_COLOR_IS_INDEXED(&color) ? color.indexed.idx : TERMINAL_FOREGROUND;
}

static void assert_shows(const VTermScreen *screen, const Canvas *canvas)
{
    for (int at = 0; at < canvas->columns * canvas->rows; at++) {
        const Look look = palette_look(&canvas->cells[at], 256, THEME_DARK);
        VTermScreenCell shown;
        vterm_screen_get_cell(screen, (VTermPos){at / canvas->columns, at % canvas->columns},
                              &shown);
        if (look.glyph == WIDE_TAIL)
            continue;
        assert_int_equal(shown.chars[0] ? shown.chars[0] : ' ', look.glyph);
        assert_int_equal(shown.attrs.reverse, look.weight == WEIGHT_REVERSE);
        assert_int_equal(index_of(shown.bg), look.background);
        if (look.glyph != ' ' || look.weight == WEIGHT_REVERSE)
            assert_int_equal(index_of(shown.fg), look.foreground);
    }
}

TEST(a_terminal_ends_up_showing_each_encoded_frame)
{
    enum { COLUMNS = 50, ROWS = 15 };
    VTerm *terminal = vterm_new(ROWS, COLUMNS);
    Encoder encoder = {0};
    require(terminal && encoder_reset(&encoder, COLUMNS, ROWS), "out of memory");
    vterm_set_utf8(terminal, 1);
    VTermScreen *screen = vterm_obtain_screen(terminal);
    vterm_screen_reset(screen, 1);
    Pane pane = pane_new(COLUMNS, ROWS, GLYPHS_BLOCKS);
    World world = world_from("balls count=30 radius=0.6\nspring x=8 y=9 stiffness=1");
    const Camera camera = camera_fit(camera_view_of(&world), COLUMNS, ROWS, 2);
    for (int frame = 0; frame < 60; frame++) {
        run_for(&world, 1.0 / 30);
        draw_world(&pane, &camera, &world);
        pane_text(&pane, COLUMNS - 4 - frame % 3, ROWS - 1, "edge",
                  frame % 2 ? ALERT_INK : BOLD_INK);
        const char *bytes = encoder_frame(&encoder, pane.canvas, THEME_DARK);
        require(bytes, "out of memory");
        vterm_input_write(terminal, bytes, strlen(bytes));
        assert_shows(screen, pane.canvas);
    }
    assert_string_equal(encoder_frame(&encoder, pane.canvas, THEME_DARK), "");
    world_free(&world);
    pane_free(&pane);
    encoder_free(&encoder);
    vterm_free(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_is_exact_to_an_eighth_unless_it_would_leave_a_hairline),
        cmocka_unit_test(no_plank_has_a_lower_block_in_reverse),
        cmocka_unit_test(a_marble_has_its_corners_cut_wherever_it_is),
        cmocka_unit_test(strokes_have_contrast_enough_on_black_and_on_white),
        cmocka_unit_test(a_remembered_fit_is_the_one_that_would_be_found),
        cmocka_unit_test(a_ball_covers_its_area),
        cmocka_unit_test(a_ball_too_small_for_a_sample_still_shows),
        cmocka_unit_test(the_spot_turns_with_the_ball_and_is_a_hole_without_colours),
        cmocka_unit_test(a_plank_is_unbroken_at_any_slope),
        cmocka_unit_test(plain_text_merges_the_colours),
        cmocka_unit_test(a_colour_is_the_nearest_that_the_terminal_has),
        cmocka_unit_test(fading_goes_towards_the_background),
        cmocka_unit_test(a_terminal_ends_up_showing_each_encoded_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
