/* How long a leg of an exact island may be. Tight curves, high tension and cracking whips each need
 * shorter ones than a step. */
#ifndef PHYSICS_LEG_LENGTH_H
#define PHYSICS_LEG_LENGTH_H

#include "physics/island/projection.h"

/* Into how many parts h seconds should be cut: a guess from the forces of the last step. */
double leg_parts_expected(const StepContext *context, const Island *island, double h);

/* Likewise for the leg whose first half the method has just solved. It overwrites the bodies. */
double leg_parts_needed(StepContext *context, IslandSolver *solver, const Island *island,
                        IntegratorId method);

/* Whether, between two places where it is held, a link holds far more than all the forces on the
 * island, as in a chain pulled straight. Such a linkage rattles at any length of leg, and would
 * gain energy from their changing. */
bool leg_is_near_singular(const StepContext *context, const Island *island);

#endif
