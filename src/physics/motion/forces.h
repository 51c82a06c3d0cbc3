/* The forces that depend on position alone: gravity, springs, attractors and mutual attraction. */
#ifndef PHYSICS_FORCES_H
#define PHYSICS_FORCES_H

#include "base/array.h"
#include "physics/body/link.h"
#include "physics/motion/flight.h"

typedef struct {
    Vec2 centre;     /* m */
    double radius;   /* m */
    double strength; /* m³/s² */
} Attractor;

typedef struct {
    Vec2 gravity;      /* m/s² */
    double attraction; /* m³/(kg s²) */
    const Attractor *attractors;
    int attractor_count;
    const Link *links;
    int link_count;
    const Ball *balls;
    int ball_count;
    int hinge_count; /* the last so many of those */
} Forces;

static inline int first_hinge(const Forces *forces)
{
    return forces->ball_count - forces->hinge_count;
}

static inline bool forces_vary(const Forces *forces)
{
    return (forces->link_count | forces->attractor_count | forces->hinge_count) != 0 ||
           forces->attraction != 0;
}

/* The two parts of forces_evaluate. */

ALWAYS_INLINE void forces_set_gravity(const Forces *forces, Flight *flights, const int *members,
                                      int count)
{
    for (int i = 0; i < count; i++)
        flights[members[i]].end.pull =
            vec_scale(forces->gravity, forces->balls[members[i]].gravity_scale);
}

void forces_add_varying(const Forces *forces, Flight *flights, const int *members, int count);

/* Sets end.pull from end.position for the flights of a group of balls. The group must hold every
 * ball that pulls on one of its members. */
ALWAYS_INLINE void forces_evaluate(const Forces *forces, Flight *flights, const int *members,
                                   int count)
{
    forces_set_gravity(forces, flights, members, count);
    if (forces_vary(forces))
        forces_add_varying(forces, flights, members, count);
}

/* J/kg; for Ball.well. */
double forces_well(const Forces *forces, Vec2 position);

/* J; the energy whose gradient is the forces, where the balls are now. */
double forces_potential(const Forces *forces);
/* J; the part of that which would go with one ball and its springs. */
double forces_potential_of(const Forces *forces, int ball);

#endif
