/* Newton's law of gravitation, and its sums over balls that all attract each other. */
#ifndef PHYSICS_STARS_H
#define PHYSICS_STARS_H

#include "physics/motion/body.h"

/* Gravity at the distance d from the centre of a uniform sphere, as a multiple of the offset: the
 * inverse square outside it, and linear within. Only ghosts and trial points get inside. */
static inline double sphere_pull(double d, double radius)
{
    const double outside = greater(d, radius);
    return 1 / (outside * outside * outside);
}

/* 1/m; the depth of the well that gives that pull. */
static inline double sphere_well(double d, double radius)
{
    return d >= radius ? 1 / d : sphere_pull(d, radius) * (3 * square(radius) - square(d)) / 2;
}

/* m; solid balls never come this close. */
static inline double softening(const Ball *a, const Ball *b)
{
    return a->ghost || b->ghost ? a->radius + b->radius : greater(a->radius, b->radius);
}

/* Adds to the pull and the well of each listed ball what the others give it, where their legs end.
 * The constant of attraction is in m³/(kg s²). */
void stars_attract(Body *bodies, const int *members, int count, double attraction);

/* kg/m; the depth of some other balls' well where this one is. */
double stars_well(const Ball *ball, const Ball *others, int count);

#endif
