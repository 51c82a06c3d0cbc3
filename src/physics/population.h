/* Which balls and links a world has. Nothing here wakes a ball or writes in the ledger, and each
 * change must be followed by step_abandon. */
#ifndef PHYSICS_POPULATION_H
#define PHYSICS_POPULATION_H

#include "physics/state.h"

/* Makes room for so many balls on the stage. False if out of memory. */
bool population_reserve(World *world, const Stage *stage, int balls);

/* Of its balls and then its moving planks. */
static inline int population_count(const World *world)
{
    return world->ball_count + world_plank_count(world);
}

static inline BodyState *population_state(const World *world, int body)
{
    return body < world->ball_count ? &world->balls[body].state
                                    : &world->planks[body - world->ball_count].state;
}

/* How many of the store's reactions are in use. */
int population_reactions(const World *world);

/* Fills a store that has room with the reactions that the world's bodies have in another. */
void population_take_reactions(World *world, Store *to, const Store *from);

/* Drops the reactions that are no longer in use, if they are many. False if out of memory. */
bool population_tidy_store(World *world);

/* A ball as it enters a world, with no id or links yet. */
Ball population_newcomer(const World *world, const Ball *ball);

/* Puts in balls at the index, with new ids and no links. There must be room. */
void population_insert(World *world, int index, const Ball *balls, int count);

/* Takes out a run of balls, and their links. */
void population_remove(World *world, int first, int count);

/* Takes out the balls whose ids have been set to 0, and their links. */
void population_sweep(World *world);

/* Moves to a new stage. A moving plank, source or drain that the old one had too carries on. There
 * must be room, and population_splice must follow. False if out of memory. */
bool population_restage(World *world, Stage *stage);

/* Replaces the scene's balls from the origin `first` on, and ties the stage's links to those of the
 * scene's balls that are still there. */
void population_splice(World *world, int first, int removed, const Ball *inserted, int count);

/* The fixture as it is now. */
Fixture world_fixture(const World *world, int index);

/* Whether the ball would overlap nothing, if it were added. */
bool world_has_room(const World *world, const Ball *ball);

#endif
