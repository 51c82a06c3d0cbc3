/* The broad phase: which balls come close enough to be worth an exact test. */
#ifndef PHYSICS_PAIRS_H
#define PHYSICS_PAIRS_H

#include "physics/step.h"
#include "physics/tolerances.h"

/* All that the ball covers from now to the horizon. */
static inline Box pairs_swept_box(const Step *step, const Flight *flight)
{
    const Parabola path = flight_path_from(flight, step->now);
    return box_pad(parabola_bounds(&path, step->horizon - step->now), flight->radius);
}

/* Gives the ball its box in the grid, from its path as of now. The margin takes in whatever the
 * contact solver cares for. */
static inline const Box *pairs_bound(Step *step, int ball, const Parabola *path)
{
    const Flight *flight = &step->flights[ball];
    const double reach = flight->radius + flight_margin(flight, flight->crowded, flight->radius);
    step->grid.boxes[ball] = box_pad(parabola_bounds(path, step->horizon - step->now), reach);
    return &step->grid.boxes[ball];
}

/* Builds the grid and lists the pairs. At the start of a step every ball must have been bounded,
 * with the end of the step as the horizon. If the balls are so fast that every path would cross
 * every other, this brings the horizon nearer; once that is reached, call it again. */
void pairs_find(Step *step);

#endif
