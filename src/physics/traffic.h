/* Sources and drains. A step makes and takes each ball at its own time; this tells it which to
 * make, and changes the world's population after it. The energy that they bring and take is
 * `added`. */
#ifndef PHYSICS_TRAFFIC_H
#define PHYSICS_TRAFFIC_H

#include "physics/state.h"

/* Before a step: lists its births, and puts their balls after the world's. False if out of memory.
 */
bool traffic_prepare(World *world);

/* After it: those balls join the world, with an id of 0 if there was no room to make them. */
void traffic_admit(World *world);

/* Then: takes those out again, and the drained. Keeps the world moving while a source has more to
 * make and room to make it. */
void traffic_update(World *world);

/* How many balls the drain with this index has taken. */
static inline long long world_drained(const World *world, int drain)
{
    return world->tallies[world->stage->source_count + drain].balls;
}

/* Whether a ball has reached a drain that is a goal. */
bool world_is_won(const World *world);

/* Whether it has as many balls as a world may. */
bool world_is_full(const World *world);

#endif
