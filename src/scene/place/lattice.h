/* Two ways to give groups of balls free sites on square lattices. Neither depends on the seed.
 *
 * Files rely on the sites tried here: whatever either way fits must go on fitting. */
#ifndef SCENE_PLACE_LATTICE_H
#define SCENE_PLACE_LATTICE_H

#include "base/error.h"
#include "scene/place/room.h"

typedef struct {
    int line;
    int first, count; /* its balls, which are complete but for their places and directions */
    double radius, speed;
    Box box;
    Vec2 leeway; /* m; set here: how far a ball may be nudged from its site */
} Group;

/* Both add the groups to the room in order, and on failure leave some of them there. */

/* Spreads each group evenly over the loosest lattice that has room for it. This looks best, but
 * every group searches its whole box, and leaves gaps that are awkward for the next. */
bool lattice_spread(Room *room, Ball *balls, Group *groups, int group_count);

/* Deals the balls one by one to sites of their tightest lattice, at a cost that does not depend on
 * how they are grouped. */
bool lattice_deal(Room *room, Ball *balls, Group *groups, int group_count, Error *error);

#endif
