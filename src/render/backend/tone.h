/* How strongly each shape is coloured, so that balls stand out against the rest. */
#ifndef RENDER_BACKEND_TONE_H
#define RENDER_BACKEND_TONE_H

#include "render/shapes/shape.h"

/* The shape's colour, for filling it. */
Color tone_of(const Shape *shape);

/* Its ink, for characters or dots, which cover little of a cell. */
Ink tone_for_strokes(const Shape *shape);

#endif
