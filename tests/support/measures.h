/* Measures of a world with links and hinges, from its positions and velocities alone. */
#ifndef SUPPORT_MEASURES_H
#define SUPPORT_MEASURES_H

#include "support/worlds.h"

static inline Vec2 position_of(const World *world, int ball)
{
    return world->balls[ball].centre.position;
}

static inline Vec2 velocity_of(const World *world, int ball)
{
    return world->balls[ball].centre.velocity;
}

/* rad */
static inline double hinge_angle(const World *world, int hinge)
{
    return world->planks[hinge].position.angle;
}

/* rad/s */
static inline double hinge_spin(const World *world, int hinge)
{
    return world->planks[hinge].velocity.angle;
}

/* m; the most that any rod is off its length, or any rope is over it. */
double link_error(const World *world);
/* The same as a share of its length. */
double worst_stretch(const World *world);

/* Radii; the furthest that any ball is into a fixture or a wall, as those are now. */
double depth_in_fixtures(const World *world);

/* Whether something could be holding the ball up: from below, or by friction from the side. */
bool is_borne(const World *world, const Ball *ball);

/* kg m/s, of the balls */
Vec2 momentum_of(const World *world);
/* kg m²/s, of the balls about the origin */
double angular_momentum_of(const World *world);

/* The worst that any step of a run has left. */
typedef struct {
    double link_error; /* m */
    double depth;      /* radii */
    double drift;      /* J, either way */
    double speed;      /* m/s */
} Worst;

/* Fails the test if the world does. */
Worst run_watching(World *world, double seconds);

/* The same for a scene under Verlet. */
Worst worst_of(const char *scene, double seconds);

/* The bounds of fallterm-physics(7), which a run is held to step by step. */
typedef struct {
    const char *scene; /* for messages */
    double start;      /* J; the energy at the start */
    double lowest;     /* J; the least so far, leaving out what was added */
    double turnover;   /* J; the most that has been there, or been added */
    double lost;       /* J */
} Bounds;

Bounds bounds_of(const World *world, const char *scene);

/* Takes a step, and fails the test if that breaks a bound. */
void step_within(World *world, Bounds *bounds);

/* Runs the scene so for a time, or until it rests. The caller frees the world. */
World run_within_bounds(const char *scene, double seconds);

#endif
