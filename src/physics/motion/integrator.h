/* Six ways to step a group of bodies. fallterm-physics(7) derives them.
 *
 * A step comes in two halves, so that constraints can act between them. It starts from each
 * body's start and velocity, and from whatever it remembers of the step before. */
#ifndef PHYSICS_INTEGRATOR_H
#define PHYSICS_INTEGRATOR_H

#include "physics/motion/forces.h"

typedef enum {
    INTEGRATOR_EULER,
    INTEGRATOR_SYMPLECTIC,
    INTEGRATOR_TAYLOR,
    INTEGRATOR_VERLET,
    INTEGRATOR_VELOCITY_VERLET,
    INTEGRATOR_RK4,
    INTEGRATOR_COUNT,
} IntegratorId;

typedef struct {
    const char *name;
    const char *summary;
    int order; /* the error after a fixed time shrinks as h to this power */
    int cost;  /* evaluations of the forces in a step */
    /* Under a constant acceleration a, a step moves x by v h + bend_share * a h². */
    double bend_share;
    bool is_verlet; /* it ends a step with half a kick from the forces there */
} Integrator;

extern const Integrator INTEGRATORS[INTEGRATOR_COUNT];

/* One step of one group. */
typedef struct {
    IntegratorId method;
    BodyGroup group;
    double since; /* s into the world's step, when it starts */
    double h;     /* s; its length */
    /* Optional, for rk4: adds the tension of links to each pull, for the trial state in `end` and
     * `end_velocity`. */
    void (*add_tension)(void *linkage);
    void *linkage;

    int evaluations; /* of one body's forces, so far */
    Work work;       /* rk4 sums it as it goes */
} Integration;

/* The first half: sets each body's bend, mean and end. */
void integrator_move(Integration *step);
/* The second half: sets end_velocity, from the mean and the end as they are now. */
void integrator_kick(Integration *step);
/* J; of drag, dampers and applied forces, once the end velocities are final. */
Work integrator_work(const Integration *step);

/* The Verlets take drag at the end velocity, so an impulse in the second half moves the body as if
 * it were this many times heavier. */
static inline double integrator_sluggishness(const Integration *step, const Body *body)
{
    const bool implicit = !body->only_falls && INTEGRATORS[step->method].is_verlet;
    return implicit ? 1 + body_damping(body, body->end_velocity) * step->h / 2 : 1;
}

#endif
