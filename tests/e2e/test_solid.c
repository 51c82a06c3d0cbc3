/* Solid colour on a terminal, where frames go past curses. */
#include <signal.h>

#include "support/session.h"

static const char SCENE[] = "ball x=8 y=4.5 radius=2 color=#ff8700\n"
                            "plank x=1 y=1 x2=9 y2=2\n";

/* Waits until the middle of the ball is this colour, by way of a reversed blank. */
static void await_ball(Session *session, VTermPos middle, int color)
{
    VTermScreenCell cell = {0};
    for (int glance = 0; glance < 3000 && !(cell.attrs.reverse && cell.fg.indexed.idx == color);
         glance++) {
        session_watch(session, 0.01);
        vterm_screen_get_cell(vterm_obtain_screen(session->terminal), middle, &cell);
    }
    assert_true(cell.attrs.reverse);
    assert_int_equal(cell.fg.indexed.idx, color);
}

TEST(blocks_outlast_a_resize_and_a_stop_and_leave_nothing_behind)
{
    write_file("a.scene", SCENE);
    Session *session = session_start("exec fallterm -p --glyphs blocks a.scene", 80, 24);
    await_ball(session, (VTermPos){11, 37}, 208);
    session_resize(session, 160, 47);
    await_ball(session, (VTermPos){22, 75}, 208);
    assert_int_equal(kill(session->pid, SIGSTOP) | kill(session->pid, SIGCONT), 0);
    session_type(session, "\033]11;rgb:ffff/ffff/ffff\033\\i");
    session_await(session, "velocity-verlet");
    await_ball(session, (VTermPos){22, 75}, 208);
    session_type(session, "G");
    session_await(session,
                  shell("fallterm -p -t 0 --size 160x47 --print frame a.scene | head -45").output);
    session_quit(session);
}

TEST(eight_colours_give_the_nearest)
{
    write_file("a.scene", SCENE);
    Session *session = session_start("TERM=xterm exec fallterm -p --glyphs blocks a.scene", 80, 24);
    await_ball(session, (VTermPos){11, 37}, 3);
    session_quit(session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(blocks_outlast_a_resize_and_a_stop_and_leave_nothing_behind),
        scratch_test(eight_colours_give_the_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
