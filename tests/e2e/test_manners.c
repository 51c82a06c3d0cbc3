/* What real terminals, shells and people's fingers do. */
#include "support/session.h"
#include "term/signals.h"

static Session *playing(const char *command)
{
    Session *session = session_start(command, 80, 24);
    session_await(session, "? help");
    return session;
}

TEST(a_paste_is_never_keys_and_alt_leaves_the_prompt_alone)
{
    write_file("a.scene", "ball x=1 y=1\n");
    Session *session = playing("exec fallterm a.scene");
    session_paste(session, "do it now\rmany \032\003 q");
    session_await(session, "pasted text is ignored");
    session_type(session, "w\025b\033b");
    session_paste(session, ".scene\r");
    session_await(session, "Save as: b.scene_");
    assert_file_is("a.scene", "ball x=1 y=1\n");
    session_type(session, "\033");
    session_await_gone(session, "Save as");
    session_quit(session);
}

TEST(ctrl_s_does_not_freeze_the_screen)
{
    Session *session = playing("exec fallterm");
    session_type(session, "\023 ");
    session_await(session, "PAUSED");
    session_quit(session);
}

/* The parent stops at once. With the terminal's replies held back, we cannot have finished. */
TEST(ctrl_z_stops_a_parent_only_once_the_terminal_is_restored)
{
    Session *session = session_start("PS1='ready> ' exec sh -i", 80, 24);
    session_type(session, "sh -c 'fallterm; echo back $?'\n");
    session_await(session, "t    1.");
    session->mute = true;
    session_type(session, "\032");
    session_watch(session, 0.3);
    assert_lacks(session->screen, "Stopped");
    session->mute = false;
    session_await(session, "Stopped");
    assert_true(session->cursor_visible && !session->alternate_screen && !session->mouse);
    session_type(session, "fg\n");
    session_await(session, "? help");
    session_type(session, "q");
    session_await(session, "back 0");
    session_type(session, "exit 7\n");
    session_finish(session, 7);
}

TEST(ctrl_c_ends_a_parent_only_once_the_terminal_is_restored)
{
    Session *session = session_start("PS1='ready> ' exec sh -i", 80, 24);
    session_type(session, "echo planks | xargs fallterm\n");
    session_await(session, "t    1.");
    session->mute = true;
    session_type(session, "\003");
    session_watch(session, 0.3);
    assert_lacks(session->screen, "ready>");
    session->mute = false;
    session_await(session, "\nready>");
    session_type(session, "exit 7\n");
    session_finish(session, 7);
}

TEST(no_picture_stays_where_the_alternate_screen_is_only_promised)
{
    Session *session = session_start("TERM=screen exec fallterm --seed 1", 80, 24);
    session_await(session, "? help");
    vterm_input_write(session->terminal, "\033[?1049l", strlen("\033[?1049l"));
    session_await_gone(session, "? help");
    session_type(session, "\f");
    session_await(session, "? help");
    session_type(session, "q");
    session_await_exit(session);
    assert_int_equal(strspn(session->screen, "\n"), 24);
    session_finish(session, 0);
}

TEST(baud_bounds_the_bytes_though_the_terminal_answers_at_once)
{
    const double start = monotonic_seconds();
    Session *session = playing("exec fallterm --baud 38400 gas");
    session_await(session, "t    2.");
    const double one_frame = 80 * 24 * 4;
    assert_true((double)session->bytes < 3840 * (monotonic_seconds() - start) + one_frame);
    session_quit(session);
}

static int colour_of(const Session *session, char glyph)
{
    const VTermColor colour = session_cell(session, (uint32_t)glyph).fg;
    return VTERM_COLOR_IS_DEFAULT_FG(&colour) ? -1 : colour.indexed.idx;
}

TEST(colours_are_sent_and_follow_the_background)
{
    write_file("a.scene", "ball x=8 y=4 color=yellow\n");
    Session *session = playing("exec fallterm -p a.scene");
    const int on_either = colour_of(session, '(');
    assert_in_range(on_either, 16, 231);
    assert_true(session_cell(session, 'P').attrs.reverse);
    session_type(session, "\033]11;rgb:0000/0000/0000\033\\i");
    session_await(session, "velocity-verlet");
    assert_int_not_equal(colour_of(session, '('), on_either);
    session_quit(session);
    session = playing("exec fallterm -p --no-color a.scene");
    assert_int_equal(colour_of(session, '('), -1);
    session_quit(session);
}

TEST(wide_and_combining_characters_keep_the_box_straight)
{
    write_file("\u7389.scene", "title \u843d\u3061\u308b cafe\u0301\nball x=1 y=1\n");
    Session *session = playing("exec fallterm -p *.scene");
    session_type(session, "?");
    session_await(session, "\u7389.scene  \u843d\u3061\u308b cafe\u0301 ");
    assert_int_equal(session_cell(session, 0x843d).width, 2);
    session_type(session, "??");
    session_await(session, shell("fallterm -p -t 0 --print frame *.scene").output);
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_paste_is_never_keys_and_alt_leaves_the_prompt_alone),
        scratch_test(ctrl_s_does_not_freeze_the_screen),
        scratch_test(ctrl_z_stops_a_parent_only_once_the_terminal_is_restored),
        scratch_test(ctrl_c_ends_a_parent_only_once_the_terminal_is_restored),
        scratch_test(no_picture_stays_where_the_alternate_screen_is_only_promised),
        scratch_test(baud_bounds_the_bytes_though_the_terminal_answers_at_once),
        scratch_test(colours_are_sent_and_follow_the_background),
        scratch_test(wide_and_combining_characters_keep_the_box_straight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
