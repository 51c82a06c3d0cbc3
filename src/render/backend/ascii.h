/* Shapes in 7-bit ASCII. */
#ifndef RENDER_BACKEND_ASCII_H
#define RENDER_BACKEND_ASCII_H

#include "render/canvas.h"

void ascii_draw(const Pane *pane, const Shape *shape);

#endif
