/* Round things in braille dots. */
#ifndef RENDER_DISC_BRAILLE_H
#define RENDER_DISC_BRAILLE_H

#include "render/disc.h"

void disc_draw_braille(const Pane *pane, const Disc *disc);

/* The part of the pane whose middles the disc spans, in units of which a cell has `per_cell`. */
Rect disc_bounds(const Disc *disc, Vec2 per_cell, const Pane *pane);

#endif
