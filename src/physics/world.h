/* A running simulation, and all that can be done to one. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/population.h"
#include "physics/traffic.h"

typedef struct {
    double kinetic, potential, total, drift; /* J */
} Energy;

/* The functions that return bool return false if out of memory, and leave the world as it was. */

/* The world becomes a user of the stage, and copies the balls. */
bool world_init(World *world, Stage *stage, const Ball *balls, int ball_count,
                IntegratorId integrator, double rate);
/* `copy` is a zeroed or a live world, whose memory is reused. */
bool world_copy(World *copy, const World *world);
void world_free(World *world);

/* Bytes that a fresh copy takes, until it is stepped. */
size_t world_footprint(const World *world);

/* Takes one step. A world that has failed stays at its last good state. */
void world_step(World *world);
/* Does a short slice of a step, and returns whether that ended it. Until then the world reads as it
 * did before the step; any change to it starts the step again. */
bool world_work(World *world);

static inline bool world_failed(const World *world)
{
    return world->status == WORLD_DIVERGED || world->status == WORLD_OUT_OF_MEMORY;
}

/* The index of the ball with this id, or NO_BALL. */
int world_find_ball(const World *world, int id);

Energy world_energy(const World *world);

/* The balls' momentum in kg m/s, and in `angle` their angular momentum about the origin in kg m²/s,
 * with their spins. */
Vec3 world_momentum(const World *world);

/* Whether the last second has had a step that could not keep the bounds of accuracy. */
static inline bool world_is_rough(const World *world)
{
    return world_time(world) - world->rough_at < 1;
}

/* The motion carries on from the same positions and velocities, and drift starts from zero. */
void world_set_integrator(World *world, IntegratorId integrator);
void world_set_rate(World *world, double rate);

/* The user's doings. They wake every ball, and the energy that they put in or take out is booked as
 * `added`. Balls go by their indices. */
void world_launch(World *world, int ball, Vec2 velocity);
/* Adds to each ball's velocity what the function gives for it. */
void world_kick(World *world, Vec2 (*gain)(const Ball *ball, void *context), void *context);
/* Every velocity and spin, and the clock of the drives. */
void world_reverse(World *world);
/* A ball that is not in the scene; it becomes the last. */
bool world_add_ball(World *world, const Ball *ball);
void world_remove_ball(World *world, int ball);

/* An edit of the scene: it replaces a run of the scene's balls, and perhaps the stage. Here balls
 * go by Ball.origin, so it does not matter if some have been drained. The others keep their ids,
 * and the inserted ones get new ones. */
typedef struct {
    Stage *stage; /* the new stage or the present one; its links go by the new origins */
    int first;    /* the origin at which the run starts */
    int removed;  /* how many balls the scene had there */
    const Ball *inserted;
    int inserted_count; /* how many it has now */
} WorldChange;

bool world_change(World *world, const WorldChange *change);

#endif
