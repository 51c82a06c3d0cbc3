/* Solves at once for all the impulses that are not at a bound: J M⁻¹ Jᵀ λ = target - J v.
 *
 * Sweeps pass a load on one row at a time, and need about as many rounds as the ratio of the
 * masses or the square of a chain's length. This needs one, once they have found the bounds. It is
 * an active-set method: a step stops where the first impulse leaves its friction cone. */
#ifndef PHYSICS_DIRECT_SOLVER_H
#define PHYSICS_DIRECT_SOLVER_H

#include "physics/solver/row.h"
#include "physics/solver/skyline.h"

typedef struct {
    Mover *movers; /* by body, from -1; they have had the rows' totals already */
    Row *rows;     /* those that share a body should be near each other */
    int count;
    SolveMode mode;
    /* s; if not 0, each normal target follows the bodies so as to keep the gap over so long. */
    double chord_time;
} Problem;

/* What one unknown has to do with one of its two bodies. */
typedef struct {
    /* For each coordinate: its entry in J, and what a unit of it does to that velocity. */
    Duo x, y, angle;
    int body;
    int earlier;       /* the side before this on the same body, or 0 */
    int first_unknown; /* on that body */
} Side;

/* What is known of the matrix, as far as some row. */
typedef struct {
    int unknowns;
    bool is_unstable; /* its determinant is negative: friction feeds on the load that it makes */
    bool is_doubtful; /* some pivot is under LEAST_PIVOT */
    double work;      /* multiplications */
} Minor;

/* How one row stands in the matrix. */
typedef struct {
    int state;               /* which of its axes are free, and which way the others slip */
    int normal, slide, roll; /* their unknowns, or -1 */
    Minor before;
} ActiveRow;

typedef struct {
    ActiveRow *rows;
    int count, capacity; /* of the problem's rows, those that are factored */
    Minor whole;
    Skyline matrix;
    Side *sides; /* from index 2, two for each unknown */
    int side_capacity;
    int *last_side;  /* by body plus one; 0 if it has none */
    double *changes; /* by unknown plus one */
    int change_capacity;
    unsigned blocks;      /* steps that a bound has stopped, so far; it may wrap round */
    bool skips_redundant; /* an unknown that earlier ones imply stays as it is */
    bool out_of_memory;
} DirectSolver;

/* For the given number of bodies. False if out of memory. */
bool direct_solver_init(DirectSolver *solver, int bodies);
void direct_solver_free(DirectSolver *solver);

/* It keeps the factors of the rows before the first whose state has changed. This drops them all,
 * as it must for another problem. */
void direct_solver_forget(DirectSolver *solver);

typedef enum {
    DIRECT_DONE,    /* or there was nothing that it could do */
    DIRECT_BLOCKED, /* an impulse reached a bound on the way, and so stopped them all there */
    DIRECT_LOCKED,  /* nothing has changed, as the loads would run away, like those in a wedge */
} DirectOutcome;

/* Changes the impulses that the mode lets change, and that are not at a bound, to meet their
 * targets. It must follow a sweep. */
DirectOutcome direct_solver_step(DirectSolver *solver, const Problem *problem, SolveMode mode);

#endif
