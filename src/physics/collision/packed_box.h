/* A box in one vector of four floats: its left, its bottom, and the negatives of its right and top.
 * Every lane then falls as the box grows, so one operation deals with all four sides.
 *
 * Rounding keeps the order of numbers. So boxes that overlap still do once they are packed, as may
 * some that all but overlapped. */
#ifndef PHYSICS_PACKED_BOX_H
#define PHYSICS_PACKED_BOX_H

#include "physics/body/box.h"
#include "physics/body/duo.h"

typedef Lanes PackedBox;

#define PACKED_EMPTY lanes_of(INFINITY)
#define PACKED_EVERYWHERE lanes_of(-INFINITY)

static inline PackedBox box_pack(Box box)
{
    return lanes_of_duos((Duo){box.low.x, box.low.y}, -(Duo){box.high.x, box.high.y});
}

/* m; for each side, more than rounding can have moved it. */
static inline Lanes packed_error(PackedBox box)
{
    return lanes_magnitude(box) * (2 * FLT_EPSILON);
}

/* It holds any box that packs into this one. */
static inline Box box_unpack(PackedBox box)
{
    const Lanes wider = box - packed_error(box) - FLT_MIN;
    return (Box){{wider[0], wider[1]}, {-wider[2], -wider[3]}};
}

/* Each side in the lane of the one opposite. */
static inline Lanes packed_opposites(PackedBox box)
{
    return SHUFFLE(box, box, 2, 3, 0, 1);
}

/* m; the width and the height, twice over. */
static inline Lanes packed_size(PackedBox box)
{
    return -(box + packed_opposites(box));
}

static inline PackedBox packed_join(PackedBox a, PackedBox b)
{
    return lanes_lesser(a, b);
}

static inline bool packed_overlaps(PackedBox a, PackedBox b)
{
    return lanes_all(b <= -packed_opposites(a));
}

static inline bool packed_contains(PackedBox outer, PackedBox inner)
{
    return lanes_all(outer <= inner);
}

/* Whether the inner box touches no side of the outer, even before they were packed. */
static inline bool packed_surrounds(PackedBox outer, PackedBox inner)
{
    return lanes_all(outer < inner);
}

/* All that lies within `reach` of a straight line. */
static inline PackedBox packed_segment(Duo start, Duo end, double reach)
{
    return lanes_of_duos(duo_lesser(start, end) - reach, -(duo_greater(start, end) + reach));
}

/* All that lies within `reach` of the path start + velocity t + bend t² in so many seconds. An arc
 * lies in the triangle of its two ends and the point where their tangents meet. */
static inline PackedBox packed_sweep(Duo start, Duo velocity, Duo bend, double duration,
                                     double reach)
{
    const Duo end = start + (velocity + bend * duration) * duration;
    const Duo apex = start + velocity * (duration / 2);
    return lanes_of_duos(duo_lesser(duo_lesser(start, end), apex) - reach,
                         -(duo_greater(duo_greater(start, end), apex) + reach));
}

#endif
