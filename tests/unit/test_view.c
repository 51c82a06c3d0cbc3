/* The camera and the plots. */
#include "render/plot/speed_plot.h"
#include "support/apps.h"

static const char FIELD[] = "world gravity=0 width=160 height=90\nball x=40 y=45 vx=20\n"
                            "ball x=150 y=45";

static Vec2 cell_of_ball(const Player *player, int index)
{
    const Camera camera = player_camera(player);
    return camera_to_screen(&camera, player_world(player)->balls[index].centre.position);
}

TEST(the_keys_zoom_on_the_chosen_ball_and_follow_it)
{
    Player *player = player_open(FIELD, USUAL_CONFIG);
    const double scale = player_camera(player).scale.x;
    player_press(player, "zzzzz");
    player_wait(player, 2);
    assert_near(player_camera(player).scale.x, 32 * scale, 1e-12);
    assert_near(vec_distance(cell_of_ball(player, 0), (Vec2){40, 11.5}), 0, 0.75);
    assert_contains(player_screen(player), " 1 m |");
    player_press(player, "\t");
    assert_near(vec_distance(cell_of_ball(player, 1), (Vec2){40, 11.5}), 0, 0.75);
    player_press(player, "ZZZZZZZ");
    assert_near(player_camera(player).scale.x, scale, 0);
    player_close(player);
}

static void turn_wheel(Player *player, Rune way, int column, int row)
{
    app_handle(&player->app, &(Event){EVENT_WHEEL, way, column, row});
}

TEST(the_wheel_keeps_its_place_under_the_pointer_and_a_lost_ball_is_marked)
{
    Player *player = player_open(FIELD, USUAL_CONFIG);
    for (int turn = 0; turn < 6; turn++) {
        const Camera before = player_camera(player);
        turn_wheel(player, PRESS_UP, 55, 9);
        const Camera after = player_camera(player);
        const Vec2 cell = camera_to_screen(&after, camera_to_world(&before, 55, 9));
        assert_near(after.scale.x, 2 * before.scale.x, 1e-12);
        assert_near(vec_distance(cell, (Vec2){55.5, 9.5}), 0, 0.75);
    }
    assert_contains(player_screen(player), "\n<1");
    player_close(player);
}

TEST(without_walls_the_view_goes_out_to_a_ball_that_has_left)
{
    Player *player = player_open("world walls=no gravity=0\nball x=8 y=4 vx=10", USUAL_CONFIG);
    player_wait(player, 2);
    assert_contains(player_screen(player), "1>\n");
    player_press(player, "ZZ");
    assert_lacks(player_screen(player), "1>");
    player_close(player);
}

/* The first ball is drained at once; the source makes one a second, and each lasts 1.5 s. */
TEST(the_chosen_ball_and_its_trail_go_by_number_as_balls_come_and_go)
{
    Player *player = player_open("world gravity=0 view=readout,trails\nball x=13 y=8\n"
                                 "source x=3 y=4 vx=6\ndrain x=12 y=0 width=4 height=9",
                                 USUAL_CONFIG);
    player_wait(player, 0.5);
    player_press(player, "azE\t");
    assert_int_equal(player->app.mode, MODE_WATCH);
    assert_contains(player_screen(player), "ball 1 has gone");
    player_wait(player, 1.75);
    player_press(player, "\t\t");
    player_wait(player, 0.5);
    assert_contains(player_screen(player), "ball 3  x   7.50");
    const History *history = lab_history(&player->app.run.lab);
    assert_int_equal(history->tracked[0], 3);
    assert_near(history_sample(history, 15)->places[0].x,
                3 + 6 * (history_sample(history, 15)->time - 2), 1e-9);
    player_press(player, "a");
    assert_contains(player_screen(player), "ball 3  angle");
    player_press(player, "\033");
    player_key(player, PRESS_LEFT, 1);
    assert_contains(player_screen(player), "ball 3 is yet to come");
    player_close(player);
}

TEST(aiming_and_drawing_work_from_close_by)
{
    Player *player = player_open("world gravity=0\nball x=8 y=4.5\nball x=9 y=4.5", USUAL_CONFIG);
    player_press(player, "zzz");
    const Vec2 cell = cell_of_ball(player, 1);
    player_mouse(player, EVENT_MOUSE_DOWN, cell_index(cell.x), cell_index(cell.y));
    assert_near(vec_distance(cell_of_ball(player, 1), cell), 0, 0);
    player_mouse(player, EVENT_MOUSE_UP, cell_index(cell.x), cell_index(cell.y) + 5);
    assert_near(player_world(player)->balls[1].centre.velocity.x, 0, 1e-12);
    assert_true(player_world(player)->balls[1].centre.velocity.y > 1);

    /* 100 columns left of the middle is off the screen, so the view must scroll. */
    const double scale = player_camera(player).scale.x;
    player_press(player, "d");
    player_key(player, 'H', 20);
    player_press(player, "zo");
    assert_near(player_world(player)->stage->fixtures[0].origin.x, 8 - 100 / scale, 1.5 / scale);
    player_close(player);
}

TEST(the_band_of_a_drag_goes_behind_the_ball_and_the_hints)
{
    Player *player = player_open("world gravity=0\nball x=8 y=2 radius=1", USUAL_CONFIG);
    const Vec2 cell = cell_of_ball(player, 0);
    player_mouse(player, EVENT_MOUSE_DOWN, cell_index(cell.x), cell_index(cell.y));
    Canvas before = player_canvas(player);
    player_mouse(player, EVENT_MOUSE_DRAG, 20, 23);
    Canvas after = player_canvas(player);
    for (int at = 0; at < 80 * 24; at++) {
        if (before.cells[at].layer == LAYER_BALL)
            assert_true(cell_equals(&before.cells[at], &after.cells[at]));
    }
    assert_contains(player_screen(player), " left right angle  up down speed  Enter launch");
    canvas_free(&before);
    canvas_free(&after);
    player_close(player);
}

/* The row of the energy plot's line, at so many seconds. */
static int row_of_total(Player *player, double seconds)
{
    const Rect plot = layout_of(&player->app.viewer, &player->app.run).plot;
    Canvas canvas = player_canvas(player);
    int row = plot.top + 1;
    while (row < plot.top + plot.rows &&
           canvas_cell(&canvas, 9 + (int)(seconds * 1.5), row)->glyph == ' ')
        row++;
    canvas_free(&canvas);
    return row;
}

/* Euler gains m g² h / 2 a second: 16 J in the first 10 s, and 8 J in the next 10. */
TEST(the_energy_plot_shows_a_slope_that_halves)
{
    Player *player = player_open(
        "world integrator=euler rate=30 view=plot bounce=1 height=20\nball x=8 y=7", USUAL_CONFIG);
    player_wait(player, 10);
    player_press(player, "]");
    player_wait(player, 10);
    const int first_rise = row_of_total(player, 0) - row_of_total(player, 10);
    const int second_rise = row_of_total(player, 10) - row_of_total(player, 20);
    assert_true(first_rise >= 3);
    assert_near(second_rise, first_rise / 2.0, 0.5);
    player_close(player);
}

TEST(in_a_low_wide_pane_every_plot_stands_beside_the_picture)
{
    Player *player = player_open("spring", USUAL_CONFIG);
    app_resize(&player->app, 200, 12);
    for (int kind = 0; kind < PLOT_KINDS; kind++) {
        player_press(player, "E");
        const Layout layout = layout_of(&player->app.viewer, &player->app.run);
        assert_int_equal(layout.picture.rows, 11);
        assert_int_equal(layout.plot.rows, 11);
        assert_int_equal(layout.picture.columns + layout.plot.columns, 200);
    }
    player_close(player);
}

/* x = 8 + 2 cos 3t, so v swings between -6 and 6. */
TEST(phase_space_is_of_the_chosen_ball_even_from_before_it_was_chosen)
{
    Player *player = player_open("world gravity=0 view=phase,trails\nball x=1 y=1\nball x=10 y=5\n"
                                 "spring ball=2 x=8 y=5 stiffness=9",
                                 USUAL_CONFIG);
    player_wait(player, 5);
    player_press(player, "\t");
    const char *screen = player_screen(player);
    assert_contains(screen, "vx, m/s, against x   ball 2");
    assert_contains(screen, " 6 +");
    assert_contains(screen, "-6 +");
    assert_contains(screen, "@");
    assert_true(player->app.viewer.trails);
    player_press(player, "E");
    assert_contains(player_screen(player), "Maxwell");
    player_press(player, "E");
    assert_contains(player_screen(player), "x, m, of ball 2   amplitude 2 m");
    player_press(player, "E");
    assert_contains(player_screen(player), "total energy");
    player_close(player);
}

/* In two dimensions, a share of 1 - 1/e is slower than the root mean square. */
TEST(maxwells_curve_has_the_temperature_of_the_gas)
{
    World world = world_from("world gravity=0\nballs count=100 radius=0.1 mass=3 speed=2");
    assert_near(maxwell_count_below(&world, 2), 100 * (1 - exp(-1)), 1e-9);
    assert_near(maxwell_count_below(&world, 50), 100, 1e-9);
    world_free(&world);
}

static int count_dots(Player *player)
{
    Canvas canvas = player_canvas(player);
    int count = 0;
    for (const Shape *shape = canvas.shapes.items;
         shape < canvas.shapes.items + canvas.shapes.count; shape++)
        count += shape->kind == SHAPE_DISC && shape->disc.kind == DISC_DOT;
    canvas_free(&canvas);
    return count;
}

TEST(slingshot_says_its_goal_and_shows_fewer_dots_to_a_winner)
{
    Player *player = player_open("slingshot", USUAL_CONFIG);
    assert_contains(player_screen(player), "Land the ball in the basket.  Drag back from it");
    assert_true(count_dots(player) > 8);
    player->app.run.wins = 2;
    assert_int_equal(count_dots(player), 8);
    player_close(player);
}

TEST(a_scene_may_open_in_draw_mode_or_end_after_its_duration)
{
    Player *player = player_open("world view=draw,speeds", USUAL_CONFIG);
    assert_int_equal(player->app.mode, MODE_DRAW);
    assert_contains(player_screen(player), "balls by speed");
    player_close(player);
    player = player_open("world loop=yes duration=3 bounce=1\nball x=8 y=5", USUAL_CONFIG);
    player_wait(player, 4);
    assert_near(world_time(player_world(player)), 1, 0.05);
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keys_zoom_on_the_chosen_ball_and_follow_it),
        cmocka_unit_test(the_wheel_keeps_its_place_under_the_pointer_and_a_lost_ball_is_marked),
        cmocka_unit_test(without_walls_the_view_goes_out_to_a_ball_that_has_left),
        cmocka_unit_test(the_chosen_ball_and_its_trail_go_by_number_as_balls_come_and_go),
        cmocka_unit_test(aiming_and_drawing_work_from_close_by),
        cmocka_unit_test(the_band_of_a_drag_goes_behind_the_ball_and_the_hints),
        cmocka_unit_test(the_energy_plot_shows_a_slope_that_halves),
        cmocka_unit_test(in_a_low_wide_pane_every_plot_stands_beside_the_picture),
        cmocka_unit_test(phase_space_is_of_the_chosen_ball_even_from_before_it_was_chosen),
        cmocka_unit_test(maxwells_curve_has_the_temperature_of_the_gas),
        cmocka_unit_test(slingshot_says_its_goal_and_shows_fewer_dots_to_a_winner),
        cmocka_unit_test(a_scene_may_open_in_draw_mode_or_end_after_its_duration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
