/* The terminal as a whole: frames out at the link's pace, events in, and no mess left behind. */
#ifndef TERM_TERMINAL_H
#define TERM_TERMINAL_H

#include "term/decoder.h"
#include "term/display.h"
#include "term/pacer.h"

typedef struct {
    Display display;
    Pacer pacer;
    Decoder decoder;
    int keyboard; /* a descriptor of our own */
    bool held;    /* its modes are ours, and need restoring */
    bool lost;
    bool measured_blocks;
    double pixels_due; /* when it will have said whether it has any, if ever; 0 until it is asked */
} Terminal;

enum { MOST_BYTES_READ = 256 };

typedef struct {
    Event events[MOST_BYTES_READ + MOST_HELD_KEYS];
    int count;
    bool suspend, interrupt; /* Ctrl-Z or Ctrl-C came after those */
    bool learnt; /* the display's traits have changed, so the picture should be drawn again */
} Input;

/* What can be told of standard output before it is taken over. Zeros for what cannot. */
typedef struct {
    int columns, rows, colors;
} TerminalInfo;

TerminalInfo terminal_info(void);
bool terminal_is_in_background(void);

/* A background job stops here until it is brought to the foreground. */
bool terminal_open(Terminal *terminal, DisplayStyle style, Error *error);
void terminal_close(Terminal *terminal);

/* Restores the terminal, stops, and takes it again. For Ctrl-Z the whole job stops, but only after
 * that: a parent such as make that stopped first would give the shell a terminal still in our
 * modes. */
void terminal_suspend(Terminal *terminal, bool whole_job);
/* After a stop that came unannounced. */
void terminal_reclaim(Terminal *terminal);

/* Follows the terminal's size, and asks again for its background and the size of its cells. */
void terminal_fit(Terminal *terminal);
/* Asks, once, how wide a block is. The plain picture does not, as that takes more than ASCII. */
void terminal_measure_blocks(Terminal *terminal);

/* Asks, once, whether it has pixels. Returns the time, in monotonic_seconds, until which it is
 * worth waiting for the answer; that is past once the answer has come. */
double terminal_ask_for_pixels(Terminal *terminal);

void terminal_show(Terminal *terminal, const Canvas *canvas);

/* Sleeps until the deadline, in monotonic_seconds, or until anything happens. */
void terminal_wait(Terminal *terminal, double deadline, Input *input);

#endif
