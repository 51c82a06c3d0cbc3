/* The shape of a `plank` or an `arc`. */
#ifndef SCENE_PARTS_PLANK_H
#define SCENE_PARTS_PLANK_H

#include "physics/collision/fixture.h"
#include "scene/syntax/statement.h"

/* Degrees; where a plank points at the start. Of the angles that differ by whole turns it is one
 * between the two stops, if there is such a one. */
double plank_angle(const Statement *plank);

/* Sets the fixture's kind, geometry and motion. */
void plank_shape(const Statement *statement, Fixture *fixture);

typedef struct {
    Vec2 centre;   /* m */
    Vec2 velocity; /* m/s; that the plank's turning or sliding gives it */
} Seat;

/* Where a ball rests on top of the plank at the start; on an upright one, to its left. */
Seat plank_seat(const Statement *plank, const Statement *ball);

#endif
