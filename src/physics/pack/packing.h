/* Makes a pack of the piles that are awake, if they are fit for it, and gives it the contacts that
 * it comes to need. */
#ifndef PHYSICS_PACKING_H
#define PHYSICS_PACKING_H

#include "physics/pack/pack.h"
#include "physics/pack/room.h"

/* There must be no pack yet. False, with no ball changed, if they are unfit or there is no memory
 * for it; they are then stepped as piles. This overwrites all of the room. */
bool packing_try(Pack *pack, const PackingRoom *room, Ball *balls);

/* After each step of the pack. False if it must be released, though a new one may do. This leaves
 * alone the broad phase, and the balls that are not members. */
bool packing_keep_up(Pack *pack, const PackingRoom *room);

#endif
