/* Decides when an island has come to rest. The trace of motion that it had left is not a loss by
 * any law, so it shows as drift. */
#ifndef PHYSICS_SLEEP_H
#define PHYSICS_SLEEP_H

#include "physics/island/island.h"

/* m²/s²; of the centre or the rim, whichever is faster. */
static inline double squared_speed(const Ball *ball, Vec2 velocity, double spin)
{
    return greater(vec_square(velocity), square(spin * ball->radius));
}

/* Ball.calm_steps, once the finished flight is committed. `calm_speed` is in m/s. */
static inline int sleep_calm_steps(const Ball *ball, const Flight *flight, double calm_speed)
{
    enum { LONGEST = 1 << 30 };
    const bool calm = squared_speed(ball, flight->end.velocity, flight->spin) < square(calm_speed);
    return calm ? int_min(ball->calm_steps + 1, LONGEST) : 0;
}

/* What tells the balls of an island that they are calm. */
typedef struct {
    double speed; /* m/s */
    bool is_heap; /* its balls press on each other */
} Calm;

#define CALM_ALONE ((Calm){CALM_SPEED, false})

static inline Calm sleep_calm_of_pile(const Island *pile)
{
    if (pile->is_easing)
        return (Calm){0, true};
    const bool rattles = pile->stir <= pile->member_count * square(CALM_SPEED);
    return (Calm){rattles ? RATTLING_SPEED : CALM_SPEED, true};
}

/* For the finished flights of an island. */
bool sleep_is_due(const StepContext *context, const int *members, int count, Calm calm);

#endif
