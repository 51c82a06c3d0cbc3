/* Solves any number of rows together, by iterating until they have converged.
 *
 * A Gauss-Seidel sweep passes a load on by about one ball, so it would take n² of them to bear a
 * pile n deep, and more under heavy balls. With Nesterov's momentum it takes about n: after the
 * k-th sweep, the impulses go on by k / (k + 2) of the way that they have just come. When that
 * makes things worse, as friction that slips and grips by turns does, k is halved. To start again
 * from 0 (O'Donoghue and Candès, "Adaptive restart for accelerated gradient schemes", 2015) would
 * hold up a great load that is still on its way. Chains are solved directly after each sweep; see
 * chain_solver.h.
 *
 * The error is measured by the duality gap: the sum of each impulse times the speed by which its
 * row misses its target. That is an energy, and bounds the kinetic energy of the error. */
#ifndef PHYSICS_ITERATIVE_SOLVER_H
#define PHYSICS_ITERATIVE_SOLVER_H

#include "physics/solver/chain_solver.h"

typedef struct {
    const RowBlocks *blocks; /* the velocities have had their totals already */
    const Chains *chains;    /* among those */
    const int *members;      /* the bodies that they move */
    int member_count;
    Lanes *before;         /* by member: room for its velocity after the sweep before */
    double tolerance;      /* J; of the duality gap */
    double fair_tolerance; /* J; likewise, once it has had USUAL_SWEEPS */
    double most_miss;      /* m/s; by which any one row may miss its target */
    double fair_miss;      /* m/s; likewise, once it has had USUAL_SWEEPS */

    /* The solver's own; they start at 0. */
    int sweeps, run;
    float momentum, least_norm;
    double gap; /* J; the duality gap of the last sweep */
} Iteration;

/* One sweep. Returns whether that was the last: it has converged, or has had MOST_SWEEPS. */
bool iteration_advance(Iteration *iteration);

#endif
