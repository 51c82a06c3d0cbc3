/* The screen: a canvas shown through curses. */
#ifndef TERM_DISPLAY_H
#define TERM_DISPLAY_H

#include "render/canvas.h"
#include "term/terminfo.h"

typedef struct {
    bool color, mouse, unicode;
} DisplayStyle;

typedef struct {
    struct screen *screen;
    DisplayStyle style; /* what was asked for, less what the terminal lacks */
    Abilities abilities;
    Canvas shown; /* what curses has been given; it has the terminal's size */
} Display;

/* Takes over standard output. On failure the terminal is untouched. */
bool display_open(Display *display, DisplayStyle style, Error *error);
void display_free(Display *display);

/* Takes the terminal again, after which all is redrawn. If `settings_may_differ`, the shell's
 * settings are read afresh. */
void display_return(Display *display, bool settings_may_differ);

/* Follows the terminal's size, and has the next frame drawn in full. False if out of memory. */
bool display_fit(Display *display);

/* Sends what differs from the last frame, and returns whether anything did. */
bool display_show(Display *display, const Canvas *canvas);

/* These return false if the terminal is gone. */
bool display_leave(Display *display); /* hands it back as it was found */
bool display_set_mouse(const Display *display, bool on);
bool display_query(void);

#endif
