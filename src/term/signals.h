/* Signals, as flags that the main loop reads; and the one place where the program sleeps. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <stdbool.h>

typedef enum {
    SIGNAL_RESIZED,
    SIGNAL_SUSPEND,
    SIGNAL_CONTINUED,
    SIGNAL_FLUSHED, /* output that the terminal was not reading has been thrown away */
    SIGNAL_COUNT,
} SignalFlag;

/* Call it before curses starts, which then installs no handlers of its own. Once a signal has asked
 * the program to end, no write to the terminal blocks for more than a second. */
void signals_catch(void);

/* Whether that has happened since the last call. */
bool signals_take(SignalFlag flag);

/* The signal that has asked the program to end, or 0. */
int signals_ending(void);

/* Asks the program to end as at Ctrl-C. The rest of the process group gets SIGINT only from
 * signals_end, so that no parent dies and hands the shell a terminal that is still in our modes. */
void signals_interrupt_job(void);
/* Dies of the signal that has asked the program to end, if one has. */
void signals_end(void);

/* Lets a signal do what it would have done had it not been caught. */
void signals_raise(int number);

/* Whether whoever started us has said to ignore this signal. */
bool signals_is_ignored(int number);
/* Stops the whole process group, as the terminal would at Ctrl-Z, until it is continued. */
void signals_stop_job(void);

/* Sleeps until there is input, a signal arrives, or the seconds, which may be INFINITY, have
 * passed. With `heed_pending`, a signal that has not been dealt with yet also ends it. Returns
 * whether there is input. */
bool signals_wait(int descriptor, double seconds, bool heed_pending);

/* Seconds on a clock that never jumps. */
double monotonic_seconds(void);

#endif
