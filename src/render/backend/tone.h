/* How strongly each shape is coloured, so that balls stand out against the rest. */
#ifndef RENDER_BACKEND_TONE_H
#define RENDER_BACKEND_TONE_H

#include "render/shapes/shape.h"

/* The shape's colour, with a tone. */
Color tone_of(const Shape *shape);

#endif
