/* Links and hinges in a pile. Sweeps alone would stretch a chain like rubber.
 *
 * Tension is a sideways spring, and a pile takes no shorter legs to keep that stable. So whatever
 * stiffness is too much for the step acts on the new velocities, as in the backward Euler method,
 * which damps a link's turning. The targets ignore that turning, so even a linkage with no solution
 * can only lose speed. */
#ifndef PHYSICS_PILE_JOINTS_H
#define PHYSICS_PILE_JOINTS_H

#include "physics/island/projection.h"

/* Takes turns between sweeps over the rows and a direct solve for the rods. */
void pile_solve_with_joints(StepContext *context, IslandSolver *solver, const Island *island,
                            const PileProblem *rows);

/* After a solve, for a step of h seconds. */
void pile_steady_ropes(const StepContext *context, const PileProblem *rows, double h);

#endif
