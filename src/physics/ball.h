/* A ball: what it is made of and how it is moving. */
#ifndef PHYSICS_BALL_H
#define PHYSICS_BALL_H

#include <stdbool.h>

#include "base/color.h"
#include "physics/vec2.h"

/* What an integrator carries from one step to the next. */
typedef struct {
    Vec2 position; /* m */
    Vec2 velocity; /* m/s */
    Vec2 stride;   /* m; x - x_prev, for `verlet` */
    Vec2 pull;     /* m/s²; the field at `position`, which the Verlets need evaluate only once */
    bool primed;   /* whether stride and pull hold; any disturbance clears this */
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
    double inertia; /* I / (m r²) */
    double gravity_scale;
    double drag; /* 1/s */
    Surface surface;
    Color color;

    int first_spring, spring_count; /* its run of the stage's springs */
    int first_load;                 /* its chain of the world's remembered loads */
    bool crowded;                   /* part of a pile: see tolerances.h */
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

#endif
