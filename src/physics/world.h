/* A running simulation. Metres, kilograms, seconds and radians; y is up.
 *
 * A run depends on nothing but the fields below, so a copy has the same future bit for bit. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/step/step.h"

typedef enum { WORLD_MOVING, WORLD_RESTING, WORLD_DIVERGED, WORLD_OUT_OF_MEMORY } WorldStatus;

typedef struct {
    Stage *stage;
    Ball *balls;
    int ball_count, ball_capacity;
    ContactCache *caches; /* by ball */
    int cache_capacity;
    Link *links;
    int link_count, link_capacity;
    int last_id; /* of any ball so far */

    IntegratorId integrator;
    double rate;     /* steps per second */
    double epoch;    /* s; the time when the rate was last set */
    long long steps; /* since then */
    WorldStatus status;
    Ledger ledger;

    Step *step; /* working memory; never copied, and never affects results */
} World;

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

double world_time(const World *world);
Energy world_energy(const World *world);

/* The motion carries on from the same positions and velocities, and drift starts from zero. */
void world_set_integrator(World *world, IntegratorId integrator);
void world_set_rate(World *world, double rate);

/* The user's doings. The energy that they put in or take out is booked as `added`. */
void world_launch(World *world, int ball, Vec2 velocity);

/* Replaces a run of balls, and perhaps the stage. The balls after the run move up or down the array
 * but keep their ids; the inserted ones get new ids. Every ball wakes. */
typedef struct {
    Stage *stage; /* the new stage or the present one; its links go by the new indices */
    int first;    /* the index at which the run starts */
    int removed;  /* how many balls are taken out there */
    const Ball *inserted;
    int inserted_count; /* how many are put in their place */
} WorldChange;

bool world_change(World *world, const WorldChange *change);

#endif
