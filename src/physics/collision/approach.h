/* A quick test, with no branch, of whether two balls come near each other. It takes two pairs at
 * once. Most pairs fail it, and then need neither a contact nor a time of impact. */
#ifndef PHYSICS_APPROACH_H
#define PHYSICS_APPROACH_H

#include "physics/body/duo.h"
#include "physics/body/parabola.h"

/* The motion of one ball as seen from another. */
typedef struct {
    Duo start, velocity, bend; /* as in a Parabola */
} Approach;

static inline Approach approach_of(const Parabola *path)
{
    return (Approach){duo_load(&path->start), duo_load(&path->velocity), duo_load(&path->bend)};
}

/* The same with its clock started `t` later. */
static inline Approach approach_from(Approach a, double t)
{
    return (Approach){a.start + (a.velocity + a.bend * t) * t, a.velocity + a.bend * (2 * t),
                      a.bend};
}

static inline Approach approach_between(Approach a, Approach b)
{
    return (Approach){a.start - b.start, a.velocity - b.velocity, a.bend - b.bend};
}

/* A bit for each of the two that may come within its `reach` in so many seconds. This finds the
 * nearest point of a straight line, and allows for as much as the path can bend away from that. */
static inline int approaches_within(Approach a, Approach b, Duo reach, double duration)
{
    const Duo x = {a.start[0], b.start[0]};
    const Duo y = {a.start[1], b.start[1]};
    const Duo u = {a.velocity[0], b.velocity[0]};
    const Duo v = {a.velocity[1], b.velocity[1]};
    const Duo nearest = -(x * u + y * v) / (u * u + v * v + DBL_MIN);
    const Duo t = duo_lesser(duo_greater(nearest, (Duo){0, 0}), (Duo){duration, duration});
    const Duo dx = x + u * t;
    const Duo dy = y + v * t;
    const Duo most =
        reach + duo_sums(duo_magnitude(a.bend), duo_magnitude(b.bend)) * square(duration);
    return duo_bits_at_most(dx * dx + dy * dy, most * most);
}

#endif
