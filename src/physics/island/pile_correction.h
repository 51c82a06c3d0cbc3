/* Between its halves, a pile eases its overlaps out: in one pass over its pairs, and then by its
 * links. */
#ifndef PHYSICS_PILE_CORRECTION_H
#define PHYSICS_PILE_CORRECTION_H

#include "physics/island/projection.h"

/* Sets each flight's end, aims the rows at the gaps that are left, and marks the balls that stay
 * in a pile. */
void pile_correct(StepContext *context, IslandSolver *solver, const Island *island,
                  const PileProblem *problem);

#endif
