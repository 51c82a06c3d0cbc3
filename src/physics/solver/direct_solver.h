/* Solves at once for all the impulses that are not at a bound: J M⁻¹ Jᵀ λ = target - J v.
 *
 * Sweeps pass a load on one row at a time, and need about as many rounds as the ratio of the
 * masses or the square of a chain's length. This needs one, once they have found the bounds. */
#ifndef PHYSICS_DIRECT_SOLVER_H
#define PHYSICS_DIRECT_SOLVER_H

#include "physics/solver/row.h"
#include "physics/solver/skyline.h"

typedef struct {
    Mover *movers; /* by body, from -1; they have had the rows' totals already */
    Row *rows;
    int count;
    SolveMode mode;
    /* s; if not 0, each normal target follows the bodies so as to keep the gap over so long. */
    double chord_time;
} Problem;

typedef enum { AXIS_NORMAL, AXIS_SLIDE, AXIS_ROLL } Axis;

/* One axis of one row. */
typedef struct {
    Row *row;
    Axis axis;
    int bodies[2];      /* the row's a and b */
    int first_column;   /* the first unknown that shares one of those */
    Vec3 along[2];      /* its row of J, for each */
    Vec3 response[2];   /* what a unit of it does to their velocities, with the friction below */
    double slide, roll; /* that slip, and so grow with a normal impulse; for a unit of that */
    double least, most; /* the bounds of its total */
} Unknown;

typedef struct {
    Unknown *unknowns;
    int count, capacity;
    double *changes; /* by unknown */
    int change_capacity;
    int *first_unknown; /* by body plus one: the first that moves it */
    Skyline matrix;
    unsigned factorizations; /* so far; it may wrap round */
    bool slips;              /* some friction follows its load */
    bool is_skewed;          /* the matrix is not symmetric */
    bool out_of_memory;
} DirectSolver;

/* For the given number of bodies. False if out of memory. */
bool direct_solver_init(DirectSolver *solver, int bodies);
void direct_solver_free(DirectSolver *solver);

/* Factors the matrix of the impulses that may change and are not at a bound. Rows that share a body
 * should be near each other in the array. False if there are none, too many, or with
 * SOLVE_COULOMB no good solution. */
bool direct_solver_factor(DirectSolver *solver, const Problem *problem, SolveMode mode);

/* Changes those impulses to meet their targets. False if one reached a bound on the way, and so
 * stopped them all there. */
bool direct_solver_step(DirectSolver *solver, Mover *movers);

#endif
