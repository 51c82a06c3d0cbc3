/* Solves any number of rows together, by iterating until they have converged.
 *
 * A Gauss-Seidel sweep passes a load on by about one ball, so it would take n² of them to bear a
 * pile n deep, and more under heavy balls. Each sweep here is followed by a step along the way that
 * the last few have taken, as in conjugate gradients, and that needs about n (Silcowitz-Hansen,
 * Niebe and Erleben, "A nonsmooth nonlinear conjugate gradient method for interactive contact force
 * problems", 2010). With d the change that a sweep makes:
 *
 *     β = |d|² / |d before|², or 0 if that is over 1
 *     impulses += β p
 *     p = β p + d
 *
 * The error is measured by the duality gap: the sum of each impulse times the speed by which its
 * row misses its target. That is an energy, and bounds the kinetic energy of the error. */
#ifndef PHYSICS_ITERATIVE_SOLVER_H
#define PHYSICS_ITERATIVE_SOLVER_H

#include "physics/solver/row.h"

typedef struct {
    float normal, slide, roll;
} ShortAxes;

/* A Row in single precision, so that a large pile takes half the memory and stays in the cache. The
 * velocities keep double precision, and so momentum is conserved to that. */
typedef struct {
    Touch touch;
    RowKind kind;
    float normal[2], back[2];
    float lever, arm, rim, belt;
    float least, friction, rolling;
    float target; /* the normal one; the others are 0 */
    ShortAxes total, mass;
    float grip_roll_mass, coupling;
    ShortAxes direction, change; /* p and d */
} ShortRow;

static inline ShortAxes axes_shorten(Axes axes)
{
    return (ShortAxes){(float)axes.normal, (float)axes.slide, (float)axes.roll};
}

static inline Axes axes_widen(ShortAxes axes)
{
    return (Axes){axes.normal, axes.slide, axes.roll};
}

static inline ShortRow row_shorten(const Row *row)
{
    return (ShortRow){
        .touch = row->touch,
        .kind = row->kind,
        .normal = {(float)row->normal.x, (float)row->normal.y},
        .back = {(float)row->back.x, (float)row->back.y},
        .lever = (float)row->lever,
        .arm = (float)row->arm,
        .rim = (float)row->rim,
        .belt = (float)row->belt,
        .least = (float)row->least,
        .friction = (float)row->friction,
        .rolling = (float)row->rolling,
        .target = (float)row->target.normal,
        .total = axes_shorten(row->total),
        .mass = axes_shorten(row->mass),
        .grip_roll_mass = (float)row->grip_roll_mass,
        .coupling = (float)row->coupling,
    };
}

/* It sets only what row_relax reads. */
ALWAYS_INLINE void row_widen(Row *row, const ShortRow *from)
{
    row->touch = from->touch;
    row->kind = from->kind;
    row->normal = (Vec2){from->normal[0], from->normal[1]};
    row->back = (Vec2){from->back[0], from->back[1]};
    row->lever = from->lever;
    row->arm = from->arm;
    row->rim = from->rim;
    row->belt = from->belt;
    row->least = from->least;
    row->friction = from->friction;
    row->rolling = from->rolling;
    row->load = 0;
    row->target = (Axes){from->target, 0, 0};
    row->total = axes_widen(from->total);
    row->mass = axes_widen(from->mass);
    row->grip_roll_mass = from->grip_roll_mass;
    row->coupling = from->coupling;
}

/* For one body: what p does to its velocity, and that velocity before the last sweep. */
typedef struct {
    Vec3 direction, before;
} Heading;

typedef struct {
    Mover *movers; /* by body, from -1; they have had the rows' totals already */
    const int *members;
    int member_count;
    ShortRow *rows;
    int count;
    Heading *headings; /* by member: room to work in */
    double tolerance;  /* J; of the duality gap */
    double most_miss;  /* m/s; by which any one row may miss its target */

    /* The solver's own; they start at 0. */
    int sweeps;
    double beta, last_norm;
} Iteration;

/* One sweep. Returns whether that was the last: it has converged, or has had MOST_SWEEPS. */
bool iteration_advance(Iteration *iteration);

#endif
