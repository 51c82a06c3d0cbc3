/* The step of an exact island: RATTLE with bounds on the impulses.
 *
 *  1. The integrator's first half gives each ball a mean velocity.
 *  2. Impulses along the normals at the start change those so that no gap has shrunk at the end.
 *  3. The balls move, and the integrator's second half gives the end velocities.
 *  4. Impulses along the normals at the end leave nothing that touches closing or parting. Here a
 *     contact may take back what it gave in 2, and no more.
 *
 * Planning takes 1 and 2, which fix the paths. No push outlives its contact, since a leg that is
 * cut short is taken again from its start. Only friction and drag are booked as lost: the normal
 * impulses should do no work, and any that they do is left to show as drift. */
#ifndef PHYSICS_RATTLE_H
#define PHYSICS_RATTLE_H

#include "physics/island/projection.h"

/* Plans the leg from now. False if the solver cannot. */
bool rattle_plan(StepContext *context, IslandSolver *solver, Island *island);

/* m/s²; a member's, over the planned leg. */
Vec2 rattle_acceleration(const StepContext *context, const Island *island, int ball);

/* Ends the leg now, and leaves the result in each flight's `end`. */
void rattle_cut(StepContext *context, IslandSolver *solver, Island *island);
/* Ends it as planned. Each contact's total is then its force. */
void rattle_finish(StepContext *context, IslandSolver *solver, Island *island);

#endif
