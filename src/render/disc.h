/* Round things: balls, pegs and attractors. */
#ifndef RENDER_DISC_H
#define RENDER_DISC_H

#include "render/disc_shape.h"

void disc_draw(const Pane *pane, const Disc *disc);

#endif
