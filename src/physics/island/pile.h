/* A pile is all the bodies that can reach each other in one step, where some of them are too many
 * or too tangled for exact islands and events. Nothing else reaches it, so it takes the whole step
 * by itself, in legs that are all alike. Each is RATTLE, as in rattle.h, by velocity Verlet and the
 * iterative solver:
 *
 *  1. Every touch that is nearly closed is a row. Across a gap, its bodies may approach just fast
 *     enough to close that by the end of the leg, which is known as a speculative contact.
 *  2. The bodies move. If a touch has used too much of its give, the leg was too long; see pace.h.
 *  3. The rows that pushed are solved again where they now are. One that has just closed, and fast
 *     enough to be seen, parts at its bounce times that speed, and the others not at all.
 *  4. If the rows have given energy, or the rods have taken any, the leg was too long.
 *  5. Overlap and stretch that have built up are eased out by a third solve, which only moves.
 *
 * The work of an impulse P on a body is P.u, where u = (v + v' -+ a h/2) / 2 for the velocities
 * before and after its half, and the acceleration a that the forces give. What contacts and ropes
 * take is lost, since all they know is friction, landings and bounces. The rest is drift. */
#ifndef PHYSICS_PILE_H
#define PHYSICS_PILE_H

#include "physics/island/pile_rows.h"
#include "physics/solver/iterative_solver.h"

typedef enum { PILE_START, PILE_FIRST_HALF, PILE_SECOND_HALF, PILE_EASING, PILE_DONE } PilePhase;

/* The state of the pile that is being stepped. The next takes over its memory. */
typedef struct {
    PileRows rows;
    Chains chains;
    Iteration iteration;
    /* The first is for the largest pile, so that it lasts from step to step. */
    NearTouches lists[2], *near;

    const int *listed;  /* its bodies, in the order of their indices */
    int *members;       /* those that are born */
    int *forced;        /* those that feel more than gravity, and so need the integrator */
    PackedBox *covered; /* by member: all that it has reached */
    int listed_count, count, forced_count;
    int next_birth;     /* in the list */
    int first_reaction; /* of its part of the store */
    double smallest;    /* m; of the members' radii */
    double mass;        /* kg; of them all */
    double idle;        /* J; the sum of idle_energy */
    double taken;       /* J; by contacts and ropes in this step */

    Integration step; /* of the forced members, in this leg */
    double until;     /* s into the step */
    double strain;
    double kinetic; /* J; as the leg starts */
    PilePhase phase;
    Pace pace;
} Pile;

/* For so many bodies. False if out of memory. */
bool pile_init(Pile *pile, int bodies);
void pile_free(Pile *pile);

/* After the bodies or the stage have changed. */
void pile_forget(Pile *pile);

/* The list must last until the pile is done. */
void pile_begin(Pile *pile, const StepContext *context, const int *bodies, int count);

/* Does one sweep, or the work between two solves. Its members have then ended the step if the phase
 * is PILE_DONE, and the store has their reactions. */
void pile_advance(Pile *pile, StepContext *context);

#endif
