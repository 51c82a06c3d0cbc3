/* Balls, pegs, attractors and blocks in ASCII. */
#ifndef RENDER_BACKEND_ASCII_DISC_H
#define RENDER_BACKEND_ASCII_DISC_H

#include "render/canvas.h"

void ascii_disc(const Pane *pane, const Disc *disc, Ink ink);

/* Draws a block as a box whose sides lean with it, if it is too small or too level for an outline.
 * Returns whether it did. */
bool ascii_box(const Pane *pane, const Disc *block, Ink ink);

#endif
