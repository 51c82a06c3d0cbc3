/* Decides when an island has come to rest. The trace of motion that it had left is not a loss by
 * any law, so it shows as drift. */
#ifndef PHYSICS_SLEEP_H
#define PHYSICS_SLEEP_H

#include "physics/island/context.h"

/* m²/s²; of the centre or the rim, whichever is faster. */
static inline double squared_speed(const Ball *ball, Vec2 velocity, double spin)
{
    return greater(vec_square(velocity), square(spin * ball->radius));
}

/* Ball.calm_steps, once the finished flight is committed. */
static inline int sleep_calm_steps(const Ball *ball, const Flight *flight)
{
    enum { LONGEST = 1 << 30 };
    const bool calm = squared_speed(ball, flight->end.velocity, flight->spin) <= square(CALM_SPEED);
    return calm ? int_min(ball->calm_steps + 1, LONGEST) : 0;
}

/* For the finished flights of an island. A heap is one in which balls press on each other. */
bool sleep_is_due(const StepContext *context, const int *members, int count, bool is_heap);

#endif
