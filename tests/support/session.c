#include "support/session.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/utf8.h"
#include "term/signals.h"

static const double PATIENCE = 30; /* s; ample for a loaded machine under the sanitizers */
static const double GLANCE = 0.01; /* s */

static int on_property(VTermProp property, VTermValue *value, void *user)
{
    Session *session = user;
    if (property == VTERM_PROP_CURSORVISIBLE)
        session->cursor_visible = value->boolean;
    else if (property == VTERM_PROP_ALTSCREEN)
        session->alternate_screen = value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        session->mouse = value->number != VTERM_PROP_MOUSE_NONE;
    return 1;
}

static void on_reply(const char *bytes, size_t length, void *user)
{
    Session *session = user;
    if (session->attributes && length > 3 && bytes[2] == '?' && bytes[length - 1] == 'c')
        text_add(&session->withheld, session->attributes);
    else
        text_append(&session->withheld, (Slice){bytes, (int)length});
}

static void start_emulator(Session *session, int columns, int rows)
{
    static const VTermScreenCallbacks CALLBACKS = {.settermprop = on_property};
    session->terminal = vterm_new(rows, columns);
    require(session->terminal, "out of memory");
    vterm_set_utf8(session->terminal, 1);
    vterm_output_set_callback(session->terminal, on_reply, session);
    VTermScreen *screen = vterm_obtain_screen(session->terminal);
    vterm_screen_set_callbacks(screen, &CALLBACKS, session);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
}

static _Noreturn void become(const Session *session, const char *command, bool controlling)
{
    static const int INHERITED[] = {SIGINT, SIGQUIT, SIGHUP, SIGPIPE, SIGTSTP, SIGTTOU, SIGTTIN};
    bool good = setsid() >= 0 && (!controlling || ioctl(session->slave, TIOCSCTTY, 0) == 0);
    for (int i = 0; i < COUNT_OF(INHERITED); i++)
        good &= signal(INHERITED[i], SIG_DFL) != SIG_ERR;
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        good &= dup2(session->slave, descriptor) >= 0;
    close(session->master);
    close(session->slave);
    good &= !(setenv("TERM", "xterm-256color", 1) | setenv("LC_ALL", "C.UTF-8", 1) |
              unsetenv("NO_COLOR") | unsetenv("LINES") | unsetenv("COLUMNS") | unsetenv("ENV") |
              unsetenv("COLORTERM") | unsetenv("STY"));
    if (good)
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

static Session *start(const char *command, int columns, int rows, bool controlling)
{
    put_program_on_path();
    Session *session = array_new(1, sizeof *session);
    require(session, "out of memory");
    session->master = posix_openpt(O_RDWR | O_NOCTTY);
    require(session->master >= 0 && grantpt(session->master) == 0 && unlockpt(session->master) == 0,
            "no pseudo-terminal");
    const char *name = ptsname(session->master);
    session->slave = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    require(tcgetattr(session->slave, &session->modes) == 0, "no pseudo-terminal");
    start_emulator(session, columns, rows);
    session_resize(session, columns, rows);
    session->pid = fork();
    require(session->pid >= 0, "cannot fork");
    if (session->pid == 0)
        become(session, command, controlling);
    return session;
}

Session *session_start(const char *command, int columns, int rows)
{
    return start(command, columns, rows, true);
}

Session *session_start_detached(const char *command)
{
    return start(command, 80, 24, false);
}

void session_hang_up(Session *session)
{
    if (session->master >= 0)
        close(session->master);
    session->master = -1;
}

void session_free(Session *session)
{
    if (!session->ended && kill(session->pid, SIGKILL) == 0)
        waitpid(session->pid, NULL, 0);
    session_hang_up(session);
    close(session->slave);
    vterm_free(session->terminal);
    text_free(&session->withheld);
    text_free(&session->output);
    free(session);
}

void session_type(Session *session, const char *keys)
{
    require(write(session->master, keys, strlen(keys)) == (ssize_t)strlen(keys), "cannot type");
}

/* Whether the emulator would mark a paste. */
static bool brackets_pastes(Session *session)
{
    const int before = session->withheld.length;
    vterm_keyboard_start_paste(session->terminal);
    const bool marked = session->withheld.length > before;
    if (marked)
        session->withheld.bytes[session->withheld.length = before] = '\0';
    return marked;
}

void session_paste(Session *session, const char *text)
{
    session_type(session,
                 brackets_pastes(session) ? formatted("\033[200~%s\033[201~", text) : text);
}

void session_resize(Session *session, int columns, int rows)
{
    const struct winsize size = {(unsigned short)rows, (unsigned short)columns,
                                 (unsigned short)(8 * columns), (unsigned short)(16 * rows)};
    vterm_set_size(session->terminal, rows, columns);
    require(ioctl(session->master, TIOCSWINSZ, &size) == 0, "cannot resize");
}

static void capture(Session *session)
{
    int rows = 0;
    int columns = 0;
    vterm_get_size(session->terminal, &rows, &columns);
    const VTermScreen *screen = vterm_obtain_screen(session->terminal);
    char *end = session->screen;
    const char *limit =
        session->screen + sizeof session->screen - (size_t)(UTF8_LONGEST * columns + 2);
    for (int row = 0; row < rows && end < limit; row++) {
        const char *line = end;
        end += vterm_screen_get_text(screen, end, (size_t)UTF8_LONGEST * (size_t)columns,
                                     (VTermRect){row, row + 1, 0, columns});
        while (end > line && end[-1] == ' ')
            end--;
        *end++ = '\n';
    }
    *end = '\0';
}

/* Returns whether there was any output. */
static bool relay(Session *session)
{
    if (!session->mute && session->withheld.length > 0 && session->master >= 0) {
        session_type(session, text_string(&session->withheld));
        text_free(&session->withheld);
    }
    struct pollfd master = {.fd = session->master, .events = POLLIN};
    char bytes[4096];
    const ssize_t count = poll(&master, 1, 2) > 0 ? read(session->master, bytes, sizeof bytes) : 0;
    if (count <= 0)
        return false;
    session->bytes += count;
    if (session->recording)
        text_append(&session->output, (Slice){bytes, (int)count});
    vterm_input_write(session->terminal, bytes, (size_t)count);
    return true;
}

void session_watch(Session *session, double seconds)
{
    int status = 0;
    if (!session->ended && waitpid(session->pid, &status, WNOHANG) == session->pid) {
        session->ended = true;
        session->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    /* On past the time while output keeps coming, so as not to stop inside a frame. */
    const double end = monotonic_seconds() + seconds;
    while (monotonic_seconds() < end + (relay(session) ? 1 : 0))
        continue;
    capture(session);
}

static void await_text(Session *session, const char *text, bool present)
{
    const double limit = monotonic_seconds() + PATIENCE;
    do {
        session_watch(session, GLANCE);
        require(monotonic_seconds() < limit, "waited in vain for '%s' to %s:\n%s", text,
                present ? "show" : "go", session->screen);
    } while ((strstr(session->screen, text) != NULL) != present);
}

void session_await(Session *session, const char *text)
{
    await_text(session, text, true);
}

void session_await_gone(Session *session, const char *text)
{
    await_text(session, text, false);
}

void session_await_bytes(Session *session, const char *bytes)
{
    const double limit = monotonic_seconds() + PATIENCE;
    session->recording = true;
    while (!strstr(text_string(&session->output), bytes)) {
        session_watch(session, GLANCE);
        require(monotonic_seconds() < limit, "waited in vain for the bytes '%s':\n%s",
                excerpt_of(slice_of(bytes), 40).text, session->screen);
    }
}

int session_await_exit(Session *session)
{
    const double limit = monotonic_seconds() + PATIENCE;
    while (!session->ended) {
        session_watch(session, GLANCE);
        require(monotonic_seconds() < limit, "it does not exit:\n%s", session->screen);
    }
    return session->status;
}

void session_assert_restored(Session *session)
{
    struct termios modes;
    assert_int_equal(tcgetattr(session->slave, &modes), 0);
    assert_int_equal(modes.c_lflag, session->modes.c_lflag);
    assert_int_equal(modes.c_iflag, session->modes.c_iflag);
    assert_int_equal(modes.c_oflag, session->modes.c_oflag);
    assert_true(session->cursor_visible);
    assert_false(session->alternate_screen);
    assert_false(session->mouse);
    assert_false(brackets_pastes(session));
    assert_memory_equal(modes.c_cc, session->modes.c_cc, sizeof modes.c_cc);
}

static void assert_no_input_left(Session *session)
{
    struct termios raw = session->modes;
    raw.c_lflag &= ~(tcflag_t)ICANON;
    assert_int_equal(tcsetattr(session->slave, TCSANOW, &raw), 0);
    struct pollfd slave = {.fd = session->slave, .events = POLLIN};
    require(poll(&slave, 1, 20) == 0, "input is left for the shell");
}

void session_finish(Session *session, int status)
{
    require(session_await_exit(session) == status, "exit %d, not %d:\n%s", session->status, status,
            session->screen);
    session_assert_restored(session);
    assert_no_input_left(session);
    session_free(session);
}

void session_quit(Session *session)
{
    session_type(session, "q");
    session_finish(session, 0);
}

VTermScreenCell session_cell(const Session *session, uint32_t character)
{
    int rows = 0;
    int columns = 0;
    vterm_get_size(session->terminal, &rows, &columns);
    VTermScreenCell cell = {0};
    for (int at = 0; at < rows * columns && cell.chars[0] != character; at++)
        vterm_screen_get_cell(vterm_obtain_screen(session->terminal),
                              (VTermPos){at / columns, at % columns}, &cell);
    require(cell.chars[0] == character, "no U+%04X on the screen:\n%s", character, session->screen);
    return cell;
}
