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

typedef struct {
    Stage *stage;
    Ball *balls; /* those of the scene in order, then any later ones; after them, the hinges */
    ContactCache *caches; /* likewise */
    Pack pack;
    Link *links;
    Tally *tallies; /* of the stage's sources, and then of its drains */
    int ball_count; /* without the hinges */
    int link_count;
    int ball_capacity, cache_capacity, link_capacity, tally_capacity;
    int last_id; /* of any ball so far */

    IntegratorId integrator;
    double rate;     /* steps per second */
    double epoch;    /* s; the time when the rate was last set */
    long long steps; /* since then */
    Ledger ledger;
    WorldStatus status;

    /* These are never copied, and never affect results. */
    bool logs_impacts; /* for the owner to set */
    ImpactLog impacts; /* if so, those of the last step, in order of time */
    Step *step;        /* working memory */
} World;

static inline double world_time(const World *world)
{
    return world->epoch + (double)world->steps / world->rate;
}

/* Balls and hinges. */
static inline int world_body_count(const World *world)
{
    return world->ball_count + (world->stage ? world->stage->hinge_count : 0);
}

static inline Forces world_forces(const World *world)
{
    const Stage *stage = world->stage;
    return (Forces){
        stage->gravity,    stage->attraction, stage->attractors, stage->attractor_count,
        world->links,      world->link_count, world->balls,      world_body_count(world),
        stage->hinge_count};
}

#endif
