/* The screen: curses takes it over and hands it back, and a Writer paints each frame. */
#ifndef TERM_DISPLAY_H
#define TERM_DISPLAY_H

#include "term/terminfo.h"
#include "term/writer.h"

typedef struct {
    bool color, mouse, unicode;
    double fps;  /* at most */
    double baud; /* of the link, or INFINITY */
} DisplayStyle;

typedef enum { WRITER_CURSES, WRITER_ENCODER, WRITER_KITTY, WRITER_SIXEL, WRITER_COUNT } WriterId;

typedef struct {
    struct screen *screen;
    bool mouse; /* it has been asked for, and the terminal has one */
    Capabilities capabilities;
    Traits traits;
    Wire wire;
    int columns, rows;
    Rune interrupt_key, suspend_key; /* usually Ctrl-C and Ctrl-Z; 0 if there is none */
    WriterId writer;
    void *states[WRITER_COUNT];
    bool needs_clear; /* the screen is not as the writer left it, so the next frame clears it first
                       */
} Display;

/* Takes over standard output. On failure the terminal is untouched. */
bool display_open(Display *display, DisplayStyle style, Error *error);
void display_free(Display *display);

/* Takes the terminal again, after which all is redrawn. If `settings_may_differ`, the shell's
 * settings are read afresh. */
void display_return(Display *display, bool settings_may_differ);

/* Follows the terminal's size, and has the next frame drawn in full. */
void display_fit(Display *display);

/* Takes in a reply of the terminal's. Returns whether the picture must be drawn anew. */
bool display_learn(Display *display, Slice reply);

/* These return false if the terminal is gone, or there is no memory for a frame. */
bool display_show(Display *display, const Canvas *frame);
bool display_leave(Display *display); /* hands it back as it was found */
/* Switches the reports of the mouse and of pastes on or off. */
bool display_set_reports(Display *display, bool on);

#endif
