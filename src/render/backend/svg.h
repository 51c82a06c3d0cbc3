/* A frame as a drawing for a page: SVG, on white. */
#ifndef RENDER_BACKEND_SVG_H
#define RENDER_BACKEND_SVG_H

#include "render/canvas.h"

/* Hands the text to `write` as it goes, and so needs no memory. The canvas was drawn for pixels. */
void svg_write(const Canvas *canvas, Slice title, void (*write)(Slice bytes));

#endif
