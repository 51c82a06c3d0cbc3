#include "term/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/scalar.h"
#include "term/signals.h"

/* s; the longest that leaving waits for replies, which the shell would otherwise read. */
static const double PARTING_TIMEOUT = 5;
static const double PIXELS_TIMEOUT = 1; /* s */

/* Device status report. The better-known query for the cursor has a reply that can look like F3. */
static const char ASK_STATUS[] = "\x1b[5n";

/* Draining is harmless, and stops a background job as any change to the terminal would. Returns
 * false if the program should end instead. */
static bool wait_for_foreground(void)
{
    int failure = EINTR;
    while (failure == EINTR && !signals_ending())
        failure = tcdrain(STDOUT_FILENO) == 0 ? 0 : errno;
    signals_take(SIGNAL_CONTINUED);
    return failure == 0;
}

TerminalInfo terminal_info(void)
{
    struct winsize size = {0};
    Capabilities capabilities;
    Error error;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !terminfo_inspect(&capabilities, &error))
        return (TerminalInfo){0};
    return (TerminalInfo){size.ws_col, size.ws_row, capabilities.colors};
}

bool terminal_is_in_background(void)
{
    const pid_t foreground = tcgetpgrp(STDOUT_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* Standard input, unless the scene came that way. */
static int open_keyboard(void)
{
    if (isatty(STDIN_FILENO))
        return dup(STDIN_FILENO);
    const int controlling = open("/dev/tty", O_RDONLY);
    return controlling >= 0 ? controlling : dup(STDOUT_FILENO);
}

static void ask(Terminal *terminal)
{
    if (!pacer_wants_query(&terminal->pacer))
        return;
    terminal->lost |= !wire_send(&terminal->display.wire, ASK_STATUS);
    pacer_asked(&terminal->pacer, monotonic_seconds());
}

static void hold(Terminal *terminal)
{
    terminal->held = true;
    terminal->lost |= !display_set_reports(&terminal->display, true);
}

bool terminal_open(Terminal *terminal, DisplayStyle style, Error *error)
{
    *terminal = (Terminal){0};
    if (!wait_for_foreground())
        return FAIL(error, "cannot use the terminal from the background");
    terminal->keyboard = open_keyboard();
    if (terminal->keyboard < 0)
        return FAIL(error, "cannot read the terminal: %s", strerror(errno));
    if (!display_open(&terminal->display, style, error)) {
        close(terminal->keyboard);
        return false;
    }
    terminal->pacer = pacer_new(style.fps, style.baud, terminal->display.capabilities.ansi);
    hold(terminal);
    return true;
}

void terminal_fit(Terminal *terminal)
{
    Display *display = &terminal->display;
    display_fit(display);
    if (display->capabilities.takes_queries)
        terminal->lost |=
            (display->traits.colors > 0 && !wire_send(&display->wire, ASK_BACKGROUND)) ||
            !wire_send(&display->wire, ASK_CELL_SIZE ASK_SYNCHRONIZES);
    if (terminal->pacer.state == PACER_PROBING && !pacer_awaits_reply(&terminal->pacer))
        ask(terminal);
}

void terminal_measure_blocks(Terminal *terminal)
{
    Display *display = &terminal->display;
    if (terminal->measured_blocks || !display->capabilities.ansi || display->rows < 2)
        return;
    terminal->measured_blocks = display->needs_clear = true;
    terminal->lost |= !wire_send(&display->wire, ASK_BLOCK_WIDTH);
}

double terminal_ask_for_pixels(Terminal *terminal)
{
    Display *display = &terminal->display;
    if (!display->capabilities.takes_queries || display->capabilities.multiplexed ||
        display->traits.colors == 0)
        return -INFINITY;
    if (terminal->pixels_due == 0) {
        terminal->pixels_due = monotonic_seconds() + PIXELS_TIMEOUT;
        display->needs_clear = true; /* some terminals show a query that they do not know */
        terminal->lost |= !wire_send(&display->wire, ASK_PIXELS);
        ask(terminal); /* so that leaving waits for the answers */
    }
    return display->traits.told_attributes ? -INFINITY : terminal->pixels_due;
}

void terminal_show(Terminal *terminal, const Canvas *canvas)
{
    Display *display = &terminal->display;
    display->wire.used = false;
    terminal->lost |= !display_show(display, canvas);
    if (!display->wire.used)
        return;
    ask(terminal);
    pacer_sent(&terminal->pacer, display->wire.sent, monotonic_seconds());
    display->wire.sent = 0;
}

/* Whether the terminal would have sent us this signal for the event, had we not taken its key. */
static bool stands_for(const Event *event, Rune key, int number)
{
    return event->kind == EVENT_KEY && key && event->key == key &&
           tcgetpgrp(STDOUT_FILENO) == getpgrp() && !signals_is_ignored(number);
}

static void take(Terminal *terminal, Decoded decoded, double now, Input *input)
{
    if (decoded.reply && terminal->display.capabilities.ansi)
        pacer_answered(&terminal->pacer, now);
    if (decoded.other.length > 0)
        input->learnt |= display_learn(&terminal->display, decoded.other);
    for (int i = 0; i < decoded.count; i++) {
        const Event *event = &decoded.events[i];
        input->interrupt |= stands_for(event, terminal->display.interrupt_key, SIGINT);
        input->suspend |= stands_for(event, terminal->display.suspend_key, SIGTSTP);
        if (!input->suspend && !input->interrupt &&
            !signals_ending()) /* what follows was meant for the shell */
            input->events[input->count++] = *event;
    }
}

static void read_keyboard(Terminal *terminal, Input *input)
{
    unsigned char bytes[MOST_BYTES_READ];
    const ssize_t count = read(terminal->keyboard, bytes, sizeof bytes);
    terminal->lost |= count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    const double now = monotonic_seconds();
    for (ssize_t i = 0; i < count; i++)
        take(terminal, decoder_feed(&terminal->decoder, bytes[i], now), now, input);
}

static void hear(Terminal *terminal, double deadline, bool heed_signals, Input *input)
{
    const double give_up_at =
        decoder_deadline(&terminal->decoder, pacer_awaits_reply(&terminal->pacer));
    deadline = lesser(deadline, give_up_at);
    input->count = 0;
    input->suspend = input->interrupt = input->learnt = false;
    if (signals_wait(terminal->keyboard, deadline - monotonic_seconds(), heed_signals)) {
        read_keyboard(terminal, input);
        return;
    }
    /* Only now, with nothing left to read, is it sure that what we wait for has not come. */
    const double now = monotonic_seconds();
    if (now >= give_up_at)
        take(terminal, decoder_give_up(&terminal->decoder, now), now, input);
    pacer_tick(&terminal->pacer, now);
}

void terminal_wait(Terminal *terminal, double deadline, Input *input)
{
    if (terminal->decoder.length > 0) /* it may be waiting on a reply that never comes */
        deadline = lesser(deadline, pacer_deadline(&terminal->pacer));
    hear(terminal, deadline, true, input);
}

/* The last query follows the switching off of the mouse, so its reply is the last thing that the
 * terminal will send of its own accord. */
static void collect_replies(Terminal *terminal)
{
    ask(terminal);
    const double limit = monotonic_seconds() + PARTING_TIMEOUT;
    while (!terminal->lost && pacer_awaits_reply(&terminal->pacer) && monotonic_seconds() < limit) {
        Input ignored;
        hear(terminal, lesser(limit, pacer_deadline(&terminal->pacer)), false, &ignored);
    }
    pacer_expire_soon(&terminal->pacer, monotonic_seconds());
    terminal->decoder = (Decoder){0};
}

static void release(Terminal *terminal)
{
    if (!terminal->held)
        return;
    /* Killed while stopped, we may be in the background, and must not stop again. */
    sigset_t stopper;
    sigset_t usual;
    sigemptyset(&stopper);
    sigaddset(&stopper, SIGTTOU);
    sigprocmask(SIG_BLOCK, &stopper, &usual);
    terminal->lost |= !display_set_reports(&terminal->display, false);
    if (!terminal_is_in_background())
        collect_replies(terminal);
    terminal->lost |= !display_leave(&terminal->display);
    terminal->held = false;
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

void terminal_close(Terminal *terminal)
{
    release(terminal);
    display_free(&terminal->display);
    close(terminal->keyboard);
}

void terminal_reclaim(Terminal *terminal)
{
    if (!wait_for_foreground()) {
        terminal->lost |= !signals_ending();
        return;
    }
    pacer_expire_soon(&terminal->pacer, monotonic_seconds());
    display_return(&terminal->display, !terminal->held);
    hold(terminal);
}

void terminal_suspend(Terminal *terminal, bool whole_job)
{
    release(terminal);
    if (whole_job)
        signals_stop_job();
    else
        signals_raise(SIGTSTP);
    terminal_reclaim(terminal);
}
