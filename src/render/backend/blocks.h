/* Shapes filled with colour, in block characters. Thin lines are in braille. */
#ifndef RENDER_BACKEND_BLOCKS_H
#define RENDER_BACKEND_BLOCKS_H

#include "render/canvas.h"

void blocks_draw(const Pane *pane, const Shape *shape);

#endif
