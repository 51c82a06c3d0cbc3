/* Finds places for the balls of `balls` statements.
 *
 * Every group first takes sites of a plain lattice, and only then does chance nudge each ball. So
 * whether a scene fits never depends on its seed. Files rely on the lattices tried here: whatever
 * they fit must go on fitting. */
#ifndef SCENE_SCATTER_H
#define SCENE_SCATTER_H

#include "base/error.h"
#include "base/random.h"
#include "scene/room.h"

typedef struct {
    int line;
    int first, count; /* its balls, which are complete but for their places and directions */
    double radius, speed;
    Box box;
    Vec2 leeway; /* m; set here: how far a ball can move without leaving its cell of the lattice */
} Group;

/* The room holds every other ball. The groups are reordered. */
bool scatter(Room *room, Ball *balls, Group *groups, int group_count, Random *random, Error *error);

#endif
