/* The real program on a terminal, and every way out of it. */
#include <signal.h>
#include <sys/wait.h>

#include "support/session.h"

static Session *playing(const char *arguments)
{
    Session *session = session_start(formatted("exec fallterm %s", arguments), 80, 24);
    session_await(session, "? help");
    return session;
}

static void await_frame(Session *session, const char *arguments)
{
    session_await(session,
                  shell(formatted("fallterm --print frame --paused %s", arguments)).output);
}

TEST(it_shows_the_run_that_print_computes_at_every_size)
{
    Session *session = playing("--paused classic");
    assert_true(session->alternate_screen && session->mouse && !session->cursor_visible);
    for (int step = 0; step < 90; step++)
        session_type(session, ".");
    await_frame(session, "-t 0.75 classic");
    session_resize(session, 2, 1);
    session_watch(session, 0.1);
    session_resize(session, 133, 41);
    await_frame(session, "-t 0.75 --size 133x41 classic");
    session_type(session, "r\f");
    await_frame(session, "-t 0 --size 133x41 classic");
    session_quit(session);
}

TEST(a_scene_is_composed_for_the_terminal)
{
    Session *session = session_start("exec fallterm --paused --seed 5", 40, 50);
    await_frame(session, "-t 0 --seed 5 --size 40x50");
    session_type(session, ".");
    session_resize(session, 133, 41);
    session_await(session, "KE");
    session_type(session, "r");
    await_frame(session, "-t 0 --seed 5 --size 133x41");
    session_quit(session);
}

TEST(a_watched_file_shows_although_nothing_moves)
{
    write_file("a.scene", "ball x=8 y=0.25");
    Session *session = playing("--paused --watch a.scene");
    write_file("a.scene", "bal x=8 y=0.25");
    session_await(session, "a.scene:1:");
    write_file("a.scene", "ball x=8 y=0.25 mass=4");
    session_await(session, "9.81 J");
    assert_lacks(session->screen, "a.scene:1:");
    session_quit(session);
}

TEST(the_cursor_comes_back_even_if_it_was_saved_while_hidden)
{
    Session *session = playing("--paused");
    vterm_input_write(session->terminal, "\0337", 2); /* as curses does now and then, to scroll */
    session_quit(session);
}

TEST(a_pause_and_a_rest_are_silent)
{
    write_file("a.scene", "ball x=8 y=0.25\n");
    static const char *const CASES[][2] = {{"--paused", "PAUSED"}, {"a.scene", "AT REST"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Session *session = playing(CASES[i][0]);
        session_await(session, CASES[i][1]);
        session_watch(session, 0.2);
        const long before = session->bytes;
        session_watch(session, 0.5);
        assert_int_equal(session->bytes, before);
        session_quit(session);
    }
}

TEST(a_stalled_link_gets_no_more_frames_and_loses_no_keys)
{
    Session *session = playing("elastic");
    session_await(session, "t    1.");
    session->mute = true;
    session_watch(session, 1);
    const long before = session->bytes;
    session_type(session, " i");
    session_watch(session, 0.5);
    assert_int_equal(session->bytes, before);
    session->mute = false;
    session_await(session, "PAUSED  velocity-verlet");
    session_quit(session);
}

TEST(a_terminal_that_never_answers_still_gets_frames)
{
    Session *session = session_start("exec fallterm", 80, 24);
    session->mute = true;
    session_await(session, "t    2.");
    session_quit(session);
}

TEST(ending_signals_restore_the_terminal_and_are_raised_again)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        Session *session = playing("");
        session->mute = true; /* so that replies are still on their way */
        session_watch(session, 0.1);
        assert_int_equal(kill(session->pid, SIGNALS[i]), 0);
        session_watch(session, 0.1);
        session->mute = false;
        session_finish(session, 128 + SIGNALS[i]);
    }
    Session *session = playing("");
    session_type(session, "\003");
    session_finish(session, 128 + SIGINT);
}

TEST(time_stands_still_while_the_process_is_stopped)
{
    Session *session = playing("--speed 100 -r 10 spring");
    assert_int_equal(kill(session->pid, SIGSTOP), 0);
    assert_int_equal(waitpid(session->pid, NULL, WUNTRACED), session->pid);
    session_watch(session, 1);
    session_type(session, " ");
    assert_int_equal(kill(session->pid, SIGCONT), 0);
    session_await(session, "PAUSED");
    session_type(session, " ");
    session_await_gone(session, "PAUSED");
    assert_lacks(session->screen, "SLOW"); /* which a second to catch up with would show */
    session_quit(session);
}

TEST(job_control_works_from_a_shell)
{
    Session *session = session_start("PS1='ready> ' exec sh -i", 80, 24);
    session_type(session, "fallterm & wait; echo waited $((1 + 1))\n");
    session_await(session, "use --time");
    session_watch(session, 0.2);
    assert_false(session->alternate_screen);
    session_type(session, "\003");
    session_watch(session, 0.1);
    session_type(session, "fg\n");
    session_await(session, "? help");
    session_type(session, "\032");
    session_await(session, "Stopped");
    session_await_gone(session, "? help");
    session_type(session, "fg\n");
    session_await(session, "? help");
    assert_true(session->mouse);
    session_type(session, "q");
    session_await_gone(session, "? help");
    session_type(session, "exit 7\n");
    session_finish(session, 7);
}

TEST(it_ends_by_its_own_time_limit_or_by_timeouts)
{
    session_finish(session_start("exec fallterm -t 0.3", 80, 24), 0);
    if (shell("command -v timeout").status != 0)
        skip();
    session_finish(session_start("exec timeout 1 fallterm", 80, 24), 124);
    session_finish(session_start("timeout 1 fallterm; exit $?", 80, 24),
                   124); /* in the background */
}

TEST(a_vanished_terminal_ends_it_and_the_drawing_is_recovered)
{
    Session *session = session_start_detached("exec fallterm -p elastic");
    session_await(session, "? help");
    session_type(session, "dKo");
    session_await(session, "y 6.4");
    session_hang_up(session);
    assert_int_equal(session_await_exit(session), 1);
    session_free(session);
    assert_contains(shell("fallterm --print scene state/fallterm/*").output, "peg x=8.1 y=6.4");
    session = playing("");
    session_await(session, "A drawing was recovered");
    session_quit(session);
}

TEST(a_full_disk_loses_neither_the_file_nor_the_drawing)
{
    write_file("a.scene", "ball x=1 y=1\n");
    Session *session = session_start("ulimit -f 0; exec fallterm a.scene", 80, 24);
    session_await(session, "? help");
    session_type(session, "dow\r");
    session_await(session, "Not saved: File too large");
    assert_string_equal(shell("ls -A; cat a.scene").output, "a.scene\nball x=1 y=1\n");
    session_type(session, "q");
    session_await(session, "unsaved");
    session_type(session, "y");
    session_finish(session, 0);
}

TEST(with_a_piped_scene_keys_come_from_the_terminal)
{
    Session *session = session_start("echo 'ball x=8 y=8' | fallterm --no-mouse -", 80, 24);
    session_await(session, "? help");
    assert_false(session->mouse);
    session_type(session, "i");
    session_await(session, "velocity-verlet");
    session_quit(session);
}

TEST(poor_terminals_work_or_are_refused_by_name)
{
    Session *session = session_start("TERM=vt100 LC_ALL=xx exec fallterm", 80, 24);
    session_await(session, "? help");
    session_type(session, "q");
    session_await_gone(session, "=====");
    session_finish(session, 0);
    static const char *const REFUSED[] = {"TERM=dumb", "unset TERM;"};
    for (int i = 0; i < COUNT_OF(REFUSED); i++) {
        session = session_start(formatted("%s fallterm", REFUSED[i]), 80, 24);
        session_await(session, "fallterm: TERM");
        session_finish(session, 1);
    }
}

TEST(a_scene_too_heavy_shows_slow_and_answers_keys)
{
    write_file("a.scene", "world rate=100000\nballs count=5000 radius=0.04\n");
    Session *session = playing("a.scene");
    session_await(session, "SLOW");
    session_type(session, " ");
    session_await(session, "PAUSED");
    session_quit(session);
}

TEST(any_key_ends_the_screensaver)
{
    Session *session = session_start("exec fallterm -s", 80, 24);
    session_await(session, "marbles --seed ");
    assert_lacks(session->screen, "verlet");
    session_type(session, "\033[15~");
    session_finish(session, 0);
}

TEST(the_screensaver_is_solid_only_where_that_can_be_shown)
{
    static const char *const WAYS[][2] = {
        {"fallterm", "\u2584"},
        {"env TERM=xterm fallterm", "====="},
        {"fallterm --no-color", "====="},
        {"env LC_ALL=C fallterm", "====="},
    };
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        Session *session = session_start(formatted("exec %s -s elastic gas", WAYS[i][0]), 80, 24);
        session_await(session, WAYS[i][1]);
        session_quit(session);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(it_shows_the_run_that_print_computes_at_every_size),
        scratch_test(a_scene_is_composed_for_the_terminal),
        scratch_test(a_watched_file_shows_although_nothing_moves),
        scratch_test(the_cursor_comes_back_even_if_it_was_saved_while_hidden),
        scratch_test(a_pause_and_a_rest_are_silent),
        scratch_test(a_stalled_link_gets_no_more_frames_and_loses_no_keys),
        scratch_test(a_terminal_that_never_answers_still_gets_frames),
        scratch_test(ending_signals_restore_the_terminal_and_are_raised_again),
        scratch_test(time_stands_still_while_the_process_is_stopped),
        scratch_test(job_control_works_from_a_shell),
        scratch_test(it_ends_by_its_own_time_limit_or_by_timeouts),
        scratch_test(a_vanished_terminal_ends_it_and_the_drawing_is_recovered),
        scratch_test(a_full_disk_loses_neither_the_file_nor_the_drawing),
        scratch_test(with_a_piped_scene_keys_come_from_the_terminal),
        scratch_test(poor_terminals_work_or_are_refused_by_name),
        scratch_test(a_scene_too_heavy_shows_slow_and_answers_keys),
        scratch_test(any_key_ends_the_screensaver),
        scratch_test(the_screensaver_is_solid_only_where_that_can_be_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
