/* Solves at once for all the impulses that are not at a bound: J M⁻¹ Jᵀ λ = target - J v.
 *
 * Sweeps pass a load on one contact at a time, and need about as many rounds as the ratio of the
 * masses or the square of a chain's length. This needs one, once they have found the bounds. */
#ifndef PHYSICS_DIRECT_SOLVER_H
#define PHYSICS_DIRECT_SOLVER_H

#include "physics/contact/contact.h"
#include "physics/contact/skyline.h"

typedef enum { AXIS_NORMAL, AXIS_SLIDE, AXIS_ROLL } Axis;

/* What a unit of impulse gives the ball and the other: a row of J. */
typedef struct {
    Vec2 pushes[2];  /* N s */
    double turns[2]; /* N m s */
} Effect;

/* One unknown: an axis of a contact. */
typedef struct {
    Contact *contact;
    Axis axis;
    Axes impulse;       /* a unit along it, and any friction that slips and so grows with that */
    Effect along, with; /* of the unit alone, and of all that impulse */
    double least, most; /* the bounds of its total */
} Row;

typedef struct {
    Row *rows;
    int count, row_capacity;
    double *changes; /* by row */
    int change_capacity;
    int *first_row; /* by ball: the first row that moves it */
    Skyline matrix;
    unsigned factorizations; /* so far; it may wrap round */
    bool slips;              /* some friction follows its load */
    bool is_factored;
    bool out_of_memory;
} DirectSolver;

/* For the given number of balls. False if out of memory. */
bool direct_solver_init(DirectSolver *solver, int balls);
void direct_solver_free(DirectSolver *solver);

/* Each includes those of rods. */
typedef enum {
    ROWS_COULOMB, /* all, and friction that is at its limit follows the load */
    ROWS_ALL,
    ROWS_FRICTION,
    ROWS_RODS,
} RowChoice;

/* Factors the matrix of the chosen rows that are free. Contacts that share a ball should be near
 * each other in the array. False if there are none, too many, or with ROWS_COULOMB no good
 * solution. */
bool direct_solver_factor(DirectSolver *solver, const Body *bodies, Contact *contacts, int count,
                          RowChoice choice);

/* Changes those impulses to meet their targets. False if one reached a bound on the way, and so
 * stopped them all there. */
bool direct_solver_step(DirectSolver *solver, Body *bodies);

#endif
