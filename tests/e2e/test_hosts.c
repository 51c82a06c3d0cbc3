/* Other people's terminals and machines. */
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/session.h"

static Session *playing(const char *command)
{
    Session *session = session_start(formatted("exec env %s", command), 80, 24);
    session->recording = true;
    session_await(session, "verlet");
    return session;
}

static bool has_sent(const Session *session, const char *bytes)
{
    return strstr(text_string(&session->output), bytes) != NULL;
}

TEST(a_terminal_that_the_host_does_not_know_is_taken_for_an_xterm)
{
    Session *session = playing("TERM=xterm-nonesuch fallterm");
    assert_true(session->mouse && session->alternate_screen);
    session_quit(session);
}

TEST(direct_colour_is_exact_in_any_glyphs)
{
    static const char *const WAYS[] = {"COLORTERM=truecolor fallterm",
                                       "COLORTERM=24bit TERM=xterm LC_ALL=C fallterm",
                                       "COLORTERM=truecolor fallterm --glyphs blocks",
                                       "TERM=xterm-direct fallterm --glyphs braille"};
    write_file("a.scene", "ball x=8 y=4 radius=2 color=#ff8800\n");
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        Session *session = playing(formatted("%s -p a.scene", WAYS[i]));
        session_await_bytes(session, "8;2;255;136;0");
        session_quit(session);
    }
    Session *session = playing("COLORTERM=truecolor STY=1.screen fallterm -p a.scene");
    assert_false(has_sent(session, "8;2;") || has_sent(session, "]11;?"));
    session_quit(session);
}

TEST(the_background_is_asked_for_with_a_bell_in_tmux_too_and_again_at_ctrl_l)
{
    Session *session = playing("TERM=screen-256color fallterm -p");
    assert_true(has_sent(session, "\033]11;?\a"));
    text_free(&session->output);
    session_type(session, "\f");
    session_await_bytes(session, "\033]11;?\a");
    session_quit(session);
}

static void await_frame(Session *session, const char *arguments)
{
    session_await(
        session,
        shell(formatted("fallterm --print frame -p -t 0 %s | sed '$d'", arguments)).output);
}

TEST(blocks_that_take_two_cells_give_way_to_braille)
{
    Session *session = session_start("exec fallterm -p --glyphs blocks classic", 80, 24);
    session->mute = true;
    session_await_bytes(session, "\033[6n");
    text_free(&session->withheld);
    session_type(session, "\033[2;3R");
    await_frame(session, "--glyphs braille classic");
    session_quit(session);
}

TEST(the_aspect_is_that_of_the_font_unless_one_is_given)
{
    Session *session = playing("fallterm -p classic");
    session_type(session, "\033[6;30;10t");
    await_frame(session, "--aspect 3 classic");
    const struct winsize size = {24, 80, 800, 240};
    assert_int_equal(ioctl(session->master, TIOCSWINSZ, &size), 0);
    await_frame(session, "--aspect 1 classic");
    session_quit(session);
    session = playing("fallterm -p --aspect 2 classic");
    session_type(session, "\033[6;30;10ti");
    session_await(session, "velocity-verlet");
    await_frame(session, "classic");
    session_quit(session);
}

TEST(large_frames_are_synchronized_only_where_that_is_offered)
{
    Session *session = playing("fallterm --glyphs blocks gas");
    session_watch(session, 0.2);
    assert_false(has_sent(session, "\033[?2026h"));
    session_type(session, "\033[?2026;2$y");
    session_await_bytes(session, "\033[?2026h");
    session_await_bytes(session, "\033[?2026l");
    session_quit(session);
}

TEST(a_signal_ends_it_while_the_terminal_reads_nothing)
{
    Session *session = session_start("exec fallterm --glyphs blocks -f 240 gas", 200, 60);
    session->mute = true;
    session_await(session, "verlet");
    session_type(session, "de\025# note\rd");
    session_await(session, "t    1.");
    struct pollfd room = {.fd = session->slave, .events = POLLOUT};
    for (int tries = 0; poll(&room, 1, 0) > 0; tries++)
        require(tries < 3000 && poll(NULL, 0, 10) == 0, "the terminal does not fill up");
    assert_int_equal(kill(session->pid, SIGTERM), 0);
    for (int tries = 0; waitpid(session->pid, NULL, WNOHANG) == 0; tries++)
        require(tries < 3000 && poll(NULL, 0, 10) == 0, "it does not exit");
    session->ended = true;
    session_watch(session, 0.1);
    session_assert_restored(session);
    session_free(session);
    assert_contains(shell("cat state/fallterm/*").output, "# note");
}

static Session *drawn_on(const char *environment)
{
    Session *session = playing(formatted("%s fallterm -p elastic", environment));
    session_type(session, "dKo");
    session_await(session, "peg, line");
    return session;
}

TEST(ctrl_c_asks_only_if_the_drawing_cannot_be_recovered)
{
    Session *session = drawn_on("");
    session_type(session, "\003");
    session_finish(session, 128 + SIGINT);
    assert_string_equal(shell("grep -c ^peg state/fallterm/*").output, "1\n");
    session = drawn_on("XDG_STATE_HOME=/dev/null");
    session_type(session, "e\003");
    session_await(session, "No recovery file can be written");
    session_type(session, "w\r");
    session_finish(session, 0);
    assert_contains(shell("cat my-elastic.scene").output, "peg");
}

TEST(a_signal_tries_other_places_for_the_drawing)
{
    Session *session = drawn_on("XDG_STATE_HOME=/dev/null TMPDIR=\"$PWD\"");
    assert_int_equal(kill(session->pid, SIGHUP), 0);
    session_finish(session, 128 + SIGHUP);
    session = playing("TMPDIR=\"$PWD\" fallterm -p");
    session_await(session, "O opens it");
    session_type(session, "Xy");
    session_await(session, "is discarded");
    session_quit(session);
    assert_int_equal(shell("chmod 777 fallterm-*").status, 0); /* so it is not to be trusted */
    session = drawn_on("XDG_STATE_HOME=/dev/null TMPDIR=\"$PWD\"");
    assert_int_equal(kill(session->pid, SIGTERM), 0);
    session_await(session, "the unsaved drawing is in ./recovered-");
    session_finish(session, 128 + SIGTERM);
    assert_string_equal(shell("ls fallterm-*; grep -c ^peg recovered-*").output, "1\n");
}

static Session *answering(const char *attributes, const char *command)
{
    Session *session = session_start(command, 80, 24);
    session->attributes = attributes;
    session->recording = true;
    return session;
}

TEST(a_terminal_without_pixels_gets_blocks_and_only_the_query)
{
    Session *session = answering(NULL, "exec fallterm -p --glyphs pixels classic");
    session_await(session, "has no pixels");
    session_await(session, "\u2584");
    const char *query = strstr(text_string(&session->output), "\033_G");
    assert_true(query && !strstr(query + 1, "\033_G") && !has_sent(session, "\033P"));
    session_quit(session);
    session = answering(AS_SIXEL, "TERM=tmux-256color exec fallterm -p --glyphs pixels");
    session_await(session, "has no pixels");
    assert_false(has_sent(session, "\033_G") || has_sent(session, "\033P"));
    session_quit(session);
    session = answering(NULL, "exec fallterm -p --glyphs pixels");
    session->mute = true;
    session_await(session, "has no pixels");
    session_quit(session);
}

TEST(p_goes_to_pixels_and_back_and_a_pause_is_silent)
{
    static const char *const WAYS[][2] = {{AS_SIXEL, "\033P9;1q"}, {AS_KITTY, "\033_Ga=p"}};
    for (int i = 0; i < COUNT_OF(WAYS); i++) {
        Session *session = answering(WAYS[i][0], "exec fallterm -p --glyphs braille classic");
        session_await(session, "PAUSED");
        assert_false(has_sent(session, "\033_G"));
        session_type(session, "p");
        session_await_bytes(session, WAYS[i][1]);
        session_watch(session, 0.2);
        const long before = session->bytes;
        session_watch(session, 0.3);
        assert_int_equal(session->bytes, before);
        assert_contains(session->screen, "PAUSED");
        session_type(session, "p");
        await_frame(session, "--glyphs braille classic");
        session_quit(session);
    }
}

TEST(images_are_deleted_at_a_resize_a_stop_and_the_end)
{
    static const char DELETION[] = "\033_Ga=d,d=I,i=1,";
    Session *session = answering(AS_KITTY, "PS1='ready> ' exec sh -i");
    session_type(session, "fallterm -p --glyphs pixels\n");
    session_await(session, "PAUSED");
    static const char *const KEYS[] = {"", "\032", "fg\n", "q"};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        text_free(&session->output);
        session_type(session, KEYS[i]);
        session_resize(session, 90, 30);
        session_await_bytes(session, i == 2 ? "\033_Ga=t,i=1," : DELETION);
        session_await(session, i % 2 ? "ready>" : "PAUSED");
        session_watch(session, 0.1);
    }
    session_type(session, "exit 7\n");
    session_finish(session, 7);
}

TEST(the_screensaver_prefers_pixels_and_keeps_sixel_off_the_last_row)
{
    Session *session = answering(AS_SIXEL, "TERM=xterm LC_ALL=C exec fallterm -s elastic");
    session_await_bytes(session, "\033P9;1q");
    session_watch(session, 0.2);
    assert_true(has_sent(session, "\033[23;") && !has_sent(session, "\033[24;"));
    session_quit(session);
}

TEST(options_are_remembered_unless_it_prints)
{
    Session *session =
        playing("FALLTERM_OPTIONS=' --glyphs braille -i rk4\t-p' fallterm -i verlet classic");
    await_frame(session, "--glyphs braille classic");
    session_quit(session);
    assert_int_equal(shell("FALLTERM_OPTIONS=--nonsense fallterm --print frame").status, 0);
    assert_contains(shell("FALLTERM_OPTIONS=--fps fallterm 30").output,
                    "in FALLTERM_OPTIONS: --fps needs a value");
    assert_contains(shell("FALLTERM_OPTIONS='--set angle=3 --set gravity=abc' fallterm").output,
                    "in FALLTERM_OPTIONS: gravity must be");
    assert_contains(shell("FALLTERM_OPTIONS='--ball 9' fallterm").output,
                    "in FALLTERM_OPTIONS: there is no ball 9");
}

TEST(leaving_gives_the_command_that_brings_a_scene_back)
{
    Session *session = session_start("exec fallterm -p --no-status marbles", 100, 30);
    session_await(session, "|");
    session_watch(session, 0.2);
    write_file("seen", session->screen);
    session_type(session, "q");
    session_await(session, "to see it again: fallterm marbles --seed ");
    assert_contains(session->screen, " --size 100x30\n");
    const char *command = strstr(session->screen, "fallterm marbles");
    assert_file_is("seen", shell(formatted("%.*s --print frame -t 0 --no-status",
                                           (int)strcspn(command, "\n"), command))
                               .output);
    session_finish(session, 0);
}

TEST(a_machine_in_sixel_is_made_for_the_whole_pane)
{
    Session *session = answering(AS_SIXEL, "exec fallterm -s marbles");
    session_await_bytes(session, "\033P9;1q");
    session_type(session, "q");
    session_await(session, "to see it again");
    assert_contains(session->screen, " --size 80x24\n");
    session_finish(session, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_terminal_that_the_host_does_not_know_is_taken_for_an_xterm),
        scratch_test(direct_colour_is_exact_in_any_glyphs),
        scratch_test(the_background_is_asked_for_with_a_bell_in_tmux_too_and_again_at_ctrl_l),
        scratch_test(blocks_that_take_two_cells_give_way_to_braille),
        scratch_test(the_aspect_is_that_of_the_font_unless_one_is_given),
        scratch_test(large_frames_are_synchronized_only_where_that_is_offered),
        scratch_test(a_signal_ends_it_while_the_terminal_reads_nothing),
        scratch_test(ctrl_c_asks_only_if_the_drawing_cannot_be_recovered),
        scratch_test(a_signal_tries_other_places_for_the_drawing),
        scratch_test(a_terminal_without_pixels_gets_blocks_and_only_the_query),
        scratch_test(p_goes_to_pixels_and_back_and_a_pause_is_silent),
        scratch_test(images_are_deleted_at_a_resize_a_stop_and_the_end),
        scratch_test(the_screensaver_prefers_pixels_and_keeps_sixel_off_the_last_row),
        scratch_test(options_are_remembered_unless_it_prints),
        scratch_test(leaving_gives_the_command_that_brings_a_scene_back),
        scratch_test(a_machine_in_sixel_is_made_for_the_whole_pane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
