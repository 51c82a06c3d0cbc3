/* Figures as discs, lines and quads, so that a new one is written once for every back end. */
#ifndef RENDER_SHAPES_SPLIT_H
#define RENDER_SHAPES_SPLIT_H

#include "render/shapes/shape.h"

typedef struct {
    void (*draw)(const void *target, const Shape *part);
    const void *target;
    double flat;   /* columns; a piece of a curve that strays less from its chord is straight */
    double aspect; /* a cell's height over its width */
} Splitter;

/* Draws each part. A shape that is not a figure has none. */
void shape_split(const Shape *figure, const Splitter *splitter);

#endif
