/* Looking closer, or from further off. `doublings` is 1 or -1. */
#ifndef UI_MODES_ZOOM_H
#define UI_MODES_ZOOM_H

#include "ui/modes/mode.h"

/* On the chosen ball, which the view then follows. */
void zoom_on_ball(const Context *context, int doublings);
/* The point, in metres, comes to the middle. */
void zoom_on_place(const Context *context, int doublings, Vec2 place);
/* What is under the pointer of the context's event stays there. */
void zoom_on_pointer(const Context *context, int doublings);

/* The view stays where it is, whatever becomes of the chosen ball. */
void zoom_stop_following(const Context *context);

#endif
