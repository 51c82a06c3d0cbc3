/* The broad phase: which balls come close enough to be worth an exact test. */
#ifndef PHYSICS_PAIRS_H
#define PHYSICS_PAIRS_H

#include "physics/step.h"

/* All that the ball covers from now to the horizon. */
static inline Box pairs_swept_box(const Step *step, const Flight *flight)
{
    const Parabola path = flight_path_from(flight, step->now);
    return box_pad(parabola_bounds(&path, step->horizon - step->now), flight->radius);
}

/* Sets the horizon, and fills the grid and the pairs. The horizon is the end of the step, unless
 * the balls are so fast that every path would cross every other. */
void pairs_find(Step *step);

#endif
