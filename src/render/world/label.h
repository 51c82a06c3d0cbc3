/* Words that belong to a place in the picture. They stay inside the pane, and clear of other words
 * if a row near by is free. Places are in cells. */
#ifndef RENDER_WORLD_LABEL_H
#define RENDER_WORLD_LABEL_H

#include "render/canvas.h"

/* From the point on. Words that would run past the edge move left, or wrap if they are longer than
 * half the pane. Nothing shows if the point is outside. */
void label_at(const Pane *pane, Vec2 point, const char *words, Ink ink);

/* Just beyond the point, going the `way` of a unit vector; or to one side of that, if they hide
 * less of the picture there. */
void label_beside(const Pane *pane, Vec2 point, Vec2 way, const char *words, Ink ink);

#endif
