/* The step of a pile: the same two halves as an exact island's, with a few sweeps for each.
 *
 * Between them every ball moves in a straight line. The solver sees gaps coming, and lets them
 * close and no more, so contacts inside a pile need no events and never bounce. An impact that
 * does come changes only the lines of its own balls; as they carry no force, no push outlives its
 * contact. Whichever integrator is chosen, a pile steps by velocity Verlet. */
#ifndef PHYSICS_PILE_H
#define PHYSICS_PILE_H

#include "physics/island/projection.h"

/* Plans the lines from now to the end of the step. */
void pile_plan(StepContext *context, IslandSolver *solver, Island *island);

/* Starts a new line for one ball, from where it is now. */
void pile_cut(const StepContext *context, int ball);

/* Leaves the result in each flight's `end`. Each jointed contact's total is then its force. */
void pile_finish(StepContext *context, IslandSolver *solver, Island *island);

/* Stores the forces of the other contacts. */
void pile_remember(const StepContext *context, const IslandSolver *solver, const Island *island,
                   Ball *balls, ContactCache *caches);

#endif
