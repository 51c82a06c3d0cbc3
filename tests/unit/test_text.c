/* Text fits, wraps, pages or drops out whole, and everything reads on any theme. */
#include <locale.h>

#include "support/apps.h"
#include "term/palette.h"

static void assert_shows(Canvas *canvas, const char *expected)
{
    Text text = {0};
    canvas_write(canvas, &text);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
    canvas_clear(canvas);
}

TEST(text_wraps_at_blanks_or_drops_out_whole)
{
    Canvas canvas = {0};
    require(canvas_resize(&canvas, 10, 2), "out of memory");
    const Pane pane = {.canvas = &canvas, .rect = {0, 0, 10, 2}};
    const int column = pane_text(&pane, 0, 0, "x 1.25 ", PLAIN_INK);
    pane_text(&pane, pane_text(&pane, column, 0, "3.75", PLAIN_INK), 0, "m", PLAIN_INK);
    assert_shows(&canvas, "x 1.25\n\n");
    pane_wrap(&pane, "rate is 1200 Hz", PLAIN_INK);
    assert_shows(&canvas, "rate is\n1200 Hz\n");
    pane_wrap(&pane, "unbreakable or 123456", PLAIN_INK);
    assert_shows(&canvas, "unbreakabl\ne or...\n");
    Flow flow = flow_new(&pane);
    flow_add(&flow, PLAIN_INK, "x 1.5");
    flow_add(&flow, PLAIN_INK, "too long a field");
    flow_add(&flow, PLAIN_INK, "y 2.5");
    assert_shows(&canvas, "  x 1.5\n  y 2.5\n");
    canvas_free(&canvas);
}

TEST(wide_characters_take_two_cells_and_combining_ones_none)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        skip();
    Canvas canvas = {0};
    require(canvas_resize(&canvas, 5, 2), "out of memory");
    const Pane pane = {.canvas = &canvas, .rect = {0, 0, 5, 2}};
    pane_wrap(&pane, "\u843d\u3061\u308be\u0323\u0302\u304b\u3099", PLAIN_INK);
    assert_shows(&canvas, "\u843d\u3061\n\u308be\u0323\u0302\u304b\u3099\n");
    assert_int_equal(pane_text(&pane, 0, 0, "\u843d\u3061!", PLAIN_INK), 5);
    pane_put(&pane, 1, 0, 'a', PLAIN_INK);
    pane_put(&pane, 2, 0, 'b', PLAIN_INK);
    assert_shows(&canvas, " ab !\n\n");
    canvas_free(&canvas);
}

/* Appends the screen's words, without the rules and bars around them. */
static void add_words(Text *words, const char *screen)
{
    for (; *screen; screen++) {
        const bool blank = strchr(" |\n", *screen) != NULL;
        if (!blank)
            text_append(words, (Slice){screen, 1});
        else if (words->length > 0 && words->bytes[words->length - 1] != ' ')
            text_add(words, " ");
    }
}

static void assert_help_is_whole(ModeId mode, int columns, int rows)
{
    Player *player = player_open("world walls=no\nball x=8 y=4", USUAL_CONFIG);
    app_resize(&player->app, columns, rows);
    Text words = {0};
    for (player_open_help(player, mode); player->app.viewer.help_page > 0;
         player_press(player, "?")) {
        assert_contains(player_screen(player), "q quit");
        add_words(&words, player_screen(player));
    }
    for (const Binding *binding = MODES[mode]->bindings; binding->label; binding++)
        assert_contains(text_string(&words), formatted("%s %s", binding->label, binding->help));
    text_free(&words);
    player_close(player);
}

TEST(the_help_has_every_key_at_any_size_and_q_on_every_page)
{
    static const int SIZES[][2] = {{80, 24}, {200, 12}, {40, 10}, {26, 8}, {300, 5}};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        for (ModeId mode = 0; mode < MODE_COUNT; mode++)
            assert_help_is_whole(mode, SIZES[i][0], SIZES[i][1]);
    }
}

TEST(a_cramped_help_opens_with_keys_and_says_that_there_are_more)
{
    static const int SIZES[][2] = {{30, 8}, {20, 6}};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        Player *player = player_open("spring", USUAL_CONFIG);
        app_resize(&player->app, SIZES[i][0], SIZES[i][1]);
        player_press(player, "?");
        assert_contains(player_screen(player), "pause or");
        assert_contains(player_screen(player), "? more");
        player_close(player);
    }
}

TEST(a_title_is_shown_to_its_end)
{
    Player *player = player_open("slingshot", USUAL_CONFIG);
    player_press(player, "?");
    assert_contains(player_screen(player), text_string(&player->app.run.drawing.scene.title));
    player_close(player);
}

TEST(a_narrow_screen_keeps_its_figures_notices_and_questions)
{
    Player *player = player_open("world view=readout\nball x=2 y=3 vx=-12.5 spin=7", USUAL_CONFIG);
    app_resize(&player->app, 40, 12);
    player_press(player, "a]");
    static const char *const FIELDS[] = {
        "speed  12.50 m/s",  "y   3.00 m", "vx -12.50  vy   0.00 m/s",
        "spin    7.0 rad/s", "impacts 0",  "\nrate 240 Hz\n",
    };
    for (int i = 0; i < COUNT_OF(FIELDS); i++)
        assert_contains(player_screen(player), FIELDS[i]);
    player_press(player, "doq");
    app_resize(&player->app, 80, 1);
    assert_contains(player_screen(player), "Drop it?");
    player_close(player);
}

TEST(words_and_aiming_dots_take_no_colour)
{
    static const char *const KEYS[] = {" i", "?", "av", "d\rLL", "w", "ce"};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        Player *player = player_open("ball x=8 y=4", USUAL_CONFIG);
        player_press(player, KEYS[i]);
        Canvas canvas = player_canvas(player);
        for (const Cell *cell = canvas.cells; cell < canvas_cell(&canvas, 0, canvas.rows); cell++) {
            if (cell->glyph >= 'A' && cell->layer != LAYER_BALL &&
                !strchr("_`|\\", (int)cell->glyph))
                assert_int_equal(cell->color, INK_DEFAULT);
            if (cell->glyph == '*' || cell->glyph == '+')
                assert_int_equal(cell->color, INK_DEFAULT);
        }
        canvas_free(&canvas);
        player_close(player);
    }
}

/* The relative luminance of a shade in xterm, as the WCAG define it. */
static double luminance(Shade shade)
{
    static const double WEIGHTS[] = {0.2126, 0.7152, 0.0722};
    static const int FIRST_EIGHT[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00,
                                      0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5};
    static const int BRIGHT[] = {0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
                                 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
    static const int LEVELS[] = {0, 0x5f, 0x87, 0xaf, 0xd7, 0xff};
    const int cube = shade.index - 16;
    const bool bright = shade.weight == WEIGHT_BOLD || shade.index >= 8;
    const int rgb = cube >= 0
                        ? LEVELS[cube / 36] << 16 | LEVELS[cube / 6 % 6] << 8 | LEVELS[cube % 6]
                        : (bright ? BRIGHT : FIRST_EIGHT)[shade.index % 8];
    double sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double level =
            (rgb >> (16 - 8 * channel) & 0xff) / 255.0 * (shade.weight == WEIGHT_DIM ? 2.0 / 3 : 1);
        sum += WEIGHTS[channel] * (level > 0 ? pow((level + 0.055) / 1.055, 2.4) : 0);
    }
    return sum;
}

static void assert_palette_reads(int colors, Theme theme)
{
    for (Color color = 0; color < INK_DEFAULT; color++) {
        const Shade shade = palette_shade(color, colors, theme);
        if (shade.index == TERMINAL_FOREGROUND) {
            assert_true(color == INK_BLACK || color == INK_WHITE);
            continue;
        }
        const double light = luminance(shade) + 0.05;
        require(theme == THEME_LIGHT || light / 0.05 >= 3, "colour %d is faint on black", color);
        require(theme == THEME_DARK || 1.05 / light >= 3, "colour %d is faint on white", color);
    }
}

TEST(every_colour_has_a_contrast_of_three_to_one)
{
    assert_palette_reads(256, THEME_UNKNOWN);
    for (Theme theme = THEME_DARK; theme <= THEME_LIGHT; theme++) {
        assert_palette_reads(8, theme);
        assert_palette_reads(256, theme);
    }
}

TEST(thin_glyphs_stand_out_on_a_background_that_is_known_to_be_dark)
{
    for (Color color = INK_RED; color <= INK_WHITE; color++)
        assert_true((luminance(palette_shade(color, 256, THEME_DARK)) + 0.05) / 0.05 >= 5);
}

TEST(bold_is_dropped_where_it_could_make_a_colour_vanish)
{
    const Cell cell = {.glyph = 'O', .color = INK_YELLOW, .weight = WEIGHT_BOLD};
    assert_int_equal(palette_look(&cell, 8, THEME_UNKNOWN).weight, WEIGHT_NORMAL);
    assert_int_equal(palette_look(&cell, 8, THEME_DARK).weight, WEIGHT_BOLD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_wraps_at_blanks_or_drops_out_whole),
        cmocka_unit_test(wide_characters_take_two_cells_and_combining_ones_none),
        cmocka_unit_test(the_help_has_every_key_at_any_size_and_q_on_every_page),
        cmocka_unit_test(a_cramped_help_opens_with_keys_and_says_that_there_are_more),
        cmocka_unit_test(a_title_is_shown_to_its_end),
        cmocka_unit_test(a_narrow_screen_keeps_its_figures_notices_and_questions),
        cmocka_unit_test(words_and_aiming_dots_take_no_colour),
        cmocka_unit_test(every_colour_has_a_contrast_of_three_to_one),
        cmocka_unit_test(thin_glyphs_stand_out_on_a_background_that_is_known_to_be_dark),
        cmocka_unit_test(bold_is_dropped_where_it_could_make_a_colour_vanish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
