/* The mouse on a running scene: a click drops a ball, holding pours them, and the right button sets
 * off a burst. These are hooks of the watching mode, whose state is a Mouse. */
#ifndef UI_MODES_MOUSE_H
#define UI_MODES_MOUSE_H

#include "ui/modes/mode.h"

/* Times are real seconds. */
typedef struct {
    bool pouring;
    Event pointer; /* where */
    double pour_at;

    bool sparking; /* a burst is being shown */
    Vec2 burst;    /* m */
    double reach;  /* m */
    double burst_at;
    double sparks_at; /* when they are next to be drawn */
} Mouse;

void mouse_on_mouse(const Context *context);
void mouse_burst(const Context *context);
/* Stops pouring, since the button's release may never be heard of. */
void mouse_let_go(void *state);

bool mouse_tick(const Context *context);
double mouse_deadline(const void *state);
void mouse_draw(const Overlay *overlay);

#endif
