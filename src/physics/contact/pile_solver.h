/* Gauss-Seidel sweeps over many contacts: quick, and as exact as their number makes them.
 *
 * This is the law of contact.h again, for rows. Only the search for the impulses is in single
 * precision: they are applied in double precision, so momentum is conserved to rounding. */
#ifndef PHYSICS_PILE_SOLVER_H
#define PHYSICS_PILE_SOLVER_H

#include "physics/contact/pile_row.h"

/* A run of rows, and the balls in them. */
typedef struct {
    PileRow *rows;
    int row_count;
    const int *members;
    int member_count;
    Lanes *scratch; /* by ball, from NO_BALL, where it stays zero */
} PileProblem;

/* How long to solve. Loads spread far more slowly than friction settles, and cost far less. */
typedef struct {
    int rounds;
    int sweeps; /* in each round: the last of all the impulses, the others of normal ones alone */
    int tail;   /* sweeps of normal impulses after the last round */
} PileEffort;

/* The factor by which each normal impulse between balls should overshoot. */
float pile_solver_relaxation(PileEffort effort);

/* Gives the balls the total impulses. Each of `velocities` holds a ball's velocity in x and y, and
 * its spin in z; that at NO_BALL is zero. */
void pile_solver_warm_start(const PileRow *rows, int count, Lanes *velocities);

/* Improves the impulses, which the balls have had, and gives them the difference. */
void pile_solver_sweep(PileRow *rows, int count, Lanes *velocities, PileEffort effort);

/* Both of those for bodies, which get the impulses in double precision. A first guess that would
 * blow the pile apart is dropped. */
void pile_solver_solve(const PileProblem *problem, Body *bodies, PileEffort effort);

/* Takes them back from the bodies, so as to solve again. */
void pile_solver_undo(const PileProblem *problem, Body *bodies);

#endif
