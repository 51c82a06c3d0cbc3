/* From the list of shapes to cells. This is the one place that asks which glyphs are on. */
#ifndef RENDER_BACKEND_BACKEND_H
#define RENDER_BACKEND_BACKEND_H

#include "render/canvas.h"

/* Draws the canvas's shapes into the cells that words have left free. For pixels that is only the
 * marks, which become words; raster.h, svg.h and video.h show the rest. */
void backend_draw(Canvas *canvas, Glyphs glyphs);

#endif
