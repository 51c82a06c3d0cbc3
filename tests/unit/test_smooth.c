/* Pixels, SVG and video. */
#include <stdio.h>

#include "base/random.h"
#include "render/backend/font.h"
#include "render/backend/raster.h"
#include "render/backend/svg.h"
#include "render/backend/video.h"
#include "render/typeset.h"
#include "support/apps.h"
#include "support/files.h"
#include "support/panes.h"
#include "ui/view/screen.h"

enum { COLUMNS = 40, ROWS = 12, CELLS = COLUMNS * ROWS };
enum { WIDTH = 8 * COLUMNS, HEIGHT = 16 * ROWS, PIXELS = WIDTH * HEIGHT };

static const Rect WHOLE = {0, 0, WIDTH, HEIGHT};
static const Surround CLEAR = {8, 16, 0x000000, true};

static const char MACHINE[] = "world view=trails,readout\nball x=3 y=3 radius=1 vx=4\n"
                              "spring x=3 y=8 stiffness=9\nrope x=1 y=8 length=9\n"
                              "arc x=12 y=5 radius=2\nplank x=6 y=4 length=3 pivot=0.5 spin=1\n"
                              "source x=14 y=8\ndrain x=8 y=0 width=4 height=1\npeg x=5 y=1";

/* The caller frees them. */
static Pixel *render(const Canvas *canvas, Rect area, uint64_t stamps[CELLS])
{
    Painting painting = {0};
    Pixel *pixels = array_new(area.columns * area.rows, sizeof *pixels);
    require(pixels && painting_of(&painting, canvas, CLEAR), "out of memory");
    painting_render(&painting, area, pixels);
    if (stamps)
        painting_stamp(&painting, COLUMNS, ROWS, stamps);
    painting_free(&painting);
    return pixels;
}

/* In pixels. It frees the pane. */
static double painted_area(Pane *pane)
{
    Pixel *pixels = render(pane->canvas, WHOLE, NULL);
    double area = 0;
    for (int at = 0; at < PIXELS; at++)
        area += (pixels[at] >> 24) / 255.0;
    free(pixels);
    pane_free(pane);
    return area;
}

static double area_of(Shape shape)
{
    Pane pane = pane_new(COLUMNS, ROWS, GLYPHS_PIXELS);
    pane_add(&pane, shape);
    return painted_area(&pane);
}

TEST(shapes_cover_their_areas)
{
    Random random = {1};
    for (int trial = 0; trial < 30; trial++) {
        const Vec2 at = {random_between(&random, 19, 21), random_between(&random, 5.5, 6.5)};
        const double rows = random_between(&random, 0.5, 5);
        const Vec2 radius = {2 * rows, rows};
        const Vec2 end = ellipse_point(at, radius, trial * PI / 6);
        const Vec2 corner = ellipse_point(at, radius, (trial + 3) * PI / 6);
        const double size = 16 * rows;
        assert_near(area_of((Shape){SHAPE_DISC, .disc = {DISC_PEG, at, radius, 0}}),
                    PI * size * size, 0.02 * size);
        assert_near(area_of((Shape){SHAPE_QUAD, .quad = {{at, end, corner, at}}}), size * size / 2,
                    0.07 * size);
        const Style plank = {.stroke = STROKE_PLANK}; /* the thinnest is a quarter of a row */
        assert_near(area_of((Shape){SHAPE_LINE, plank, .line = {at, end}}), 4 * size + 4 * PI,
                    0.04 * size);
    }
}

TEST(words_and_the_edge_of_a_pane_cut_a_shape_off)
{
    Pane pane = pane_new(COLUMNS, ROWS, GLYPHS_PIXELS);
    const Pane part = pane_part(&pane, (Rect){3, 2, 10, 5});
    pane_add(&part, (Shape){SHAPE_DISC, .disc = {DISC_PEG, {0, 0}, {2e9, 1e9}, 0}});
    pane_text(&part, 1, 1, "a b", PLAIN_INK);
    assert_near(painted_area(&pane), (10 * 5 - 3) * 8 * 16, 0);
}

static Player *open_machine(void)
{
    Player *player = player_open(MACHINE, USUAL_CONFIG);
    app_resize(&player->app, COLUMNS, ROWS);
    player_wait(player, 1);
    return player;
}

static Canvas export(Player *player)
{
    Canvas canvas = player_canvas(player);
    assert_true(screen_draw_for_export(&player->app, &canvas));
    return canvas;
}

TEST(a_part_is_the_same_as_that_part_of_the_whole)
{
    Player *player = open_machine();
    Canvas canvas = export(player);
    Pixel *whole = render(&canvas, WHOLE, NULL);
    for (int trial = 0; trial < 40; trial++) {
        const Rect area = {7 * trial, 37 * trial % (HEIGHT - 30), 1 + trial, 30};
        Pixel *part = render(&canvas, area, NULL);
        for (int y = 0; y < area.rows; y++)
            assert_memory_equal(&part[y * area.columns], &whole[(area.top + y) * WIDTH + area.left],
                                (size_t)area.columns * sizeof *part);
        free(part);
    }
    free(whole);
    canvas_free(&canvas);
    player_close(player);
}

TEST(a_cell_keeps_its_pixels_while_it_keeps_its_stamp_and_most_do)
{
    Player *player = open_machine();
    uint64_t stamps[2][CELLS] = {{0}};
    Pixel *before = array_new(PIXELS, sizeof *before);
    require(before, "out of memory");
    for (int frame = 0; frame < 30; frame++) {
        player_wait(player, 1.0 / 32);
        Canvas canvas = export(player);
        Pixel *now = render(&canvas, WHOLE, stamps[frame % 2]);
        int changed = 0;
        for (int at = 0; at < PIXELS; at++) {
            const int cell = at / WIDTH / 16 * COLUMNS + at % WIDTH / 8;
            changed += stamps[0][cell] != stamps[1][cell];
            assert_true(stamps[0][cell] != stamps[1][cell] || now[at] == before[at]);
        }
        assert_true(changed > 0 && (frame == 0 || changed < PIXELS / 4));
        free(before);
        before = now;
        canvas_free(&canvas);
    }
    free(before);
    player_close(player);
}

static void write_to_file(Slice bytes)
{
    FILE *file = fopen("out", "ab");
    require(file && fwrite(bytes.bytes, 1, (size_t)bytes.length, file) == (size_t)bytes.length &&
                fclose(file) == 0,
            "cannot write");
}

static int count_in(const char *text, const char *word)
{
    int count = 0;
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
        count++;
    return count;
}

TEST(an_svg_has_a_circle_for_each_ball_and_its_words_stay_text)
{
    Pane pane = pane_new(COLUMNS, ROWS, GLYPHS_PIXELS);
    const Style ball = {.ink = {color_of_rgb(0xff8800), .layer = LAYER_BALL}};
    pane_add(&pane, (Shape){SHAPE_DISC, ball, .disc = {DISC_BALL, {10, 5}, {3, 1.5}, 0}});
    pane_add(&pane, (Shape){SHAPE_DISC, .disc = {DISC_PEG, {20, 5}, {3, 1.5}, 0}});
    pane_text(&pane, 2, 0, "a <b> &  \u00e9", PLAIN_INK);
    svg_write(pane.canvas, slice_of("</title>\x1b\xef\xbf\xbf"), write_to_file);
    Text svg = read_file("out");
    assert_int_equal(count_in(text_string(&svg), "<circle"), 1);
    assert_contains(text_string(&svg), "<circle cx=\"80.00\" cy=\"80.00\" r=\"24\"");
    assert_contains(text_string(&svg), "fill=\"#ff8800\"");
    assert_contains(text_string(&svg), ">a &#60;b&#62; &#38;</text>");
    assert_contains(text_string(&svg), ">&#233;</text>");
    assert_contains(text_string(&svg), "<title>&#60;/title&#62;?\?</title>");
    assert_int_equal(count_in(text_string(&svg), "<svg"), count_in(text_string(&svg), "</svg>"));
    text_free(&svg);
    pane_free(&pane);
}

TEST(a_video_frame_has_the_balls_colour_and_the_words)
{
    static const char HEADER[] = "P6\n320 192\n255\n";
    Pane pane = pane_new(COLUMNS, ROWS, GLYPHS_PIXELS);
    const Style ball = {.ink = {color_of_rgb(0xff8800), .layer = LAYER_BALL}};
    pane_add(&pane, (Shape){SHAPE_DISC, ball, .disc = {DISC_BALL, {10, 5}, {3, 1.5}, 0}});
    pane_text(&pane, 0, 0, "L", PLAIN_INK);
    assert_true(video_write(pane.canvas, write_to_file));
    Text frame = read_file("out");
    assert_int_equal(frame.length, strlen(HEADER) + 3 * (size_t)PIXELS);
    assert_memory_equal(frame.bytes, HEADER, strlen(HEADER));
    const unsigned char *bytes = (const unsigned char *)frame.bytes + strlen(HEADER);
    assert_memory_equal(&bytes[3 * (80 * WIDTH + 80)], "\xff\x88\x00", 3);
    assert_true(bytes[3 * (6 * WIDTH + 1)] > 200 && bytes[3 * (11 * WIDTH + 5)] > 200);
    assert_true(bytes[3 * (6 * WIDTH + 5)] < 30);
    text_free(&frame);
    pane_free(&pane);
}

TEST(every_letter_has_lines_of_its_own_inside_its_cell)
{
    Line letters['~' + 2][MOST_LINES_IN_A_LETTER] = {0};
    assert_int_equal(font_lines(' ', letters[' ']), 0);
    for (Rune glyph = '!'; glyph <= '~' + 1; glyph++) {
        const int count = font_lines(glyph, letters[glyph]);
        assert_in_range(count, 1, MOST_LINES_IN_A_LETTER);
        for (const Line *line = letters[glyph]; line < letters[glyph] + count; line++) {
            const Box box = box_include((Box){line->from, line->from}, line->to);
            assert_true(box_contains(&(Box){{1, 1}, {FONT_WIDTH - 1, FONT_HEIGHT - 1}}, &box));
        }
        for (Rune other = ' '; other < glyph; other++)
            assert_memory_not_equal(letters[glyph], letters[other], sizeof letters[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_their_areas),
        cmocka_unit_test(words_and_the_edge_of_a_pane_cut_a_shape_off),
        cmocka_unit_test(a_part_is_the_same_as_that_part_of_the_whole),
        cmocka_unit_test(a_cell_keeps_its_pixels_while_it_keeps_its_stamp_and_most_do),
        scratch_test(an_svg_has_a_circle_for_each_ball_and_its_words_stay_text),
        scratch_test(a_video_frame_has_the_balls_colour_and_the_words),
        cmocka_unit_test(every_letter_has_lines_of_its_own_inside_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
