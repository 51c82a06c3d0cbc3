/* Finds places for the balls of `balls` statements.
 *
 * Every group first takes sites of a plain lattice, and only then does chance nudge each ball. So
 * whether a scene fits never depends on its seed. */
#ifndef SCENE_PLACE_SCATTER_H
#define SCENE_PLACE_SCATTER_H

#include "base/error.h"
#include "base/random.h"
#include "scene/place/lattice.h"

/* The room holds every other ball. The groups are reordered. */
bool scatter(Room *room, Ball *balls, Group *groups, int group_count, Random *random, Error *error);

#endif
