/* Within a step, every integrator moves a ball along start + velocity t + bend t². */
#ifndef PHYSICS_PARABOLA_H
#define PHYSICS_PARABOLA_H

#include "physics/body/box.h"

typedef struct {
    Vec2 start;    /* m */
    Vec2 velocity; /* m/s */
    Vec2 bend;     /* m/s²; half the acceleration, if the integrator is exact */
} Parabola;

static inline Vec2 parabola_at(const Parabola *path, double t)
{
    return vec_step(path->start, vec_step(path->velocity, path->bend, t), t);
}

/* The same curve with its clock started `t` later. */
static inline Parabola parabola_from(const Parabola *path, double t)
{
    return (Parabola){parabola_at(path, t), vec_step(path->velocity, path->bend, 2 * t),
                      path->bend};
}

/* The motion of `a` as seen from `b`. */
static inline Parabola parabola_relative(const Parabola *a, const Parabola *b)
{
    return (Parabola){vec_sub(a->start, b->start), vec_sub(a->velocity, b->velocity),
                      vec_sub(a->bend, b->bend)};
}

#endif
