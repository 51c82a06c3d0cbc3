/* Round things in ASCII: balls, pegs and attractors. */
#ifndef RENDER_BACKEND_ASCII_DISC_H
#define RENDER_BACKEND_ASCII_DISC_H

#include "render/canvas.h"

void ascii_disc(const Pane *pane, const Disc *disc, Ink ink);

#endif
