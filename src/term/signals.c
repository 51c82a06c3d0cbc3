#include "term/signals.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/select.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/scalar.h"

/* s; some systems refuse a longer time-out. The caller will just wait again. */
static const double LONGEST_WAIT = 1e6;

static const int CAUGHT[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,  SIGPIPE, SIGALRM,
                             SIGUSR1, SIGUSR2, SIGXCPU, SIGWINCH, SIGTSTP, SIGCONT};

/* NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a handler has nothing else */
static volatile sig_atomic_t flags[SIGNAL_COUNT];
static volatile sig_atomic_t ending;
static volatile sig_atomic_t ending_whole_job;
/* NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables) */

/* Curses and stdio would wait for ever on a terminal that does not read. Throwing away what is
 * queued lets them go on, and leaves room for the sequences that restore it. */
static void discard_output(void)
{
    const int saved = errno;
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) == 0 && tcflush(STDOUT_FILENO, TCOFLUSH) == 0)
        flags[SIGNAL_FLUSHED] = true;
    errno = saved;
}

static void on_signal(int number)
{
    const bool was_ending = ending;
    if (number == SIGWINCH)
        flags[SIGNAL_RESIZED] = true;
    else if (number == SIGTSTP)
        flags[SIGNAL_SUSPEND] = true;
    else if (number == SIGCONT)
        flags[SIGNAL_CONTINUED] = true;
    else if (!ending)
        ending = number;
    else if (number == SIGALRM)
        discard_output();
    if (ending && (!was_ending || number == SIGALRM))
        alarm(1);
}

static struct sigaction set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    struct sigaction old = {.sa_handler = SIG_DFL};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, &old);
    return old;
}

void signals_catch(void)
{
    for (int i = 0; i < COUNT_OF(CAUGHT); i++) {
        const bool needed = CAUGHT[i] == SIGWINCH || CAUGHT[i] == SIGCONT || CAUGHT[i] == SIGALRM;
        if (set_handler(CAUGHT[i], on_signal).sa_handler == SIG_IGN && !needed)
            set_handler(CAUGHT[i], SIG_IGN); /* as nohup asked */
    }
    set_handler(SIGXFSZ, SIG_IGN); /* a save over the size limit should fail, not kill */
}

bool signals_take(SignalFlag flag)
{
    if (!flags[flag])
        return false;
    flags[flag] = false;
    return true;
}

int signals_ending(void)
{
    return ending;
}

void signals_raise(int number)
{
    const struct sigaction old = set_handler(number, SIG_DFL);
    if (raise(number) == 0)
        sigaction(number, &old, NULL);
}

bool signals_is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void raise_in_job(int number)
{
    const struct sigaction old = set_handler(number, SIG_DFL);
    if (kill(0, number) == 0)
        sigaction(number, &old, NULL);
}

void signals_stop_job(void)
{
    raise_in_job(SIGTSTP);
}

void signals_interrupt_job(void)
{
    if (ending)
        return;
    on_signal(SIGINT);
    ending_whole_job = true;
}

void signals_end(void)
{
    if (ending_whole_job)
        raise_in_job(ending);
    else if (ending)
        signals_raise(ending);
}

static bool any_signal_pending(void)
{
    return ending || flags[SIGNAL_RESIZED] || flags[SIGNAL_SUSPEND] || flags[SIGNAL_CONTINUED];
}

bool signals_wait(int descriptor, double seconds, bool heed_pending)
{
    /* Blocked from the test to the sleep, so that none can slip in between. */
    sigset_t caught;
    sigset_t usual;
    sigemptyset(&caught);
    for (int i = 0; i < COUNT_OF(CAUGHT); i++)
        sigaddset(&caught, CAUGHT[i]);
    sigprocmask(SIG_BLOCK, &caught, &usual);

    const double span = heed_pending && any_signal_pending() ? 0 : clamp(seconds, 0, LONGEST_WAIT);
    const struct timespec timeout = {(time_t)span, (long)((span - floor(span)) * 1e9)};
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(descriptor, &readable);
    const int ready = pselect(descriptor + 1, &readable, NULL, NULL, &timeout, &usual);
    const bool broken = ready < 0 && errno != EINTR; /* reading will tell how */
    sigprocmask(SIG_SETMASK, &usual, NULL);
    return ready > 0 || broken;
}

double monotonic_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
