/* The law of impacts: one alone, or any number at one instant. */
#ifndef PHYSICS_IMPACT_H
#define PHYSICS_IMPACT_H

#include "physics/body/ledger.h"
#include "physics/body/tolerances.h"
#include "physics/solver/exact_solver.h"

/* A row at the instant of an impact. */
typedef struct {
    Row row;
    double bounce;
    double landing_speed; /* m/s; it bounces only if it closes faster than this */
} Collision;

/* One bounce of one of them. */
typedef struct {
    int collision;
    double approach, impulse; /* m/s and N s, along the normal */
} Bounce;

typedef struct {
    Collision *collisions; /* the caller fills these in: everything that touches, and the rods */
    int count, capacity;
    bool lists_bounces;
    Bounce *bounces; /* of the last solve, if so */
    int bounce_capacity;
    Row *active;  /* those of one round */
    int *sources; /* by active row: its collision */
    int active_capacity, source_capacity;
} Impact;

typedef struct {
    Work work;   /* J; what is added is the work of belts and of bodies that nothing can move */
    int bounces; /* that count as impacts */
    int rounds;
    bool is_inelastic; /* something lost energy */
    bool jammed;       /* it never stopped bouncing, or something is still closing */
    bool out_of_memory;
} ImpactResult;

void impact_free(Impact *impact);

/* Makes room for so many collisions, and forgets the present ones. False if out of memory. */
bool impact_reserve(Impact *impact, int count);

/* m/s; a slower touch would bounce too low to see. `pressing` is the acceleration into the contact,
 * and `radius` the smaller ball's. */
static inline double impact_unseen_speed(double bounce, double pressing, double radius)
{
    return bounce > 0 ? sqrt(2 * positive_part(pressing) * UNSEEN_BOUNCE * radius) / bounce
                      : INFINITY;
}

/* m/s; the same for an exact impact, which follows a series of bounces until it has all but died
 * out. See LANDING_STEPS. */
static inline double impact_landing_speed(double bounce, double pressing, double radius,
                                          double step_length)
{
    if (pressing <= 0)
        return LASTING_SPEED;
    const double steps = LANDING_STEPS * (1 - bounce) + ELASTIC_LANDING_STEPS;
    return greater(
        lesser(steps * pressing * step_length, impact_unseen_speed(bounce, pressing, radius)),
        LASTING_SPEED);
}

/* Changes the bodies' velocities so that nothing is closing any more. It stops short, as a jam,
 * once the work that is added is over `most_work`. */
ImpactResult impact_solve(Impact *impact, DirectSolver *direct, Mover *movers, double most_work);

/* The same for a single bounce of a ball off a ball or a fixture, which needs no solver. */
ALWAYS_INLINE Work impact_solve_one(Row *row, Mover *movers, double bounce)
{
    const double approach = -row->start.normal;
    row->target.normal = bounce * approach;
    row_relax(row, movers, SOLVE_COULOMB);
    return (Work){(1 - square(bounce)) * row->mass.normal * square(approach) / 2 +
                      positive_part(row_friction_loss(row, row_speeds(row, movers))),
                  row->total.slide * row->belt};
}

#endif
