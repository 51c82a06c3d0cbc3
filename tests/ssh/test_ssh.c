/* Through a real SSH client and server. with-keys.sh sets them up. */
#include "support/session.h"

/* In other locales curses repeats characters with a sequence that libvterm 0.1 gets wrong. */
static Session *connect_and_play(void)
{
    Session *session =
        session_start("exec ssh -F \"$SSH_CONFIG\" box \"echo \\$\\$ > '$PWD/pid'; "
                      "LC_ALL=C.UTF-8 XDG_STATE_HOME='$XDG_STATE_HOME' exec '$FALLTERM' --seed 1\"",
                      80, 24);
    session_await(session, "? help");
    return session;
}

/* A zombie has exited; collecting it is up to init. */
static bool is_alive(void)
{
    return shell("ps -o stat= -p \"$(cat pid)\" | grep -v Z").status == 0;
}

TEST(it_pauses_cycles_resizes_and_quits)
{
    Session *session = connect_and_play();
    session_type(session, " ");
    session_await(session, "PAUSED  verlet");
    session_type(session, "i");
    session_await(session, "PAUSED  velocity-verlet");
    session_type(session, "Ir");
    session_resize(session, 120, 40);
    session_await(session, shell("fallterm --print frame -p -t 0 --size 120x40").output);
    session_quit(session);
    assert_false(is_alive());
}

TEST(a_dropped_connection_leaves_no_process)
{
    Session *session = connect_and_play();
    assert_true(is_alive());
    session_free(session); /* which kills the client */
    for (int tries = 0; is_alive(); tries++)
        require(tries < 300 && shell("sleep 0.1").status == 0, "fallterm outlives its connection");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(it_pauses_cycles_resizes_and_quits),
        scratch_test(a_dropped_connection_leaves_no_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
