/* Six ways to step a group of balls. fallterm-physics(7) derives them.
 *
 * A step comes in two halves, so that constraints can act between them. It starts from each
 * flight's path.start and path.velocity, and from whatever `end` remembers of the step before. */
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

typedef struct {
    IntegratorId integrator;
    const Forces *forces;
    Flight *flights; /* by ball */
    const int *members;
    int count;
    /* Optional, for rk4: adds the tension of links to the accelerations in end.pull, for the trial
     * state in end.position and end.velocity. */
    void (*add_tension)(void *linkage);
    void *linkage;
    bool feels_only_gravity; /* optional; it saves looking for other forces */
} BallGroup;

/* These take h seconds, and return the evaluations of one ball's forces that they made. */

/* The first half: sets each flight's path.bend, mean and end.position. */
int integrator_move(const BallGroup *group, double h);
/* The second half: sets end.velocity, from the mean and end.position as they are now. */
int integrator_kick(const BallGroup *group, double h);
/* Both, for balls that are each a group of their own. */
int integrator_step_each(IntegratorId integrator, const Forces *forces, Flight *flights,
                         const int *balls, int count, double h);
int integrator_step_one(IntegratorId integrator, const Forces *forces, Flight *flights, int ball,
                        double h);

/* The Verlets take drag at the end velocity, so an impulse in the second half moves the ball as if
 * it were this many times heavier. */
static inline double integrator_sluggishness(IntegratorId integrator, const Ball *ball,
                                             const Flight *flight, double h)
{
    const bool implicit = INTEGRATORS[integrator].is_verlet;
    return implicit ? 1 + ball_damping(ball, flight->end.velocity) * h / 2 : 1;
}

/* J; what drag and air took over a finished step: k v² of each kilogram's energy per second. */
static inline double integrator_drag_loss(IntegratorId integrator, const Ball *ball,
                                          const Flight *flight, double h)
{
    if (ball->drag == 0 && ball->air == 0)
        return 0;
    if (integrator == INTEGRATOR_RK4)
        return ball->mass * flight->drag_work;
    const Vec2 midway = vec_mean(flight->path.velocity, flight->end.velocity);
    return ball->mass * ball_damping(ball, midway) * vec_square(midway) * h;
}

#endif
