/* Axis-aligned bounding boxes. */
#ifndef PHYSICS_BOX_H
#define PHYSICS_BOX_H

#include <stdbool.h>

#include "base/scalar.h"
#include "physics/body/vec2.h"

typedef struct {
    Vec2 low, high;
} Box;

/* Overlaps nothing, and leaves any box that it is joined to as it was. */
#define BOX_EMPTY ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline Box box_pad(Box box, double margin)
{
    const Vec2 pad = {margin, margin};
    return (Box){vec_sub(box.low, pad), vec_add(box.high, pad)};
}

static inline Box box_around(Vec2 centre, double radius)
{
    return box_pad((Box){centre, centre}, radius);
}

static inline Box box_join(Box a, Box b)
{
    return (Box){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                 {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Box box_include(Box box, Vec2 point)
{
    return box_join(box, (Box){point, point});
}

static inline Vec2 box_size(Box box)
{
    return vec_sub(box.high, box.low);
}

static inline bool box_contains(const Box *outer, const Box *inner)
{
    return outer->low.x <= inner->low.x && outer->low.y <= inner->low.y &&
           inner->high.x <= outer->high.x && inner->high.y <= outer->high.y;
}

#endif
