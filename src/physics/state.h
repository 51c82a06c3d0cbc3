/* All that a running simulation is. Metres, kilograms, seconds and radians; y is up.
 *
 * A run depends on nothing but these fields, so a copy has the same future bit for bit. */
#ifndef PHYSICS_STATE_H
#define PHYSICS_STATE_H

#include "physics/step/step.h"

typedef enum { WORLD_MOVING, WORLD_RESTING, WORLD_DIVERGED, WORLD_OUT_OF_MEMORY } WorldStatus;

/* Of one source or drain. */
typedef struct {
    long long balls; /* that it has made or taken */
    double due;      /* s; when a source makes its next */
} Tally;

/* The balls that sources are to make in the step that is under way, in order of time. */
typedef struct {
    Birth *items;
    int count, capacity;
} Births;

typedef struct {
    Stage *stage;
    Ball *balls;         /* those of the scene in order, then any later ones */
    MovingPlank *planks; /* by the stage's mounts */
    Link *links;
    Tally *tallies; /* of the stage's sources, and then of its drains */
    Store store;
    int ball_count, link_count;
    int ball_capacity, plank_capacity, link_capacity, tally_capacity;
    int last_id; /* of any ball so far */

    IntegratorId integrator;
    WorldStatus status;
    /* With either of these, forces get the plain step even if that is too long for them. */
    bool rate_is_named, is_compared;
    bool logs_impacts; /* for the owner to set; it is never copied */
    double rate;       /* steps per second */
    double epoch;      /* s; the time when the rate was last set */
    long long steps;   /* since then */
    DriveClock clock;  /* with its origin at time 0 */
    Ledger ledger;
    double rough_at; /* s; the end of the last rough step, or minus infinity */

    /* These are never copied, and never affect results. */
    ImpactLog impacts; /* if they are logged, those of the last step, in order of time */
    Births births;
    Store spare_store; /* into which the store is tidied */
    Step *step;        /* working memory */
} World;

static inline double world_time(const World *world)
{
    return world->epoch + (double)world->steps / world->rate;
}

/* s; the time by which belts, motors and applied forces go. */
static inline double world_drive_time(const World *world)
{
    return drive_time(world->clock, world_time(world));
}

static inline int world_plank_count(const World *world)
{
    return world->stage ? world->stage->mount_count : 0;
}

static inline Forces world_forces(const World *world)
{
    const Stage *stage = world->stage;
    return (Forces){stage->gravity,
                    stage->attraction,
                    stage->attractors,
                    stage->attractor_count,
                    world->links,
                    world->link_count,
                    {world_drive_time(world), world->clock.direction}};
}

static inline StepInput world_step_input(World *world)
{
    return (StepInput){
        .stage = world->stage,
        .balls = world->balls,
        .ball_count = world->ball_count,
        .births = world->births.items,
        .birth_count = world->births.count,
        .planks = world->planks,
        .store = &world->store,
        .forces = world_forces(world),
        .integrator = world->integrator,
        .length = 1 / world->rate,
        .adapts = !world->rate_is_named && !world->is_compared &&
                  INTEGRATORS[world->integrator].order > 1,
        .ledger = &world->ledger,
        .log = world->logs_impacts ? &world->impacts : NULL,
    };
}

#endif
