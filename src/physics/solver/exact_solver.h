/* Solves a few rows together, to rounding: projected Gauss-Seidel sweeps find which of them push
 * and grip, and direct solves between the sweeps find how hard. */
#ifndef PHYSICS_EXACT_SOLVER_H
#define PHYSICS_EXACT_SOLVER_H

#include "physics/solver/direct_solver.h"

typedef struct {
    Mover *movers; /* by body, from -1; they have had the rows' totals already */
    Row *rows;
    int count;
    SolveMode mode;
    /* s; if not 0, each normal target follows the bodies so as to keep the gap over so long. */
    double chord_time;
} Problem;

/* How many of the contacts between balls carry a load. */
int rows_pressures(const Row *rows, int count);

/* Returns whether it converged. The first half of a leg gives up at too many pressures. */
bool exact_solve(DirectSolver *direct, const Problem *problem);

#endif
