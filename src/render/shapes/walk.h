/* Bresenham's walk along a line: one cell at a time along the longer axis, and by whole parts of a
 * cell across it, with the remainder carried in `error`. */
#ifndef RENDER_SHAPES_WALK_H
#define RENDER_SHAPES_WALK_H

#include "render/shapes/shape.h"

typedef struct {
    bool steep;
    int major, major_step, left;
    int minor, minor_change, steps, error;
} Walk;

/* Over the part of the line that lies between the origin and `size`. */
Walk walk_begin(Line line, Vec2 size);

/* Gives the next point, in the middle of a cell along the walk and exact across it. */
bool walk_next(Walk *walk, Vec2 *point);

#endif
