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
    double heard_at; /* s; when the last byte came */
    int keyboard;    /* a descriptor of our own */
    bool held;       /* its modes are ours, and need restoring */
    bool lost;
} Terminal;

enum { MOST_BYTES_READ = 256 };

typedef struct {
    Event events[MOST_BYTES_READ + 2];
    int count;
} Input;

/* A background job stops here until it is brought to the foreground. */
bool terminal_open(Terminal *terminal, DisplayStyle style, double fps, Error *error);
void terminal_close(Terminal *terminal);

/* Ctrl-Z: restores the terminal, stops, and takes it again. */
void terminal_suspend(Terminal *terminal);
/* After a stop that came unannounced. */
void terminal_reclaim(Terminal *terminal);

void terminal_show(Terminal *terminal, const Canvas *canvas);

/* Sleeps until the deadline, in monotonic_seconds, or until anything happens. */
void terminal_wait(Terminal *terminal, double deadline, Input *input);

#endif
