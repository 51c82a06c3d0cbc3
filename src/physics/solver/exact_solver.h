/* Solves a few rows together, to rounding: projected Gauss-Seidel sweeps find which of them push
 * and grip, and direct solves between the sweeps find how hard. */
#ifndef PHYSICS_EXACT_SOLVER_H
#define PHYSICS_EXACT_SOLVER_H

#include "physics/solver/direct_solver.h"

/* How many of the contacts between bodies carry a load. */
int rows_pressures(const Row *rows, int count);

/* Returns whether it converged. The first half of a leg gives up at too many pressures. */
bool exact_solve(DirectSolver *direct, const Problem *problem);

#endif
