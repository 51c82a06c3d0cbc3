/* Makes a pack of the piles that are awake, if they are fit for it. */
#ifndef PHYSICS_PACKING_H
#define PHYSICS_PACKING_H

#include "physics/collision/broad_phase.h"
#include "physics/island/projection.h"
#include "physics/pack/pack.h"

/* Working memory that is idle between steps. Packing overwrites all of it. */
typedef struct {
    StepContext *context;
    BroadPhase *broad;
    IslandSolver *solver;
    Touches *touches;
} PackingRoom;

/* There must be no pack yet. False, with no ball changed, if they are unfit or there is no memory
 * for it; they are then stepped as piles. */
bool packing_try(Pack *pack, const PackingRoom *room, Ball *balls);

#endif
