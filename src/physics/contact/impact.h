/* The law of impacts: one alone, or any number at one instant. */
#ifndef PHYSICS_IMPACT_H
#define PHYSICS_IMPACT_H

#include "physics/body/tolerances.h"
#include "physics/contact/contact_solver.h"

/* A contact at the instant of an impact. */
typedef struct {
    Contact contact;
    double bounce;
    double landing_speed; /* m/s; it bounces only if it closes faster than this */
} Collision;

/* One bounce of one of them. */
typedef struct {
    int collision;
    double approach, impulse; /* m/s and N s, along the normal */
} Bounce;

typedef struct {
    bool lists_bounces;
    Bounce *bounces; /* of the last solve, if so */
    int bounce_capacity;
    Collision *collisions; /* the caller fills these in: everything that touches, and the rods */
    int count, capacity;
    Contact *active; /* those of one round */
    int active_capacity;
} Impact;

typedef struct {
    double lost; /* J */
    int bounces; /* that count as impacts */
    int work;    /* rounds times contacts */
    int knocks;  /* contacts between balls, and ropes, that lost energy */
    bool jammed; /* it never stopped bouncing, or something is still closing */
    bool out_of_memory;
} ImpactResult;

void impact_free(Impact *impact);

/* Makes room for so many collisions, and forgets the present ones. False if out of memory. */
bool impact_reserve(Impact *impact, int count);

/* m/s; see LANDING_STEPS. `pressing` is the acceleration into the contact. */
static inline double impact_landing_speed(double bounce, double pressing, double step_length)
{
    const double steps = LANDING_STEPS * (1 - bounce) + ELASTIC_LANDING_STEPS;
    return greater(steps * pressing * step_length, LASTING_SPEED);
}

/* Changes the bodies' velocities so that nothing is closing any more. So many rounds of bouncing
 * show a jam; 0 leaves their number to JAM_WORK. */
ImpactResult impact_solve(Impact *impact, DirectSolver *direct, Body *bodies, int most_rounds);

/* The same for a single contact, which needs no solver. Returns the joules lost. */
ALWAYS_INLINE double impact_solve_one(Contact *contact, Body *a, Body *b, double bounce)
{
    contact->start = contact_speeds(contact, a, b);
    const double approach = positive_part(-contact->start.normal);
    contact->target.normal = bounce * approach;
    contact_relax(contact, a, b, SOLVE_COULOMB);
    return (1 - square(bounce)) * contact->mass.normal * square(approach) / 2 +
           positive_part(contact_friction_loss(contact, contact_speeds(contact, a, b)));
}

#endif
