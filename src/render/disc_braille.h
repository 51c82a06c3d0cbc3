/* Round things in braille dots. */
#ifndef RENDER_DISC_BRAILLE_H
#define RENDER_DISC_BRAILLE_H

#include "render/disc_shape.h"

void disc_draw_braille(const Pane *pane, const Disc *disc);

#endif
