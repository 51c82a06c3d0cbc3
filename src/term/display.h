/* The screen: a canvas shown through curses. */
#ifndef TERM_DISPLAY_H
#define TERM_DISPLAY_H

#include "term/encoder.h"
#include "term/terminfo.h"
#include "term/wire.h"

typedef struct {
    bool color, mouse, unicode;
    double fps;  /* at most */
    double baud; /* of the link, or INFINITY */
} DisplayStyle;

typedef struct {
    struct screen *screen;
    DisplayStyle style; /* what was asked for, less what the terminal lacks */
    Abilities abilities;
    Wire wire;
    Theme theme;
    short *pairs; /* of curses, by foreground and background; 0 for one not yet made */
    short pair_count;
    Rune interrupt_key, suspend_key; /* usually Ctrl-C and Ctrl-Z; 0 if there is none */
    Canvas shown;                    /* the last frame staged; it has the terminal's size */
    bool unsent;                     /* some of that has not gone to the terminal */
    /* From the first frame with solid colour on, the encoder sends all, and curses only clears. */
    bool direct;
    Encoder encoder;
} Display;

/* Takes over standard output. On failure the terminal is untouched. */
bool display_open(Display *display, DisplayStyle style, Error *error);
void display_free(Display *display);

/* Takes the terminal again, after which all is redrawn. If `settings_may_differ`, the shell's
 * settings are read afresh. */
void display_return(Display *display, bool settings_may_differ);

/* Follows the terminal's size, and has the next frame drawn in full. False if out of memory. */
bool display_fit(Display *display);

/* Suits the colours to the background, from the next frame on. */
void display_set_theme(Display *display, Theme theme);

/* Notes what differs from the last frame, and returns whether there is anything to send. */
bool display_stage(Display *display, const Canvas *canvas);

/* These return false if the terminal is gone, or there is no memory for a frame. */
bool display_send(Display *display);
bool display_leave(Display *display); /* hands it back as it was found */
/* Switches the reports of the mouse and of pastes on or off. */
bool display_set_reports(Display *display, bool on);
bool display_query_status(Display *display);
bool display_query_background(Display *display);

#endif
