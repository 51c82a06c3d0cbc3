/* Puzzles and their progress, fair play, ready parts, and the list of scenes. */
#include "scene/edit/kit.h"
#include "scene/syntax/line.h"
#include "support/apps.h"
#include "support/files.h"
#include "ui/session/solved.h"

/* The ball falls past the cursor's first place, and the goal is to its right. */
static const char PUZZLE[] =
    "world parts=1 bounce=0.1 rolling=0.2\nball x=8.3 y=8\nplank x=1 y=4.3 length=3\n"
    "drain x=10 y=0 width=6 height=1 goal=yes\n";
static const char RAMP[] = "\rLLjj\r";

static void await_outcome(Player *player, Outcome outcome)
{
    for (int i = 0; i < 200 && run_outcome(&player->app.run) == OUTCOME_OPEN; i++)
        player_wait(player, 0.125);
    assert_int_equal(run_outcome(&player->app.run), outcome);
}

TEST(a_miss_puts_the_ball_back_and_a_plank_wins)
{
    Player *player = player_open(PUZZLE, USUAL_CONFIG);
    player_wait(player, 1);
    assert_contains(player_screen(player), "planks 0 of 1");
    player_press(player, " ");
    await_outcome(player, OUTCOME_MISSED);
    player_wait(player, 1);
    assert_true(player->app.mode == MODE_PUZZLE && player->app.run.tries.count == 1);
    assert_near(player_world(player)->balls[0].centre.position.y, 8, 0);
    player_press(player, RAMP);
    player_press(player, "K\rL\r");
    assert_contains(player_screen(player), "No plank is left");
    player_press(player, " ");
    await_outcome(player, OUTCOME_WON);
    assert_contains(player_screen(player), "Solved with 1 plank!");
    player_press(player, "q");
    assert_true(player->app.quit);
    player_close(player);
}

TEST(nothing_but_planks_can_change_a_puzzle)
{
    Player *player = player_open(PUZZLE, USUAL_CONFIG);
    Player *untouched = player_open(PUZZLE, USUAL_CONFIG);
    player_press(player, "HHHHHHxmk]" ESC "LLLLLLKKxmj" ESC "beadtsRicwo" ESC " ");
    player_press(untouched, " ");
    player_wait(player, 0.25);
    player_press(player, "bsRdaic[o" ESC);
    app_handle(&player->app, &(Event){EVENT_KEY, PRESS_RIGHT_BUTTON, 38, 3});
    player_wait(player, 0.25);
    player_wait(untouched, 0.5);
    assert_string_equal(player_text(player), PUZZLE);
    assert_true(player->app.mode == MODE_TRIAL &&
                same_state(player_world(player), player_world(untouched)));
    player_close(untouched);
    player_close(player);
}

TEST(a_click_cannot_win_the_slingshot_and_the_floor_is_a_miss)
{
    Player *player = player_open("slingshot", USUAL_CONFIG);
    player_press(player, ESC "bs");
    player_mouse(player, EVENT_MOUSE_DOWN, 70, 12);
    assert_int_equal(player_world(player)->ball_count, 1);
    player_press(player, "aHHHHHHHHHHHHHHHJJJ\r");
    await_outcome(player, OUTCOME_MISSED);
    assert_true(player_world(player)->status == WORLD_MOVING &&
                world_time(player_world(player)) < 4);
    player_close(player);
}

TEST(progress_keeps_the_fewest_planks_and_survives_damage)
{
    Notices notices = {0};
    assert_int_equal(solved_first_open("a/b/puzzles", &notices), 1);
    solved_add("a/b/puzzles", 2, 3, &notices);
    solved_add("a/b/puzzles", 1, 1, &notices);
    solved_add("a/b/puzzles", 2, 2, &notices);
    solved_add("a/b/puzzles", 2, 3, &notices);
    assert_string_equal(shell("sed 1d a/b/puzzles").output, "1 1\n2 2\n");
    assert_true(solved_first_open("a/b/puzzles", &notices) == 3 && !notices.message[0]);
    write_file("hurt", "\xef\xbb\xbf"
                       "2\t1\r\n\377\033 x\n 1  1 \n9 1");
    assert_int_equal(solved_first_open("hurt", &notices), 3);
    assert_contains(notices.message, "Line 2 of hurt is damaged");
    solved_add("hurt", 3, 1, &notices);
    assert_string_equal(shell("sed 1d hurt").output, "1 1\n2 1\n3 1\n9 1\n");
    assert_int_equal(solved_first_open("a", &notices), 1);
    assert_contains(notices.message, "not an ordinary file");
    solved_add("hurt/puzzles", 1, 1, &notices);
    assert_contains(notices.message, "Cannot keep this level");
}

static Player *with_part(int index, const char *scene)
{
    Player *player = player_open(scene, USUAL_CONFIG);
    player_press(player, "da");
    player_key(player, PRESS_DOWN, index);
    assert_contains(player_screen(player), kit_part(index)->note);
    player_press(player, "\r");
    return player;
}

TEST(every_ready_part_is_moved_deleted_and_undone_as_one)
{
    for (int i = 0; kit_part(i); i++) {
        Player *player = with_part(i, "peg x=1 y=1\n");
        const Scene *scene = &player->app.run.drawing.scene;
        const int count = scene->count;
        const double first = statement_get(scene->statements[1], SK_X);
        const double last = statement_get(scene->statements[count - 1], SK_X);
        player_press(player, "mL\r");
        assert_near(statement_get(scene->statements[1], SK_X), first + 1, 1e-9);
        assert_near(statement_get(scene->statements[count - 1], SK_X), last + 1, 1e-9);
        player_press(player, "x");
        assert_string_equal(player_text(player), "peg x=1 y=1\n");
        player_press(player, "u");
        assert_int_equal(scene->count, count);
        player_press(player, "uu");
        assert_string_equal(player_text(player), "peg x=1 y=1\n");
        player_close(player);
    }
}

/* The part is at (8.1, 4.3). Each ball must get into a box. */
TEST(ready_parts_work)
{
    static const struct {
        int part;
        const char *ball;
        Box goal;
    } JOBS[] = {
        {0, "x=7.7 y=5.8", {{9, 0}, {16, 4}}},
        {1, "x=9 y=5", {{9.7, 0}, {16, 3}}},
        {2, "x=7 y=3.5 vx=5 gravity-scale=0", {{9, 0}, {16, 9}}},
        {3, "x=3.1 y=7.3", {{6.9, 4.4}, {7.5, 5.2}}},
        {3, "x=3.1 y=7.3", {{9.6, 1}, {11, 2.5}}},
        {4, "x=6.5 y=6", {{7.3, 3.5}, {8.9, 4}}},
        {5, "x=6.5 y=4.6", {{10.1, 0}, {16, 4}}},
        {6, "x=8.1 y=4.6", {{7.8, 6}, {8.4, 6.2}}},
        {8, "x=7.6 y=7", {{7.4, 4.3}, {8.8, 5.1}}},
    };
    for (int i = 0; i < COUNT_OF(JOBS); i++) {
        Player *player = with_part(JOBS[i].part, formatted("ball %s\n", JOBS[i].ball));
        World *world = player_world(player);
        bool reached = false;
        while (!reached && world_time(world) < 8 && world->ball_count > 0) {
            const Vec2 place = world->balls[0].centre.position;
            reached = box_contains(&JOBS[i].goal, &(Box){place, place});
            world_step(world);
        }
        require(reached, "job %d of the %s is not done", i, kit_part(JOBS[i].part)->name);
        player_close(player);
    }
}

TEST(o_opens_any_scene_and_n_none_that_waits_for_a_drawing)
{
    Player *player = player_open("planks", USUAL_CONFIG);
    player_press(player, "o");
    for (int scene = 0; scene < builtin_count(); scene++)
        assert_contains(player_screen(player), formatted(" %s ", builtin_name(scene)));
    player_press(player, "l");
    assert_contains(player_screen(player), "Land the ball");
    player_press(player, "\r");
    assert_true(player->app.run.playlist.current == builtin_find("slingshot") &&
                player->app.mode == MODE_AIM);
    for (int scene = 0; scene < builtin_count(); scene++) {
        player_press(player, "n");
        assert_true(player->app.mode == MODE_WATCH || player->app.mode == MODE_AIM);
    }
    player_close(player);
    player = with_part(0, "peg x=1 y=1");
    player_press(player, ESC "oj\r");
    assert_contains(player_screen(player), "The drawing is unsaved");
    player_close(player);
}

static void steer_to(Player *player, Vec2 point)
{
    const Camera camera = player_camera(player);
    const Vec2 cell = camera_to_screen(&camera, point);
    player_key(player, 'H', 20);
    player_key(player, 'K', 6);
    player_key(player, 'l', cell_index(cell.x));
    player_key(player, 'j', cell_index(cell.y));
}

/* Returns the number of planks. */
static int draw_solution(Player *player)
{
    static const char MARK[] = "# solution: ";
    Text level = {0};
    text_add(&level, player_text(player));
    int planks = 0;
    for (const char *at = strstr(level.bytes, MARK); at; at = strstr(at + 1, MARK), planks++) {
        const char *line = at + strlen(MARK);
        Statement plank;
        Error error;
        assert_true(
            line_read((Slice){line, (int)strcspn(line, "\n")}, &(Params){0}, &plank, &error));
        const double bend = statement_get(&plank, SK_BEND);
        steer_to(player, statement_vec(&plank, SK_X, SK_Y));
        player_press(player, "\r");
        steer_to(player, statement_vec(&plank, SK_X2, SK_Y2));
        player_key(player, bend > 0 ? ']' : '[', (int)lround(fabs(bend) / 15));
        player_press(player, "\r");
    }
    text_free(&level);
    return planks;
}

TEST(ten_levels_are_solved_by_keyboard_and_remembered)
{
    Config config = USUAL_CONFIG;
    config.solved_path = "puzzles";
    config.chance_seed = 77;
    Player *player = player_open("puzzle", config);
    for (int level = 1; level <= 10; level++) {
        assert_contains(player_screen(player), formatted("Level %d ", level));
        const int planks = draw_solution(player);
        player_press(player, " ");
        await_outcome(player, OUTCOME_WON);
        player_wait(player, 3);
        assert_string_equal(shell("tail -n 1 puzzles").output, formatted("%d %d\n", level, planks));
    }
    player_close(player);
    statement_set(&config.overrides, SK_ROLLING, 0.0201);
    player = player_open("puzzle", config);
    assert_int_equal(player->app.run.level, 11);
    for (int back = 0; back < 10; back++)
        player_press(player, "N");
    write_file("puzzles", "");
    draw_solution(player);
    player_press(player, " ");
    await_outcome(player, OUTCOME_WON);
    player_wait(player, 1);
    assert_file_is("puzzles", "");
    player_close(player);
}

TEST(a_drawing_that_is_made_a_puzzle_can_still_be_edited_and_is_not_lost)
{
    Player *player = player_open("blank", USUAL_CONFIG);
    player_press(player, "e\025world parts=1\rbL\rL\rJ\rL\r" ESC "q");
    assert_int_equal(player->app.run.drawing.scene.count, 3);
    assert_contains(player_screen(player), "The drawing is unsaved");
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_miss_puts_the_ball_back_and_a_plank_wins),
        cmocka_unit_test(nothing_but_planks_can_change_a_puzzle),
        cmocka_unit_test(a_click_cannot_win_the_slingshot_and_the_floor_is_a_miss),
        scratch_test(progress_keeps_the_fewest_planks_and_survives_damage),
        cmocka_unit_test(every_ready_part_is_moved_deleted_and_undone_as_one),
        cmocka_unit_test(ready_parts_work),
        cmocka_unit_test(o_opens_any_scene_and_n_none_that_waits_for_a_drawing),
        scratch_test(ten_levels_are_solved_by_keyboard_and_remembered),
        cmocka_unit_test(a_drawing_that_is_made_a_puzzle_can_still_be_edited_and_is_not_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
