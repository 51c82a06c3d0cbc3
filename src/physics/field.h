/* The forces on one ball that depend on its position alone: gravity, springs and attractors. */
#ifndef PHYSICS_FIELD_H
#define PHYSICS_FIELD_H

#include "physics/stage.h"

typedef struct {
    const Stage *stage;
    const Ball *ball;
    int evaluations; /* calls of field_pull so far: the cost of an integrator */
} Field;

/* m/s², from springs and attractors alone */
Vec2 field_varying_pull(const Field *field, Vec2 position);

/* m/s² */
static inline Vec2 field_pull(Field *field, Vec2 position)
{
    const Vec2 gravity = vec_scale(field->stage->gravity, field->ball->gravity_scale);
    field->evaluations++;
    if (field->ball->spring_count == 0 && field->stage->attractor_count == 0)
        return gravity;
    return vec_add(gravity, field_varying_pull(field, position));
}

/* J; the energy whose gradient is the pull, where the ball is now */
double field_potential(const Stage *stage, const Ball *ball);

#endif
