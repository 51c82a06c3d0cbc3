/* A running simulation. Metres, kilograms, seconds and radians; y is up.
 *
 * A run depends on nothing but the fields below, so a copy has the same future bit for bit. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "physics/contact.h"
#include "physics/integrator.h"

typedef enum { WORLD_MOVING, WORLD_RESTING, WORLD_DIVERGED, WORLD_OUT_OF_MEMORY } WorldStatus;

typedef struct {
    double initial; /* J; the total energy from which drift is measured */
    double lost;    /* J; the summed work of impacts, friction, rolling resistance and drag */
    double added;   /* J; put in by the user */
    long long impacts, evaluations;
} Ledger;

/* What a contact carried in the last step: the solver's first guess for the next. */
typedef struct {
    Partner partner;
    int next; /* the same ball's next load, or NO_LOAD */
    Impulse impulse;
} Load;

enum { NO_LOAD = -1 };

typedef struct Step Step;

typedef struct {
    Stage *stage;
    Ball *balls;
    int ball_count, ball_capacity;
    Load *loads;
    int load_count, load_capacity;

    IntegratorId integrator;
    double rate;     /* steps per second */
    double epoch;    /* s; the time when the rate was last set */
    long long steps; /* since then */
    int calm_steps;  /* in a row, in which nothing moved to speak of */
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

double world_time(const World *world);
Energy world_energy(const World *world);

/* The motion carries on from the same positions and velocities, and drift starts from zero. */
void world_set_integrator(World *world, IntegratorId integrator);
void world_set_rate(World *world, double rate);

/* The user's doings. The energy that they put in or take out is booked as `added`. */
void world_launch(World *world, int ball, Vec2 velocity);

typedef struct {
    Stage *stage; /* the new stage, or the present one */
    int first;    /* from this ball on, */
    int removed;  /* so many go, */
    const Ball *inserted;
    int inserted_count; /* and these take their place */
} WorldChange;

bool world_change(World *world, const WorldChange *change);

#endif
