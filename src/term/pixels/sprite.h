/* The shapes that keep their look as they move, so that a terminal can be sent each once and then
 * only told where it is: discs, straight planks, and the chevrons of belts. */
#ifndef TERM_PIXELS_SPRITE_H
#define TERM_PIXELS_SPRITE_H

#include "render/backend/raster.h"

enum { SPRITE_ORIGIN = 512 }; /* pixels each way, from the corner of a model's pane to its middle */

typedef struct {
    Shape model;  /* at the origin, and with its angle rounded so that no part moves by a pixel */
    uint64_t key; /* never 0; the same for models that look the same */
    int x, y;     /* the pixel of the screen that the origin goes to */
} Sprite;

/* False if the shape is of another kind, or too large. */
bool sprite_of(const Shape *shape, const Surround *surround, Sprite *sprite);
/* The shape as its sprite would show it, so that it changes only when it has moved by a pixel. */
Shape sprite_snap(const Shape *shape, const Surround *surround);

#endif
