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

/* Ball.calm_steps after a step that ends at this squared speed. `calm_speed` is in m/s. */
static inline int sleep_count_step(const Ball *ball, double speed_squared, double calm_speed)
{
    enum { LONGEST = 1 << 30 };
    return speed_squared < square(calm_speed) ? int_min(ball->calm_steps + 1, LONGEST) : 0;
}

/* The same, once the finished flight is committed. */
static inline int sleep_calm_steps(const Ball *ball, const Flight *flight, double calm_speed)
{
    return sleep_count_step(ball, squared_speed(ball, flight->end.velocity, flight->spin),
                            calm_speed);
}

static inline double sleep_steps_needed(const StepContext *context)
{
    return greater(CALM_TIME / context->length, FEWEST_CALM_STEPS);
}

/* Radii; a pile is being eased out while correction moves one of its balls further in a step. */
static inline double sleep_calm_correction(bool is_squashed)
{
    return is_squashed ? STUCK_CORRECTION : CALM_CORRECTION;
}

/* What tells the balls of an island that they are calm. */
typedef struct {
    double speed; /* m/s */
    bool is_heap; /* its balls press on each other */
} Calm;

#define CALM_ALONE ((Calm){CALM_SPEED, false})

/* m/s, in a pile. `stir` is the sum of the squared speeds of its `count` balls. */
static inline double sleep_calm_speed(double stir, int count)
{
    return stir <= count * square(CALM_SPEED) ? RATTLING_SPEED : CALM_SPEED;
}

static inline void put_to_sleep(Ball *ball)
{
    ball->centre = (Particle){.position = ball->centre.position};
    ball->spin = 0;
    ball->asleep = true;
}

/* For the finished flights of an island. */
bool sleep_is_due(const StepContext *context, const int *members, int count, Calm calm);

#endif
