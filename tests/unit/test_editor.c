/* Draw mode, by its keys. At 80x24 the usual room is 78 cells by 22, from the second column. */
#include "support/apps.h"

static const char PARTS[] = "world gravity=0\n"
                            "ball name=bob x=2 y=6\n"
                            "ball x=5 y=6\n"
                            "rod ball=bob ball2=2\n"
                            "rope ball=2 x=5 y=8.5\n"
                            "spring x=2 y=3 stiffness=5\n"
                            "chain count=3 x=7 y=8 x2=10 y2=8\n"
                            "cloth columns=3 rows=3 x=12 y=6 width=2 height=2\n"
                            "arc x=8 y=5 radius=1 from=180 to=360\n"
                            "plank x=11 y=3 x2=14 y2=3 pivot=0.5 mass=1 # seesaw\n"
                            "source x=5 y=2\n"
                            "drain x=8 y=0.5 width=2 height=1.5\n";

/* A point on each of those, with its line. */
static const struct {
    Vec2 point;
    int line;
} PLACES[] = {{{2, 6}, 2},  {{3.5, 6}, 4}, {{5, 7.5}, 5}, {{2, 4.5}, 6}, {{7.4, 8}, 7},
              {{13, 7}, 8}, {{8, 4}, 9},   {{13, 3}, 10}, {{5, 2}, 11},  {{9, 1.2}, 12}};

static Player *editing(const char *scene)
{
    Player *player = player_open(scene, USUAL_CONFIG);
    if (player->app.mode != MODE_DRAW)
        player_press(player, "d");
    return player;
}

static const Scene *scene_of(const Player *player)
{
    return &player->app.run.drawing.scene;
}

static Vec2 place_on(const Player *player, int line)
{
    return statement_vec(scene_statement_on(scene_of(player), line), SK_X, SK_Y);
}

TEST(blank_opens_with_the_cursor_in_the_middle_and_one_row_of_hints)
{
    Player *player = editing("blank");
    assert_contains(player_screen(player), "= arrows move ");
    assert_contains(player_screen(player), " Esc leave =");
    player_press(player, "b");
    assert_near(vec_distance(place_on(player, 1), (Vec2){8, 4.5}), 0, 0.3);
    assert_lacks(player_text(player), "view=draw");
    player_close(player);
}

TEST(every_part_is_found_deleted_and_brought_back_in_any_glyphs)
{
    for (const char *glyphs = " gG"; *glyphs; glyphs++) {
        for (int i = 0; i < COUNT_OF(PLACES); i++) {
            Player *player = editing(PARTS);
            player_key(player, (Rune)*glyphs, 1);
            player_point_at(player, PLACES[i].point);
            player_key(player, 'z', i % 2);
            assert_contains(player_screen(player), formatted(", line %d ", PLACES[i].line));
            const int count = scene_of(player)->count;
            player_press(player, "x");
            assert_true(scene_of(player)->count < count);
            player_press(player, "u");
            assert_string_equal(player_text(player), PARTS);
            player_close(player);
        }
    }
}

TEST(every_part_with_a_place_moves_with_the_cursor)
{
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        Player *player = editing(PARTS);
        const int line = PLACES[i].line;
        const Vec2 before = place_on(player, line);
        player_point_at(player, PLACES[i].point);
        player_press(player, "mlll" ESC);
        assert_string_equal(player_text(player), PARTS);
        if (line != 4) { /* the rod between two balls */
            player_press(player, "hhhmlll\r");
            assert_near(place_on(player, line).x - before.x, 3 * 16.0 / 78, 0.1);
            assert_near(place_on(player, line).y, before.y, 0);
            assert_contains(player_text(player), " # seesaw\n");
            player_press(player, "u");
            assert_string_equal(player_text(player), PARTS);
        }
        player_close(player);
    }
}

TEST(a_slack_rope_is_found_where_it_hangs)
{
    /* A parabola of this length sags by sqrt(3 d s / 8 + s^2 / 4), with d = 6 and s = 2. */
    Player *player = editing("ball x=11 y=7\nrope x=5 y=7 length=8\n");
    player_point_at(player, (Vec2){8, 7 - sqrt(5.5)});
    assert_contains(player_screen(player), "rope, line 2");
    player_point_at(player, (Vec2){8, 6});
    assert_lacks(player_screen(player), "rope");
    player_close(player);
}

TEST(a_ball_that_has_fallen_goes_where_it_is_put)
{
    Player *player = player_open("ball x=3 y=8\n", USUAL_CONFIG);
    player_wait(player, 10);
    player_press(player, "d");
    player_point_at(player, (Vec2){3, 0.25});
    player_press(player, "m");
    player_point_at(player, (Vec2){10, 2});
    player_press(player, "m");
    assert_near(vec_distance(player_world(player)->balls[0].centre.position, (Vec2){10, 2}), 0,
                0.3);
    player_close(player);
}

TEST(the_plank_in_hand_bends_before_it_is_made)
{
    Player *player = editing("blank");
    player_press(player, "\rLLL]]]]]]][");
    assert_contains(player_screen(player), "bend 90 deg");
    assert_contains(player_screen(player), "__");
    assert_int_equal(scene_of(player)->count, 0);
    player_press(player, "\r");
    assert_near(player_world(player)->stage->fixtures[0].arc.turn, 90 * DEGREE, 1e-12);
    player_press(player, "[[[[[[");
    assert_lacks(player_text(player), "bend");
    player_close(player);
}

TEST(a_plank_joins_an_arc_and_can_carry_on_without_a_kink)
{
    Player *player = editing("arc x=6 y=6 radius=2 from=180 to=270\n");
    player_point_at(player, (Vec2){6.2, 4});
    player_press(player, "\rLLLkk]");
    assert_lacks(player_screen(player), "smooth");
    player_press(player, "]");
    assert_contains(player_screen(player), "smooth");
    player_press(player, "kk\r");
    const Fixture *plank = &player_world(player)->stage->fixtures[1];
    assert_near(vec_distance(plank->origin, (Vec2){6, 4}), 0, 1e-9);
    assert_near(plank->arc.centre.x, 6, 1e-4);
    player_close(player);
}

TEST(a_moved_plank_joins_another_but_can_be_nudged_off_it)
{
    Player *player = editing("plank x=2 y=5 x2=6.03 y2=4.01\nplank x=9 y=4 x2=12 y2=4\n");
    player_point_at(player, (Vec2){10, 4});
    player_press(player, "mHHH\r");
    assert_contains(player_text(player), "plank x=6.03 y=4.01 x2=9.03 y2=4.01\n");
    player_press(player, "ml\r");
    assert_near(place_on(player, 2).x, 6.23, 0.11);
    player_close(player);
}

TEST(balls_are_tied_to_balls_and_points)
{
    Player *player = editing("ball name=bob x=2 y=6\nball x=5 y=6\n");
    player_press(player, "t");
    assert_contains(player_screen(player), "no ball here to tie");
    player_point_at(player, (Vec2){2, 6});
    player_press(player, "t");
    player_point_at(player, (Vec2){5, 6});
    player_press(player, "\rtK\r");
    assert_contains(player_text(player), "\nrod ball=bob ball2=2\nrod ball=2 x=5 y=8\n");
    assert_near(player_world(player)->links[0].length, 3, 0);
    player_close(player);
}

TEST(a_wrong_line_is_kept_with_its_message_until_it_is_mended)
{
    Player *player = editing("blank");
    player_press(player, "esource evry=2\r");
    player_key(player, PRESS_LEFT, 4);
    assert_contains(player_screen(player), "source evry=2 x=8.1 y=4.3");
    assert_contains(player_screen(player), "did you mean 'every'?");
    player_paste(player, "e\r");
    assert_int_equal(scene_of(player)->count, 0);
    player_press(player, "\r");
    assert_string_equal(player_text(player), "source every=2 x=8.1 y=4.3\n");
    player_press(player, "e count=3\re" CTRL_W "spread=1" ESC);
    assert_string_equal(player_text(player), "source every=2 x=8.1 y=4.3 count=3\n");
    assert_int_equal(player->app.mode, MODE_DRAW);
    player_close(player);
}

TEST(the_world_and_the_title_are_lines_like_any_other)
{
    Player *player = editing("peg x=1 y=1\n");
    player_press(player, "eworld\r width=32\reworld rate=60\retitle Mine\r");
    assert_string_equal(player_text(player), "peg x=1 y=1\nworld width=32 rate=60\ntitle Mine\n");
    assert_near(box_size(player->app.run.extent).x, 32, 0);
    assert_near(player_world(player)->rate, 60, 0);
    player_press(player, "e");
    player_key(player, PRESS_DOWN, 2);
    player_press(player, CTRL_U "\r");
    assert_string_equal(player_text(player), "peg x=1 y=1\ntitle Mine\n");
    assert_near(box_size(player->app.run.extent).x, 16, 0);
    player_press(player, "u");
    assert_near(player_world(player)->rate, 60, 0);
    player_close(player);
}

TEST(up_and_down_lead_to_what_is_hidden)
{
    Player *player = editing("peg x=2 y=2 radius=1\npeg x=2 y=2\n");
    player_press(player, "e");
    player_key(player, PRESS_UP, 1);
    player_press(player, ESC "x");
    assert_string_equal(player_text(player), "peg x=2 y=2 radius=1\n");
    player_close(player);
}

TEST(deleting_a_ball_from_a_source_can_be_undone)
{
    Player *player = player_open("world gravity=0\nsource x=2 y=4 vx=4 count=1\n", USUAL_CONFIG);
    player_wait(player, 2);
    player_press(player, "d");
    const Vec2 place = player_world(player)->balls[0].centre.position;
    player_point_at(player, place);
    player_press(player, "x");
    assert_int_equal(player_world(player)->ball_count, 0);
    player_press(player, "u");
    assert_int_equal(player_world(player)->ball_count, 1);
    assert_near(player_world(player)->balls[0].centre.position.x, place.x, 0);
    player_close(player);
}

TEST(going_back_stops_at_an_edit)
{
    Player *player = player_open("ball x=3 y=8\n", USUAL_CONFIG);
    player_wait(player, 2);
    const double edited = world_time(player_world(player));
    player_press(player, "depeg\r" ESC);
    player_wait(player, 0.5);
    player_press(player, " ");
    player_key(player, PRESS_LEFT, 2);
    assert_near(world_time(player_world(player)), edited, 1e-9);
    assert_int_equal(player_world(player)->stage->fixture_count, 1);
    player_close(player);
}

static void type_key(Typing *line, Rune key)
{
    typing_apply(line, &(Event){.kind = EVENT_KEY, .key = key});
}

TEST(a_line_has_the_usual_editing_keys)
{
    static const struct {
        Rune key;
        const char *result;
    } STEPS[] = {
        {PRESS_CTRL_W, "ab c\xc3\xa9 |"},
        {PRESS_LEFT, "ab c\xc3\xa9| "},
        {PRESS_BACKSPACE, "ab c| "},
        {PRESS_HOME, "|ab c "},
        {PRESS_BACKSPACE, "|ab c "},
        {PRESS_DELETE, "|b c "},
        {PRESS_RIGHT, "b| c "},
        {'x', "bx| c "},
        {PRESS_END, "bx c |"},
        {PRESS_DELETE, "bx c |"},
        {PRESS_CTRL_W, "bx |"},
        {PRESS_CTRL_U, "|"},
    };
    Typing line = {0};
    assert_true(typing_start(&line, slice_of("ab c\xc3\xa9 d=1")));
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        type_key(&line, STEPS[i].key);
        assert_string_equal(typing_excerpt(&line, "|").text, STEPS[i].result);
    }
    for (int i = 0; i < LONGEST_TYPING + 5; i++)
        type_key(&line, 'a');
    assert_int_equal(line.length, LONGEST_TYPING);
}

TEST(a_long_line_scrolls_to_keep_the_caret_in_sight)
{
    Player *player = editing("peg x=8.1 y=4.3 # a remark that is too long for the pane\n");
    app_resize(&player->app, 30, 12);
    player_point_at(player, (Vec2){8.1, 4.3});
    player_press(player, "e");
    assert_contains(player_screen(player), "\n peg x=8.1 y=4.3 # a remark t>\n");
    player_key(player, PRESS_END, 1);
    assert_contains(player_screen(player), "\n<at is too long for the pane_\n");
    player_key(player, PRESS_LEFT, 5);
    assert_contains(player_screen(player), "\n<at is too long for the pane\n");
    player_key(player, PRESS_HOME, 1);
    assert_contains(player_screen(player), "\n peg x=8.1");
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blank_opens_with_the_cursor_in_the_middle_and_one_row_of_hints),
        cmocka_unit_test(every_part_is_found_deleted_and_brought_back_in_any_glyphs),
        cmocka_unit_test(every_part_with_a_place_moves_with_the_cursor),
        cmocka_unit_test(a_slack_rope_is_found_where_it_hangs),
        cmocka_unit_test(a_ball_that_has_fallen_goes_where_it_is_put),
        cmocka_unit_test(the_plank_in_hand_bends_before_it_is_made),
        cmocka_unit_test(a_plank_joins_an_arc_and_can_carry_on_without_a_kink),
        cmocka_unit_test(a_moved_plank_joins_another_but_can_be_nudged_off_it),
        cmocka_unit_test(balls_are_tied_to_balls_and_points),
        cmocka_unit_test(a_wrong_line_is_kept_with_its_message_until_it_is_mended),
        cmocka_unit_test(the_world_and_the_title_are_lines_like_any_other),
        cmocka_unit_test(up_and_down_lead_to_what_is_hidden),
        cmocka_unit_test(deleting_a_ball_from_a_source_can_be_undone),
        cmocka_unit_test(going_back_stops_at_an_edit),
        cmocka_unit_test(a_line_has_the_usual_editing_keys),
        cmocka_unit_test(a_long_line_scrolls_to_keep_the_caret_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
