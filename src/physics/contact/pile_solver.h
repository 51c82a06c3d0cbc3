/* Gauss-Seidel sweeps over many contacts: quick, and as exact as their number makes them.
 *
 * This is the law of contact.h again, laid out for vector instructions. A row holds one contact in
 * each lane, no two of which share a ball, in single precision. Only the search for the impulses is
 * that coarse: they are applied in double precision, so momentum is conserved to rounding. */
#ifndef PHYSICS_PILE_SOLVER_H
#define PHYSICS_PILE_SOLVER_H

#include "physics/contact/contact.h"

enum { LANES = 4 };

/* A vector type of gcc and clang. Arithmetic on it works lane by lane. */
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

/* An empty lane has NO_BALL at both ends, and all else zero. */
typedef struct {
    int ball[LANES], other[LANES];
    Lanes normal_x, normal_y;
    Lanes normal, slide, roll; /* the total impulses */
    Lanes target;              /* m/s; the least speed of parting */
    Lanes friction, rolling;
    Lanes inverse_mass[2], inverse_moment[2], radius[2]; /* of the ball and of the other */
    Lanes normal_mass, slide_mass, roll_mass, grip_roll_mass;
    Partner partner[LANES];
} PileRow;

/* The rows of all the piles in a step. */
typedef struct {
    PileRow *rows;
    int count, capacity;
    Lanes *velocities; /* by ball, from NO_BALL: x, y and spin */
} PileSolver;

/* For the given number of balls. False if out of memory. */
bool pile_solver_init(PileSolver *solver, int balls);
void pile_solver_free(PileSolver *solver);

/* Appends rows, and gives each touch a lane. The caller then fills those in with pile_row_set, and
 * calls pile_row_weigh. False if out of memory. */
bool pile_solver_add(PileSolver *solver, const Touch *touches, int count);

static inline Touch pile_row_touch(const PileRow *row, int lane)
{
    return (Touch){row->ball[lane], row->other[lane], row->partner[lane]};
}

static inline void pile_row_set_normal(PileRow *row, int lane, Vec2 normal)
{
    row->normal_x[lane] = (float)normal.x;
    row->normal_y[lane] = (float)normal.y;
}

/* A speculative contact: across a gap, the balls may approach just fast enough to close it. */
static inline void pile_row_set_gap(PileRow *row, int lane, double gap, double per_second)
{
    row->target[lane] = (float)(-positive_part(gap) * per_second);
}

static inline void pile_row_set(PileRow *row, int lane, const Body *bodies, Surface surface,
                                Axes guess)
{
    const Body *ends[] = {&bodies[row->ball[lane]], &bodies[row->other[lane]]};
    for (int end = 0; end < 2; end++) {
        row->inverse_mass[end][lane] = (float)ends[end]->inverse_mass;
        row->inverse_moment[end][lane] = (float)ends[end]->inverse_moment;
        row->radius[end][lane] = (float)ends[end]->radius;
    }
    row->friction[lane] = (float)surface.friction;
    row->rolling[lane] = (float)contact_rolling_arm(ends[0], ends[1], surface);
    row->normal[lane] = (float)guess.normal;
    row->slide[lane] = (float)guess.slide;
    row->roll[lane] = (float)guess.roll;
}

/* The factor by which each normal impulse between balls overshoots, for so many sweeps. */
float pile_solver_relaxation(int sweeps);
void pile_row_weigh(PileRow *row, float relaxation);

/* A run of rows, and the balls in them. */
typedef struct {
    PileRow *rows;
    int row_count;
    const int *members;
    int member_count;
} PileProblem;

/* Improves the total impulses, which the bodies have not had, and then gives them to the bodies. */
void pile_solver_solve(const PileSolver *solver, const PileProblem *problem, Body *bodies,
                       int sweeps);

/* Takes them back from the bodies, so as to solve again. */
void pile_solver_undo(const PileProblem *problem, Body *bodies);

#endif
