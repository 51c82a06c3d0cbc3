/* The shape of a `plank` or an `arc`. */
#ifndef SCENE_PLANK_H
#define SCENE_PLANK_H

#include "physics/collision/fixture.h"
#include "scene/statement.h"

/* Degrees; where a plank points at the start. Of the angles that differ by whole turns it is one
 * between the two stops, if there is such a one. */
double plank_angle(const Statement *plank);

/* Sets the fixture's kind and geometry. */
void plank_shape(const Statement *statement, Fixture *fixture);

#endif
