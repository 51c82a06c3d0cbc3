/* Which balls and links a world has. Nothing here wakes a ball or writes in the ledger, and each
 * change must be followed by population_settle. */
#ifndef PHYSICS_POPULATION_H
#define PHYSICS_POPULATION_H

#include "physics/state.h"

/* Makes room for so many balls on the stage. False if out of memory. */
bool population_reserve(World *world, const Stage *stage, int balls);

/* A world has no caches until it, or one that it copies, has been stepped. */
bool population_reserve_caches(World *world);

/* Puts in balls at the index, with new ids and no links. There must be room. */
void population_insert(World *world, int index, const Ball *balls, int count);

/* Takes out a run of balls, and their links. */
void population_remove(World *world, int first, int count);

/* Moves to a new stage. A hinge, source or drain that the old one had too carries on. There must be
 * room, and population_splice must follow. False if out of memory. */
bool population_restage(World *world, Stage *stage);

/* Replaces the scene's balls from the origin `first` on, and ties the stage's links to those of the
 * scene's balls that are still there. */
void population_splice(World *world, int first, int removed, const Ball *inserted, int count);

/* The integrator's memory and a half-done step no longer hold. */
void population_settle(World *world);

/* The fixture as it is now. */
Fixture world_fixture(const World *world, int index);

/* Whether the ball would overlap nothing, if it were added. */
bool world_has_room(const World *world, const Ball *ball);

#endif
