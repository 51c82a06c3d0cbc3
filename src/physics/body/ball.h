/* A ball: what it is made of and how it is moving. */
#ifndef PHYSICS_BALL_H
#define PHYSICS_BALL_H

#include <stdbool.h>

#include "base/color.h"
#include "physics/body/vec2.h"

enum { NO_BALL = -1 }; /* in place of an index */

/* How much of a Particle's memory still holds. The Verlets work out the rest afresh. */
typedef enum { KNOWS_NOTHING, KNOWS_PULL, KNOWS_STRIDE } Memory;

/* What an integrator carries from one step to the next. */
typedef struct {
    Vec2 position; /* m */
    Vec2 velocity; /* m/s */
    union {
        Vec2 stride; /* m; x - x_prev, for `verlet` */
        Vec2 kick;   /* m/s; for the others, what the second half of a step will add to its mean */
    };
    Vec2 pull; /* m/s²; the forces at `position`, which the Verlets need evaluate only once */
    Memory memory;
} Particle;

/* After any change of velocity from outside, or a step of another length. */
static inline void particle_forget_stride(Particle *particle)
{
    if (particle->memory == KNOWS_STRIDE)
        particle->memory = KNOWS_PULL;
}

typedef struct {
    double bounce;   /* restitution, 0 to 1 */
    double friction; /* Coulomb's coefficient */
    double rolling;  /* resisting torque over (radius * normal force) */
} Surface;

/* A hinged plank is stepped as a ball is, so that islands, events and sleep need not tell them
 * apart. Its angle stands in the x of its position, its moment of inertia in its mass, and the
 * longer arm in its radius. A driven one has no mass; within a step, its `spin` sums the angular
 * impulse that it has given. The stage has the rest of it. */
typedef struct {
    Particle centre;
    double spin;  /* rad/s */
    double angle; /* rad; only for show */

    double radius;  /* m */
    double mass;    /* kg */
    double inertia; /* I / (m r²); 0 for a ball that cannot spin */
    double gravity_scale;
    double drag; /* 1/s */
    double air;  /* 1/m */
    Surface surface;
    Color color;
    bool ghost; /* it passes through other balls */

    /* The world sets the rest. */
    bool tied;             /* by anything but a spring to a fixed point */
    bool in_pile;          /* it starts the next step in one */
    bool asleep;           /* with the rest of its island */
    bool is_hinge;         /* its id is then -1 less its index among the stage's hinges */
    bool reversed;         /* a driven hinge turns the other way from how it was set */
    short cached_contacts; /* entries in its ContactCache */
    int packed;            /* one more than its place in the Pack, or 0 */
    int id;         /* from 1; it outlasts the ball's place in the array, and is never reused */
    int first_link; /* of its chain of links */
    int origin;     /* its index among the balls of the scene, or NO_BALL if it came later */
    int calm_steps; /* in a row, in which it has hardly moved */
    double well;    /* J/kg; the depth of the attractors' well here, which is slow to sum */
} Ball;

static inline bool ball_is_driven(const Ball *ball)
{
    return ball->mass == 0;
}

/* kg m² */
static inline double ball_moment(const Ball *ball)
{
    return ball->inertia * ball->mass * ball->radius * ball->radius;
}

/* J, at the given velocity and spin */
static inline double ball_kinetic(const Ball *ball, Vec2 velocity, double spin)
{
    return (ball->mass * vec_square(velocity) + ball_moment(ball) * spin * spin) / 2;
}

/* 1/s; drag and air together decelerate the ball by this times its velocity. */
static inline double ball_damping(const Ball *ball, Vec2 velocity)
{
    return ball->air > 0 ? ball->drag + ball->air * vec_length(velocity) : ball->drag;
}

#endif
