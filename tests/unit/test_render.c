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

TEST(a_ball_sits_on_the_floor_and_shows_its_spin)
{
    for (int eighth = 0; eighth < 4; eighth++) {
        Pane pane = pane_new(5, 4, GLYPHS_ASCII);
        draw_disc(&pane, (Disc){DISC_BALL, {2.5, 2}, {2, 1}, eighth * PI / 4}, INK_DEFAULT);
        assert_picture(&pane, formatted(" .-.\n( %c )\n `-'\n\n", "-/|\\"[eighth]));
    }
}

TEST(a_large_ball_is_an_outline_of_the_right_size)
{
    Pane pane = pane_new(44, 22, GLYPHS_ASCII);
    draw_disc(&pane, (Disc){DISC_BALL, {22, 11}, {19.6, 9.8}, 0}, INK_DEFAULT);
    int rim = 0;
    for (int row = 0; row < 22; row++) {
        for (int column = 0; column < 44; column++) {
            const Rune glyph = pane_cell(&pane, column, row)->glyph;
            if (glyph != ' ' && glyph != 'o' && ++rim)
                assert_near(hypot((column + 0.5 - 22) / 2, row + 0.5 - 11), 9.8, 0.6);
        }
    }
    assert_true(rim > 70);
    pane_free(&pane);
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
                                               "|`-._             (=)    |\n"
                                               "|    `-._         .-.    |\n"
                                               "|        `       ( - )   |\n"
                                               "|                 `-'    |\n"
                                               "==========================\n"
                                               "verlet  E    9.81 J\n");
    player_close(player);
}

/* A ring of four dots' radius, with a spoke to the right. */
TEST(a_ball_in_braille)
{
    Pane pane = pane_new(4, 2, GLYPHS_BRAILLE);
    draw_disc(&pane, (Disc){DISC_BALL, {2, 1}, {2, 1}, 0}, INK_DEFAULT);
    assert_picture(&pane, "\u2854\u2809\u2809\u28a2\n\u2823\u28c0\u28c9\u281d\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_follow_the_slope),
        cmocka_unit_test(a_line_has_no_gaps_at_any_slope),
        cmocka_unit_test(a_ball_sits_on_the_floor_and_shows_its_spin),
        cmocka_unit_test(a_large_ball_is_an_outline_of_the_right_size),
        cmocka_unit_test(grains_darken_a_cell_and_spare_the_planks),
        cmocka_unit_test(the_camera_keeps_proportions_and_inverts),
        cmocka_unit_test(figures_keep_their_width),
        cmocka_unit_test(a_whole_screen),
        cmocka_unit_test(a_ball_in_braille),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
