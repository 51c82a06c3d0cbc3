/* Solves a few contacts together, to rounding: projected Gauss-Seidel sweeps find which of them
 * push and grip, and direct solves between the sweeps find how hard. */
#ifndef PHYSICS_CONTACT_SOLVER_H
#define PHYSICS_CONTACT_SOLVER_H

#include "physics/contact/direct_solver.h"

typedef struct {
    Body *bodies; /* by ball, from NO_BALL; they have had the contacts' totals already */
    Contact *contacts;
    int count;
    SolveMode mode;
    /* s; if not 0, each normal target follows the bodies so as to keep the gap over so long. */
    double chord_time;
} ContactProblem;

/* How many of the contacts between balls carry a load. */
int contacts_pressures(const Contact *contacts, int count);

/* Returns whether it converged. The first half of a leg gives up at too many pressures. */
bool contacts_solve(DirectSolver *direct, const ContactProblem *problem);

/* One sweep, and one direct solve for the rods alone. With `is_new` false, the last call was for
 * the same contacts in the same places. Returns whether they were all but solved already. */
bool contacts_improve(DirectSolver *direct, const ContactProblem *problem, bool is_new);

/* Puts contacts that share a ball near each other, if the balls are numbered along their chain. */
void contacts_sort(Contact *contacts, int count);

#endif
