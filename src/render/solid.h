/* Filled shapes, in block characters. Places are in cells, and may lie anywhere. */
#ifndef RENDER_SOLID_H
#define RENDER_SOLID_H

#include "render/disc_shape.h"

/* The mark that an elliptical brush with these half axes leaves on its way. */
void solid_stroke(const Pane *pane, Vec2 from, Vec2 to, Vec2 brush, Ink ink);

void solid_box(const Pane *pane, Vec2 low, Vec2 high, Ink ink);

/* A ball has a pale spot that turns with it. */
void solid_disc(const Pane *pane, const Disc *disc);

#endif
