/* What a pack's members could meet: a neighbour list, in which each has a skin of its own. These
 * functions add to the room's touches whatever needs a contact now, and watch the rest. They return
 * false if out of memory. */
#ifndef PHYSICS_NEIGHBOURS_H
#define PHYSICS_NEIGHBOURS_H

#include "physics/pack/pack.h"
#include "physics/pack/room.h"

/* For a new pack, whose balls are prepared, and are in the room's grid and pairs with their
 * reaches. */
bool neighbours_find(Pack *pack, const PackingRoom *room);

/* Lets the members go further that are about to need it. Also false if that takes the bounds over
 * another ball, or if they are so many that a new pack would be cheaper. */
bool neighbours_widen(Pack *pack, const PackingRoom *room);

/* Stops watching the pairs that are closing in. */
bool neighbours_review(Pack *pack, const PackingRoom *room);

#endif
