/* A ball: what it is made of and how it is moving. */
#ifndef PHYSICS_BALL_H
#define PHYSICS_BALL_H

#include <stdbool.h>

#include "base/color.h"
#include "physics/body/body_state.h"
#include "physics/body/vec2.h"

enum { NO_BALL = -1 }; /* in place of an index */

/* What an integrator carries from one step to the next. */
typedef struct {
    Vec2 position; /* m */
    Vec2 velocity; /* m/s */
    Vec2 stride;   /* m; x - x_prev, for `verlet` */
    Vec2 pull;     /* m/s²; the forces at `position`, which the Verlets need evaluate only once */
    Memory memory;
} Particle;

typedef struct {
    double bounce;   /* restitution, 0 to 1 */
    double friction; /* Coulomb's coefficient */
    double rolling;  /* resisting torque over (radius * normal force) */
} Surface;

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
    bool ghost;    /* it passes through other balls */
    bool is_block; /* it cannot spin, and is drawn square */

    /* The world sets the rest. */
    bool tied;      /* by a rod or a rope, or by a spring to another ball */
    bool is_sprung; /* it has a spring or an applied force */
    int id;         /* from 1; it outlasts the ball's place in the array, and is never reused */
    int first_link; /* of its chain of links */
    int origin;     /* its index among the balls of the scene, or NO_BALL if it came later */
    BodyState state;
    double well; /* J/kg; the depth of the attractors' well here, which is slow to sum */
} Ball;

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
