/* Solves on a frictionless copy of an exact island's contacts, which leave its impulses alone. */
#ifndef PHYSICS_PROJECTION_H
#define PHYSICS_PROJECTION_H

#include "physics/contact/contact_solver.h"
#include "physics/island/island.h"
#include "physics/island/pile_contacts.h"

/* The working memory of the islands' solves. */
typedef struct {
    DirectSolver direct;
    PileRows rows;
    Lanes *scratch;       /* for a PileProblem */
    PileBall *pile_balls; /* by ball, from NO_BALL */
    Contact *copies;
    int copy_capacity;
    Vec2 *planned; /* by member: the bends of an island that is being cut */
    int planned_capacity;
} IslandSolver;

/* For the given number of balls. False if out of memory. */
bool island_solver_init(IslandSolver *solver, int balls);
void island_solver_free(IslandSolver *solver);

/* Makes the copy, with no impulses or targets, and bodies that are still. Out of memory, the
 * problem has no contacts. */
ContactProblem projection_begin(StepContext *context, IslandSolver *solver, const Island *island);

/* For the methods that know only the forces at the start. Finds the impulses that would keep balls
 * on their rods and loaded contacts if they coasted for h seconds, and leaves each in its contact's
 * `centripetal`. Under Euler, whose move is x + v h, the balls then go that way. */
void projection_coast(StepContext *context, IslandSolver *solver, const Island *island, double h);

/* For a BallGroup: adds the tension to the accelerations, and leaves it in the copy's impulses. */
typedef struct {
    StepContext *context;
    IslandSolver *solver;
    ContactProblem problem;
    const Island *island;
} Linkage;

void projection_add_tension(void *linkage);

#endif
