/* The leg of an exact island: RATTLE with bounds on the impulses.
 *
 *  1. The integrator's first half gives each body a mean velocity.
 *  2. Impulses along the rows at the start change those so that no gap has shrunk at the end.
 *  3. The bodies move, and the integrator's second half gives the end velocities.
 *  4. Impulses along the rows at the end leave nothing that touches closing or parting. Here a
 *     contact may take back what it gave in 2, and no more.
 *
 * Planning takes the whole leg on trial, so that its error can be measured; see pace.h. No push
 * outlives its contact, since a leg that is cut short is taken again from its start. Only friction,
 * drag and dampers are booked as lost: the normal impulses should do no work, and any that they do
 * is left to show as drift. */
#ifndef PHYSICS_RATTLE_H
#define PHYSICS_RATTLE_H

#include "physics/island/island.h"
#include "physics/solver/exact_solver.h"

/* Working memory. */
typedef struct {
    DirectSolver direct;
    Row *copies;
    int copy_capacity;
    Vec3 *planned; /* by member: the bends of an island that is being cut */
    int planned_capacity;
} Rattle;

void rattle_free(Rattle *rattle);

/* Each of these two returns false if the island cannot be stepped exactly, and must be a pile. */

/* Plans the leg from `since`. */
bool rattle_plan(StepContext *context, Rattle *rattle, Island *island);
/* Ends it at `time`, which may be early, and leaves the members starting their next. */
bool rattle_end(StepContext *context, Rattle *rattle, Island *island, double time);

/* m/s²; a member's, over the planned leg. */
Vec2 rattle_acceleration(const StepContext *context, const Island *island, const Body *body);

/* A copy of the rows that has no friction, impulses or targets, and motors that cannot stall. Out
 * of memory, it has no rows. */
Problem rattle_copy_rows(StepContext *context, Rattle *rattle, const Island *island);

#endif
