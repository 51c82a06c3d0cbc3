/* The forces, as functions of time, position and velocity: gravity, springs and their dampers,
 * applied forces, attractors and mutual attraction. Drag is the integrators', which solve for it.
 */
#ifndef PHYSICS_FORCES_H
#define PHYSICS_FORCES_H

#include "base/array.h"
#include "physics/body/ledger.h"
#include "physics/body/link.h"
#include "physics/motion/body.h"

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
    DriveClock clock; /* with its origin at the start of the step */
} Forces;

/* Bodies that are stepped together. It must hold every body that pulls on one of its members. */
typedef struct {
    const Forces *forces;
    Body *bodies;
    const int *members; /* indices */
    int count;
} BodyGroup;

static inline Body *group_body(const BodyGroup *group, int member)
{
    return &group->bodies[group->members[member]];
}

static inline bool forces_attract(const Forces *forces)
{
    return forces->attractor_count > 0 || forces->attraction != 0;
}

/* Sets each member's pull and well, from its end and end_velocity at so many seconds into the
 * step. */
void forces_evaluate(const BodyGroup *group, double time);

/* W; what drag and dampers take and applied forces give, the given share of the way from the start
 * of the members' legs to the end. */
Work forces_power(const BodyGroup *group, double time, double share);

/* J; what gravity and the springs have stored over the members' legs. */
double forces_stored(const BodyGroup *group);

/* J; the error that a leg makes because its springs have turned, as one does that passes near its
 * other end. `stored` gets the energy that is in them. */
double forces_turning_error(const BodyGroup *group, double *stored);

/* 1/s; the quickest of the members' springs, dampers, drags and applied forces. */
double forces_quickness(const BodyGroup *group);

/* N, on one ball as it stands: from a spring or an applied force, an attractor, and another ball.
 */
Vec2 forces_of_link(const Forces *forces, const Ball *balls, const Link *link, int ball);
Vec2 forces_of_attractor(const Attractor *attractor, const Ball *ball);
Vec2 forces_between(const Forces *forces, const Ball *ball, const Ball *other);

/* J/kg; the depth of the attractors' well. */
double forces_well(const Forces *forces, Vec2 position);

/* J; of two balls that are so far apart. */
double forces_mutual_potential(const Forces *forces, const Ball *a, const Ball *b, double distance);

/* J; the energy whose gradient is the forces on these balls, which must be all that there are. */
double forces_potential(const Forces *forces, const Ball *balls, int count);

#endif
