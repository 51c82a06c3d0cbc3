/* What is saved is what was seen, and nothing that was typed, poured or recovered is lost. */
#include "scene/file/file.h"
#include "support/apps.h"
#include "support/files.h"

static Player *opening(const char *text, Config config)
{
    write_file("a.scene", text);
    return player_open("a.scene", config);
}

static void enter_lines(Player *player, const char *keys, const char *lines)
{
    player_press(player, keys);
    player_paste(player, lines);
    player_press(player, "\r");
}

TEST(each_pasted_line_is_a_statement_and_all_are_one_step)
{
    static const char OLD[] = "title Old\r\nworld bounce=1\r\nball x=1 y=1\r\n";
    Player *player = opening(OLD, USUAL_CONFIG);
    enter_lines(player, "de",
                "peg x=3 y=3 # one\rrod ball=bob x=5 y=8\r\n\nball x=5 y=5 name=bob\u2028"
                "title New\nworld gravity=2");
    assert_string_equal(player_text(player),
                        "title New\r\nworld gravity=2\r\nball x=1 y=1\r\npeg x=3 y=3 # one"
                        "\r\nrod ball=bob x=5 y=8\r\nball x=5 y=5 name=bob\r\n");
    assert_int_equal(player_world(player)->link_count, 1);
    player_press(player, "u");
    assert_string_equal(player_text(player), OLD);
    assert_int_equal(player_world(player)->ball_count, 1);
    enter_lines(player, "e", "peg x=3 y=3\rpge x=4 y=4\r");
    assert_contains(player_screen(player), "peg x=3 y=3|pge");
    assert_contains(player_screen(player), "in line 2 of these, unknown word 'pge'");
    assert_string_equal(player_text(player), OLD);
    player_close(player);
}

TEST(lines_pasted_over_a_ball_leave_later_links_on_their_balls)
{
    Player *player = opening("ball x=8 y=4.5\nball x=1 y=1\nrod ball=2 x=1 y=3\n", USUAL_CONFIG);
    enter_lines(player, "de" CTRL_U, "ball x=8 y=4\nball x=9 y=4\n");
    assert_string_equal(player_text(player),
                        "ball x=8 y=4\nball x=9 y=4\nball x=1 y=1\nrod ball=3 x=1 y=3\n");
    assert_int_equal(player_world(player)->ball_count, 3);
    player_press(player, "e");
    for (int i = 0; i < 400; i++)
        player_paste(player, "peg x=1 y=8\n");
    assert_contains(player_screen(player), "Cut short");
    player_close(player);
}

TEST(poured_balls_are_offered_and_kept_where_they_lie)
{
    Player *player = opening("world width=2 height=6 bounce=0\nball x=1 y=0.25 mass=1e6\n"
                             "source x=1 y=5 every=0.7 count=2\n",
                             USUAL_CONFIG);
    for (int i = 0; i < 12; i++) {
        player_press(player, "b");
        player_wait(player, 0.25);
    }
    player_wait(player, 5);
    World heap = {0};
    assert_true(world_copy(&heap, player_world(player)));
    player_press(player, "w\r");
    assert_contains(player_screen(player), "Keep the 12 dropped balls");
    player_press(player, "nd" CTRL_S);
    assert_contains(player_screen(player), "Saved a.scene");
    player_press(player, ESC "bw\ry");
    assert_contains(player_screen(player), "Saved a.scene");
    Player *again = player_open("a.scene", USUAL_CONFIG);
    assert_int_equal(player_world(again)->ball_count, 14);
    for (int kept = 1; kept <= 12; kept++) {
        double nearest = INFINITY;
        for (const Ball *ball = heap.balls; ball < heap.balls + heap.ball_count; ball++)
            nearest = lesser(nearest, vec_distance(player_world(again)->balls[kept].centre.position,
                                                   ball->centre.position));
        assert_near(nearest, 0, 0.1);
    }
    world_free(&heap);
    assert_true(same_state(player_world(again), player_world(player)));
    player_close(again);
    player_close(player);
}

TEST(a_drop_that_has_been_gone_back_past_is_not_offered)
{
    Player *player = opening("source x=1 y=5 every=1.5 vx=3\n", USUAL_CONFIG);
    player_wait(player, 1);
    player_press(player, "b");
    player_wait(player, 0.25);
    player_key(player, PRESS_LEFT, 1);
    player_wait(player, 3);
    player_press(player, "w\r");
    assert_contains(player_screen(player), "Saved a.scene");
    player_close(player);
}

TEST(a_saved_scene_reopens_with_the_places_that_its_seed_gave)
{
    Config config = USUAL_CONFIG;
    statement_set(&config.overrides, SK_SEED, 5);
    Player *player = player_open("gas", config);
    player_press(player, "dw\r");
    Player *again = player_open("my-gas.scene", USUAL_CONFIG);
    assert_true(same_state(player_world(again), player_world(player)));
    player_close(again);
    player_close(player);
    player = opening("ball x=1 y=1\n", config);
    player_press(player, "d" CTRL_S);
    assert_file_is("a.scene", "ball x=1 y=1\n");
    player_close(player);
}

TEST(an_edit_wins_over_an_option_until_it_is_undone)
{
    Config config = USUAL_CONFIG;
    statement_set(&config.overrides, SK_GRAVITY, 3);
    Player *player = opening("ball x=1 y=1\n", config);
    player_press(player, "deworld bounce=1\r" CTRL_S);
    assert_contains(player_screen(player), "Saved a.scene, but not the option for gravity");
    assert_near(player_world(player)->stage->gravity.y, -3, 0);
    player_press(player, "eworld gravity=9.81\r");
    assert_near(player_world(player)->stage->gravity.y, -9.81, 0);
    player_press(player, "u");
    assert_near(player_world(player)->stage->gravity.y, -3, 0);
    player_close(player);
}

static Player *offered(void)
{
    write_file("recovered", "peg x=1 y=2\n");
    Player *player = player_open("classic", USUAL_CONFIG);
    recovered_offer(&player->app.recovered, "recovered", &player->app.notices);
    assert_contains(player_screen(player), "O opens it, X discards it");
    player_wait(player, 7);
    assert_lacks(player_screen(player), "recovered");
    return player;
}

TEST(a_recovered_drawing_keeps_its_file_until_it_is_saved_or_discarded)
{
    Player *player = offered();
    player_press(player, "Oq");
    assert_contains(player_screen(player), "The drawing is unsaved");
    assert_true(file_exists("recovered"));
    player_press(player, "w\r");
    assert_file_is("my-drawing.scene", "peg x=1 y=2\n");
    assert_false(file_exists("recovered"));
    player_close(player);
    player = offered();
    player_press(player, "Xn");
    assert_true(file_exists("recovered"));
    player_press(player, "Xy");
    assert_false(file_exists("recovered"));
    player_close(player);
}

TEST(the_font_shapes_the_picture_but_not_the_scene)
{
    Player *player = player_open("marbles", USUAL_CONFIG);
    Player *other = player_open("marbles", USUAL_CONFIG);
    app_adapt(&player->app, (Host){.aspect = 2.5});
    app_resize(&player->app, 100, 30);
    app_resize(&other->app, 100, 30);
    assert_string_equal(player_text(player), player_text(other));
    assert_string_not_equal(player_screen(player), player_screen(other));
    player_close(other);
    player_close(player);
}

TEST(a_dropped_ball_that_is_deleted_and_brought_back_is_still_offered)
{
    Player *player = opening("peg x=1 y=1\n", USUAL_CONFIG);
    player_mouse(player, EVENT_MOUSE_DOWN, 39, 11);
    player_press(player, "dx");
    assert_int_equal(player_world(player)->ball_count, 0);
    player_press(player, "uw\r");
    assert_contains(player_screen(player), "Keep the 1 dropped ball");
    player_close(player);
}

TEST(a_recovered_drawing_of_a_puzzle_is_still_a_drawing)
{
    Player *player = offered();
    write_file("recovered", "world parts=1\nball x=1 y=2\n");
    player_press(player, "Od\rL\r");
    assert_true(file_exists("recovered"));
    player_press(player, "w\r");
    assert_contains(shell("cat my-drawing.scene").output, "plank");
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_pasted_line_is_a_statement_and_all_are_one_step),
        scratch_test(lines_pasted_over_a_ball_leave_later_links_on_their_balls),
        scratch_test(poured_balls_are_offered_and_kept_where_they_lie),
        scratch_test(a_drop_that_has_been_gone_back_past_is_not_offered),
        scratch_test(a_saved_scene_reopens_with_the_places_that_its_seed_gave),
        scratch_test(an_edit_wins_over_an_option_until_it_is_undone),
        scratch_test(a_recovered_drawing_keeps_its_file_until_it_is_saved_or_discarded),
        scratch_test(the_font_shapes_the_picture_but_not_the_scene),
        scratch_test(a_dropped_ball_that_is_deleted_and_brought_back_is_still_offered),
        scratch_test(a_recovered_drawing_of_a_puzzle_is_still_a_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
