/* What is played next: a changed file, a composed scene's rounds, a game's, and the tour. */
#include <stdio.h>
#include <unistd.h>

#include "support/apps.h"
#include "support/files.h"

static const char LIGHT[] = "ball x=8 y=0.25\n";
static const char HEAVY[] = "ball x=8 y=0.25 mass=2\n";

static double mass_of(const Player *player)
{
    return player_world(player)->balls[0].mass;
}

static Player *open_watched(void)
{
    Config config = USUAL_CONFIG;
    config.watch = true;
    write_file("a.scene", LIGHT);
    Player *player = player_open("a.scene", config);
    player_wait(player, 1);
    return player;
}

TEST(a_watched_file_is_followed_in_place_and_by_rename)
{
    Player *player = open_watched();
    player_press(player, "iv");
    write_file("a.scene", HEAVY);
    player_wait(player, 0.5);
    assert_near(mass_of(player), 2, 0);
    assert_int_equal(player_world(player)->integrator, INTEGRATOR_VELOCITY_VERLET);
    assert_true(player->app.viewer.readout);
    write_file("spare", "world integrator=rk4 view=trails\nball x=8 y=0.25 mass=4\n");
    assert_int_equal(rename("spare", "a.scene"), 0);
    player_wait(player, 0.5);
    assert_near(mass_of(player), 4, 0);
    assert_int_equal(player_world(player)->integrator, INTEGRATOR_RK4);
    assert_true(player->app.viewer.trails);
    player_close(player);
}

TEST(a_mistake_leaves_the_old_scene_under_its_message_until_it_is_mended)
{
    Player *player = open_watched();
    write_file("a.scene", "\nbal x=8 y=1\n");
    player_wait(player, 5);
    assert_contains(player_screen(player), "a.scene:2: ");
    assert_near(mass_of(player), 1, 0);
    write_file("a.scene", LIGHT);
    player->app.changed = false;
    player_wait(player, 0.5);
    assert_true(player->app.changed);
    assert_lacks(player_screen(player), "a.scene");
    player_close(player);
}

TEST(a_file_that_is_missing_or_empty_for_a_moment_is_waited_for)
{
    Player *player = open_watched();
    assert_int_equal(unlink("a.scene"), 0);
    player_wait(player, 0.75);
    write_file("a.scene", "");
    player_wait(player, 0.75);
    assert_lacks(player_screen(player), "a.scene");
    assert_int_equal(player_world(player)->ball_count, 1);
    assert_int_equal(unlink("a.scene"), 0);
    player_wait(player, 2);
    assert_contains(player_screen(player), "a.scene: No such file");
    write_file("a.scene", HEAVY);
    player_wait(player, 0.5);
    assert_near(mass_of(player), 2, 0);
    player_close(player);
}

TEST(an_unsaved_drawing_holds_the_file_back_until_it_is_undone)
{
    Player *player = open_watched();
    player_press(player, "do");
    write_file("a.scene", HEAVY);
    player_wait(player, 1);
    assert_contains(player_screen(player), "unsaved");
    player_press(player, "r");
    assert_int_equal(player->app.run.drawing.scene.count, 2);
    assert_near(mass_of(player), 1, 0);
    player_press(player, "u");
    player_wait(player, 0.5);
    assert_near(mass_of(player), 2, 0);
    assert_int_equal(player->app.mode, MODE_DRAW);
    player_close(player);
}

TEST(ones_own_save_starts_nothing_again)
{
    Player *player = open_watched();
    player_press(player, "do\023");
    const double time = world_time(player_world(player));
    player_wait(player, 2);
    assert_true(time > 0 && world_time(player_world(player)) == time);
    assert_contains(player_screen(player), "Saved a.scene");
    player_close(player);
}

TEST(without_watching_only_r_reads_the_file)
{
    write_file("a.scene", LIGHT);
    Player *player = player_open("a.scene", USUAL_CONFIG);
    write_file("a.scene", HEAVY);
    player_wait(player, 2);
    assert_true(isinf(app_deadline(&player->app)));
    assert_near(mass_of(player), 1, 0);
    player_press(player, "r");
    assert_near(mass_of(player), 2, 0);
    write_file("a.scene", "ball x=8");
    player_wait(player, 2);
    player_press(player, "r");
    assert_contains(player_screen(player), "a.scene:1: ");
    assert_true(mass_of(player) == 2 && world_time(player_world(player)) == 0);
    player_close(player);
}

static void assert_composed_for(const Player *player, uint32_t seed, int columns, int rows)
{
    const Run *run = &player->app.run;
    Text wanted = {0};
    builtin_compose(run->playlist.current, &(ComposeSpec){seed, columns, rows, 2}, &wanted);
    assert_string_equal(text_string(&run->drawing.scene.text), text_string(&wanted));
    text_free(&wanted);
}

/* Until the scene has started again. */
static void wait_for_next_round(Player *player)
{
    double time = 0;
    for (int waited = 0; world_time(player_world(player)) >= time; waited++) {
        require(waited < 1000, "the round never ends");
        time = world_time(player_world(player));
        player_wait(player, 0.125);
    }
}

TEST(each_loop_takes_the_next_seed_and_the_pane_as_it_is)
{
    Config config = USUAL_CONFIG;
    statement_set(&config.overrides, SK_SEED, 7);
    Player *player = player_open("planks", config);
    app_resize(&player->app, 100, 30); /* it has yet to start */
    assert_composed_for(player, 7, 100, 29);
    player_press(player, "i]");
    player_wait(player, 1);
    app_resize(&player->app, 40, 50);
    assert_composed_for(player, 7, 100, 29);
    player_wait(player, 0.5);
    assert_composed_for(player, 7, 40, 49);
    wait_for_next_round(player);
    assert_composed_for(player, 8, 40, 49);
    assert_int_equal(player_world(player)->integrator, INTEGRATOR_VELOCITY_VERLET);
    assert_near(player_world(player)->rate, 240, 0);
    player_press(player, "r?");
    assert_composed_for(player, 8, 40, 49);
    assert_contains(player_screen(player), "planks --seed 8");
    player_close(player);
}

/* The ball drops into the goal unless it is sent elsewhere. */
static const char GAME[] = "world view=aim bounce=0 rolling=1\nball x=2 y=3\n"
                           "drain x=1 y=0 width=2 height=1 goal=yes";

TEST(a_miss_puts_the_ball_back_and_a_hit_tells_the_shots)
{
    Player *player = player_open(GAME, USUAL_CONFIG);
    player_press(player, "\r");
    wait_for_next_round(player);
    assert_int_equal(player->app.mode, MODE_AIM);
    assert_near(player_world(player)->balls[0].centre.position.y, 3, 0);
    player_key(player, 'J', 10);
    player_press(player, "\r");
    player_wait(player, 1);
    assert_contains(player_screen(player), "in 2 shots");
    wait_for_next_round(player);
    player_key(player, 'J', 10);
    player_press(player, "\r");
    player_wait(player, 1);
    assert_contains(player_screen(player), "in 1 shot!");
    player_close(player);
}

static void win_slingshot(Player *player)
{
    Run *run = &player->app.run;
    const char *way = strstr(text_string(&run->drawing.scene.text), "One way in: ");
    require(way, "the scene gives no shot");
    char *rest = NULL;
    const double angle = strtod(way + strlen("One way in: "), &rest);
    const double speed = strtod(rest + strlen(" degrees at "), NULL);
    player_press(player, "\033");
    world_launch(run_world(run), 0, vec_polar(speed, angle * DEGREE));
    run_touched(run, &player->app.notices);
    wait_for_next_round(player);
}

TEST(a_win_brings_a_new_slingshot_unless_that_would_lose_a_drawing)
{
    Player *player = player_open("slingshot", USUAL_CONFIG);
    win_slingshot(player);
    assert_composed_for(player, 2, 80, 23);
    assert_int_equal(player->app.mode, MODE_AIM);
    Run *run = &player->app.run;
    Error error;
    assert_true(drawing_add_line(&run->drawing, run_world(run), slice_of("title Mine"), &error));
    win_slingshot(player);
    assert_string_equal(text_string(&run->drawing.scene.title), "Mine");
    player_close(player);
}

static Config tour_config(void)
{
    Config config = USUAL_CONFIG;
    config.screensaver = config.tour = config.fresh_seeds = config.hide_status = true;
    statement_set(&config.overrides, SK_LOOP, true);
    return config;
}

TEST(the_tour_is_shuffled_and_keeps_coming_home)
{
    enum { STOPS = 30 };
    int orders[2][STOPS];
    for (int seed = 0; seed < 2; seed++) {
        Config config = tour_config();
        statement_set(&config.overrides, SK_SEED, seed);
        Player *player = player_open("marbles", config);
        App *app = &player->app;
        uint64_t seen = 0;
        for (int stop = 1; stop <= STOPS; stop++) {
            assert_true(tour_move_on(&app->rounds.tour, &app->run, &app->notices));
            const int scene = orders[seed][stop - 1] = app->run.playlist.current;
            assert_int_equal(scene == builtin_find("marbles"), stop % 3 == 0);
            assert_near(statement_get(&app->run.drawing.settings, SK_SEED), seed + stop, 0);
            seen |= UINT64_C(1) << scene;
        }
        for (int scene = 0; scene < builtin_count(); scene++)
            assert_int_equal(seen >> scene & 1, builtin_shelf(scene) == SHELF_WATCH &&
                                                    scene != builtin_find("planks") &&
                                                    scene != builtin_find("classic"));
        player_close(player);
    }
    assert_memory_not_equal(orders[0], orders[1], sizeof orders[0]);
}

TEST(in_a_strip_or_a_tower_the_tour_keeps_to_scenes_that_fill_it)
{
    static const int SIZES[][2] = {{200, 12}, {20, 60}, {1, 1}};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        Player *player = player_open("marbles", tour_config());
        App *app = &player->app;
        app_resize(app, SIZES[i][0], SIZES[i][1]);
        for (int stop = 1; stop <= 6; stop++) {
            assert_true(tour_move_on(&app->rounds.tour, &app->run, &app->notices));
            assert_false(run_opens_with(&app->run, VIEW_AIM));
            assert_true(run_is_composed(&app->run) || SIZES[i][0] == 1);
        }
        player_close(player);
    }
}

TEST(a_tour_of_a_list_leaves_each_scene_when_its_action_ends)
{
    Playlist stops[2] = {{.current = builtin_find("orbit")}};
    const char *leaver = "world gravity=0 walls=no view=readout\nball x=14.25 y=4 vx=1";
    assert_true(playlist_set_own(&stops[1], "leaver", slice_of(leaver)));
    Config config = tour_config();
    config.stops = stops;
    config.stop_count = COUNT_OF(stops);
    Player *player = player_open("orbit", config);
    wait_for_next_round(player);
    assert_contains(player_screen(player), "leaver --seed 2");
    assert_lacks(player_screen(player), "vx");
    player_wait(player, 4); /* two to leave the view, and most of the lull */
    assert_int_equal(player->app.run.playlist.current, OWN_SCENE);
    player_wait(player, 1);
    assert_string_equal(playlist_name(&player->app.run.playlist), "orbit");
    player_press(player, "z");
    assert_true(app_is_finished(&player->app));
    player_close(player);
    playlist_free(&stops[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_watched_file_is_followed_in_place_and_by_rename),
        scratch_test(a_mistake_leaves_the_old_scene_under_its_message_until_it_is_mended),
        scratch_test(a_file_that_is_missing_or_empty_for_a_moment_is_waited_for),
        scratch_test(an_unsaved_drawing_holds_the_file_back_until_it_is_undone),
        scratch_test(ones_own_save_starts_nothing_again),
        scratch_test(without_watching_only_r_reads_the_file),
        scratch_test(each_loop_takes_the_next_seed_and_the_pane_as_it_is),
        scratch_test(a_miss_puts_the_ball_back_and_a_hit_tells_the_shots),
        scratch_test(a_win_brings_a_new_slingshot_unless_that_would_lose_a_drawing),
        scratch_test(the_tour_is_shuffled_and_keeps_coming_home),
        scratch_test(in_a_strip_or_a_tower_the_tour_keeps_to_scenes_that_fill_it),
        scratch_test(a_tour_of_a_list_leaves_each_scene_when_its_action_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
