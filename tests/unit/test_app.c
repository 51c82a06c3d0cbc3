/* Keys, views and time. */
#include "base/figure.h"
#include "physics/prediction.h"
#include "scene/builtin.h"
#include "support/apps.h"
#include "support/files.h"

static double time_of(const Player *player)
{
    return world_time(player_world(player));
}

TEST(simulated_time_follows_the_clock_and_stands_in_a_pause)
{
    Player *player = player_open("elastic", USUAL_CONFIG);
    player_wait(player, 2);
    assert_near(time_of(player), 2, 1.01 * H);
    player_press(player, " ");
    player_wait(player, 5);
    assert_contains(player_screen(player), "PAUSED  verlet");
    assert_true(isinf(app_deadline(&player->app)) && !run_is_animating(&player->app.run));
    player_press(player, " +]");
    player_wait(player, 1);
    assert_near(time_of(player), 4, 2 * H);
    assert_near(player_world(player)->rate, 240, 0);
    const double before = time_of(player);
    player_press(player, "...");
    assert_near(time_of(player) - before, 3.0 / 240, 1e-12);
    player_press(player, "ir");
    assert_near(time_of(player), 0, 0);
    assert_int_equal(player_world(player)->integrator, INTEGRATOR_VELOCITY_VERLET);
    player_close(player);
}

TEST(a_machine_that_falls_behind_drops_time_and_says_so)
{
    Player *player = player_open("elastic", USUAL_CONFIG);
    app_tick(&player->app, 60);
    player_wait(player, 0.25);
    assert_true(time_of(player) < 1);
    assert_contains(player_screen(player), "SLOW");
    player_wait(player, 2);
    assert_lacks(player_screen(player), "SLOW");
    player_close(player);
}

TEST(switching_integrator_restarts_the_drift_and_gives_a_brief_notice)
{
    Player *player = player_open("elastic", USUAL_CONFIG);
    player_press(player, "III");
    assert_contains(player_screen(player), "order 1");
    player_wait(player, 3);
    assert_contains(player_screen(player), "drift    +1.20 J"); /* g² h t / 2 */
    const double total = world_energy(player_world(player)).total;
    player_press(player, "i");
    assert_near(world_energy(player_world(player)).total, total, 0);
    assert_near(world_energy(player_world(player)).drift, 0, 1e-12);
    player_close(player);
}

TEST(the_longest_status_line_fits_up_to_the_help)
{
    Player *player = player_open("world walls=no rate=10 integrator=velocity-verlet\nball x=1 "
                                 "y=0\nspring x=0 y=0 stiffness=1e4",
                                 USUAL_CONFIG);
    player_wait(player, 5);
    assert_contains(player_screen(player), "DIVERGED  velocity-verlet  E ");
    assert_contains(player_screen(player), "? help\n");
    player_press(player, "r");
    assert_lacks(player_screen(player), "DIVERGED");
    player_close(player);
}

TEST(a_loop_restarts_two_seconds_after_rest_unless_the_user_has_meddled)
{
    Player *player = player_open("world loop=yes\nball x=8 y=0.25", USUAL_CONFIG);
    player_wait(player, 2.25);
    assert_near(time_of(player), 0.5, 1e-9);
    assert_near(app_deadline(&player->app), 2.5, 0.04);
    player_wait(player, 0.5);
    assert_near(time_of(player), 0.25, 0.05);
    player_press(player, "b");
    player_wait(player, 60);
    assert_int_equal(player_world(player)->ball_count, 2);
    assert_near(world_energy(player_world(player)).drift, 0, 1e-6);
    assert_true(isinf(app_deadline(&player->app)));
    player_close(player);
}

TEST(the_time_limit_counts_rests)
{
    Config config = USUAL_CONFIG;
    config.seconds = 3;
    Player *player = player_open("ball x=8 y=0.25", config);
    player_wait(player, 2.875);
    assert_false(app_is_finished(&player->app));
    player_wait(player, 0.25);
    assert_true(app_is_finished(&player->app));
    player_close(player);
}

TEST(n_goes_round_the_scenes_and_back_to_ones_own)
{
    Player *player = player_open("title Mine\nball x=1 y=1", USUAL_CONFIG);
    player_press(player, "n");
    assert_string_equal(playlist_name(&player->app.run.playlist), "planks");
    player_press(player, "NN");
    assert_string_equal(playlist_name(&player->app.run.playlist),
                        builtin_name(builtin_count() - 1));
    player_press(player, "n?");
    assert_contains(player_screen(player), "stdin  Mine");
    player_close(player);
}

TEST(each_compared_copy_is_the_run_that_its_integrator_gives_alone)
{
    Player *player = player_open("orbit", USUAL_CONFIG);
    player_press(player, "cei");
    player_wait(player, 8);
    const char *screen = player_screen(player);
    assert_contains(screen, "5>velocity-verlet");
    assert_contains(screen, "logarithmic");
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Ending alone = ending_of("orbit", id, time_of(player));
        assert_near(lab_trial_of(&player->app.run.lab, id)->world.balls[0].centre.position.x,
                    alone.position[0].x, 0);
        assert_contains(screen, formatted("%s J", figure_signed(alone.energy.drift).text));
    }
    player_close(player);
}

TEST(no_key_is_bound_twice_in_a_mode)
{
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (const Binding *binding = MODES[mode]->bindings; binding->label; binding++) {
            for (int i = 0; i < KEYS_PER_BINDING && binding->keys[i].rune; i++) {
                const Binding *first = mode_binding(MODES[mode], binding->keys[i].rune);
                require(first == binding, "'%s' hides a key of '%s'", first->help, binding->help);
            }
        }
    }
}

TEST(views_open_from_the_scene_and_by_key)
{
    Player *player = player_open(
        "world view=readout gravity=0\nball x=2 y=3\nball x=5 y=4 vx=8 spin=2", USUAL_CONFIG);
    player_press(player, "\t");
    assert_contains(player_screen(player),
                    "ball 2  x   5.00  y   4.00 m  vx   8.00  vy   0.00 m/s  spin    2.0");
    assert_contains(player_screen(player), "2 m |---------|");
    assert_contains(player_screen(player), ">");
    player_press(player, "vt");
    player_wait(player, 1);
    assert_contains(player_screen(player), "''':::");
    player_press(player, "eg");
    assert_contains(player_screen(player), "kinetic");
    assert_contains(player_screen(player), "\u281b");
    player_close(player);
}

TEST(without_utf8_braille_gives_way_to_a_notice)
{
    Config config = USUAL_CONFIG;
    config.glyphs = GLYPHS_BRAILLE;
    config.unicode = false;
    Player *player = player_open("planks", config);
    assert_contains(player_screen(player), "UTF-8");
    assert_contains(player_screen(player), "=====");
    player_close(player);
}

TEST(a_launched_ball_passes_through_every_dot)
{
    Player *player = player_open("slingshot", USUAL_CONFIG);
    player_press(player, "ihhKk");
    assert_contains(player_screen(player), "angle   47 deg  speed  11.50 m/s");
    Canvas aimed = player_canvas(player);
    const Camera camera = player_camera(player);
    player_press(player, "\r");
    int shown = 0;
    for (int dot = 0; dot < PREDICTION_DOTS; dot++) {
        player_key(player, '.', 18);
        const Vec2 at = camera_to_screen(&camera, player_world(player)->balls[0].centre.position);
        Cell *cell = canvas_cell(&aimed, cell_index(at.x), cell_index(at.y));
        shown += cell->glyph == '*';
        cell->glyph = ' ';
    }
    assert_true(shown > PREDICTION_DOTS / 2);
    for (int at = 0; at < aimed.columns * aimed.rows; at++)
        assert_int_not_equal(aimed.cells[at].glyph, '*');
    canvas_free(&aimed);
    assert_near(player_world(player)->ledger.added, 11.5 * 11.5 / 2, 1e-12);
    player_close(player);
}

TEST(dragging_back_launches_forward_even_from_outside_the_world)
{
    Player *player = player_open("world gravity=0\nball x=8 y=4.5", USUAL_CONFIG);
    player_mouse(player, EVENT_MOUSE_DOWN, 5, 5);
    assert_int_equal(player->app.mode, MODE_WATCH);
    player_mouse(player, EVENT_MOUSE_DOWN, 40, 11);
    player_mouse(player, EVENT_MOUSE_DRAG, 0, 31);
    assert_contains(player_screen(player), "angle   45 deg");
    player_mouse(player, EVENT_MOUSE_UP, -20, 11);
    assert_true(player_world(player)->balls[0].centre.velocity.x > 1);
    assert_near(player_world(player)->balls[0].centre.velocity.y, 0, 0);
    player_close(player);
}

static void drag(Player *player, int column, int row, int to_column, int to_row)
{
    player_mouse(player, EVENT_MOUSE_DOWN, column, row);
    player_mouse(player, EVENT_MOUSE_UP, to_column, to_row);
}

TEST(drawing_snaps_deletes_undoes_and_saves)
{
    write_file("a.scene", "# mine\nplank x=1 y=7 length=5 angle=-10\n");
    Player *player = player_open("a.scene", USUAL_CONFIG);
    player_press(player, "d\rLL");
    assert_contains(player_screen(player), "length 2.10 m  angle 0 deg");
    player_press(player, "\rKbHo");
    drag(player, 30, 7, 78, 22);
    player_press(player, "xuw");
    assert_contains(player_screen(player), "Save as: a.scene_");
    player_press(player, "\r\033q");
    assert_true(player->app.quit);
    assert_file_is("a.scene",
                   "# mine\nplank x=1 y=7 length=5 angle=-10\nplank x=8.1 y=4.3 x2=10.2 y2=4.3\n"
                   "ball x=10.2 y=6.4\npeg x=9.1 y=6.4\nplank x=5.92404 y=6.13176 x2=15.9 y2=0\n");
    player_close(player);
}

TEST(an_unsaved_drawing_and_other_files_are_guarded)
{
    write_file("my-planks.scene", "precious");
    Player *player = player_open("planks", USUAL_CONFIG);
    player_press(player, "dKKo\033q");
    assert_contains(player_screen(player), "unsaved");
    player_press(player, "nN\033w\r");
    assert_contains(player_screen(player), "Replace the existing my-planks.scene?");
    player_press(player, "nw\025no/where\r");
    assert_contains(player_screen(player), "Not saved: No such file");
    assert_file_is("my-planks.scene", "precious");
    assert_true(drawing_is_unsaved(&player->app.run.drawing) && !player->app.quit);
    player_press(player, "w\025caf\u00e9\177e\r");
    write_file("cafe", "changed by someone else");
    player_press(player, "w\r");
    assert_contains(player_screen(player), "cafe has changed on disk.");
    player_press(player, "ndLLLo\033qy");
    assert_true(player->app.quit);
    player_close(player);
}

TEST(a_paste_does_nothing_but_add_to_a_name)
{
    write_file("a.scene", "ball x=1 y=1\n");
    Player *player = player_open("a.scene", USUAL_CONFIG);
    player_paste(player, "do it now\r");
    assert_contains(player_screen(player), "pasted text is ignored");
    player_press(player, "doq");
    player_paste(player, "many\033");
    assert_contains(player_screen(player), "Drop it?");
    player_press(player, "w");
    player_paste(player, "\025\177-2\r");
    assert_contains(player_screen(player), "Save as: a.scene-2_");
    player_press(player, "\r");
    assert_true(player->app.quit);
    assert_file_is("a.scene", "ball x=1 y=1\n");
    assert_file_is("a.scene-2", "ball x=1 y=1\npeg x=8.1 y=4.3\n");
    player_close(player);
}

TEST(ctrl_s_saves_a_drawing_and_asks_only_if_it_must)
{
    write_file("a.scene", "ball x=1 y=1\n");
    Player *player = player_open("a.scene", USUAL_CONFIG);
    player_press(player, "do\023");
    assert_file_is("a.scene", "ball x=1 y=1\npeg x=8.1 y=4.3\n");
    write_file("a.scene", "theirs");
    player_press(player, "\023");
    assert_contains(player_screen(player), "a.scene has changed on disk.");
    player_press(player, "nnd\023");
    assert_contains(player_screen(player), "Save as: my-planks.scene_");
    assert_file_is("a.scene", "theirs");
    player_close(player);
}

TEST(a_changed_rate_stays_on_the_status_line)
{
    Player *player = player_open("elastic", USUAL_CONFIG);
    player_press(player, "i");
    player_wait(player, 2);
    assert_lacks(player_screen(player), "Hz");
    player_press(player, "]");
    for (int paused = 0; paused < 2; paused++) {
        player_wait(player, 2);
        assert_contains(player_screen(player), " J  240 Hz  ");
        assert_contains(player_screen(player), "? help\n");
        player_press(player, " ");
    }
    player_close(player);
}

TEST(the_legend_and_the_status_line_agree_in_every_frame)
{
    Player *player = player_open("orbit", USUAL_CONFIG);
    player_press(player, "cIII");
    player_wait(player, 2);
    for (int frame = 0; frame < 16; frame++) {
        player_wait(player, 1.0 / 16);
        const char *legend = strstr(player_screen(player), "1>euler");
        const char *status = legend ? strstr(legend, "drift") : NULL;
        require(status, "no drift on the screen");
        const double drift = strtod(legend + strlen("1>euler"), NULL);
        assert_true(drift > 0);
        assert_near(strtod(status + strlen("drift"), NULL), drift, 0);
    }
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(simulated_time_follows_the_clock_and_stands_in_a_pause),
        scratch_test(a_machine_that_falls_behind_drops_time_and_says_so),
        scratch_test(switching_integrator_restarts_the_drift_and_gives_a_brief_notice),
        scratch_test(the_longest_status_line_fits_up_to_the_help),
        scratch_test(a_loop_restarts_two_seconds_after_rest_unless_the_user_has_meddled),
        scratch_test(the_time_limit_counts_rests),
        scratch_test(n_goes_round_the_scenes_and_back_to_ones_own),
        scratch_test(each_compared_copy_is_the_run_that_its_integrator_gives_alone),
        cmocka_unit_test(no_key_is_bound_twice_in_a_mode),
        scratch_test(views_open_from_the_scene_and_by_key),
        scratch_test(without_utf8_braille_gives_way_to_a_notice),
        scratch_test(a_launched_ball_passes_through_every_dot),
        scratch_test(dragging_back_launches_forward_even_from_outside_the_world),
        scratch_test(drawing_snaps_deletes_undoes_and_saves),
        scratch_test(an_unsaved_drawing_and_other_files_are_guarded),
        scratch_test(a_paste_does_nothing_but_add_to_a_name),
        scratch_test(ctrl_s_saves_a_drawing_and_asks_only_if_it_must),
        scratch_test(a_changed_rate_stays_on_the_status_line),
        scratch_test(the_legend_and_the_status_line_agree_in_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
