/* Shapes in braille dots, two by four to a cell. */
#ifndef RENDER_BACKEND_BRAILLE_H
#define RENDER_BACKEND_BRAILLE_H

#include "render/canvas.h"

void braille_draw(const Pane *pane, const Shape *shape);

/* A thin line. With `spares_blocks` it passes behind the cells that are solid. */
void braille_line(const Pane *pane, Line line, Ink ink, bool spares_blocks);

#endif
