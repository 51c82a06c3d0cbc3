/* Finds places for the balls of `balls` statements.
 *
 * Every group first takes sites of a plain lattice, and only then does chance nudge each ball. So
 * whether a scene fits never depends on its seed. Files rely on the sites that are tried: whatever
 * fits must go on fitting. */
#ifndef SCENE_PLACE_SCATTER_H
#define SCENE_PLACE_SCATTER_H

#include "base/error.h"
#include "base/random.h"
#include "scene/place/occupancy.h"

typedef struct {
    int line;
    int first, count; /* its balls, which are complete but for their places and directions */
    double radius, speed;
    Box box;
    Vec2 leeway; /* m; set here: how far a ball may be nudged from its site */
} Group;

/* Every other ball has been placed already. The groups are reordered. */
bool scatter(Occupancy *taken, Ball *balls, Group *groups, int group_count, Random *random,
             Error *error);

#endif
