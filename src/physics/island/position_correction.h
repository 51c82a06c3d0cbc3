/* Eases overlaps out at the end of a step. Only positions move, so nothing gets a kick; the little
 * potential energy that this makes is left to show as drift. */
#ifndef PHYSICS_POSITION_CORRECTION_H
#define PHYSICS_POSITION_CORRECTION_H

#include "physics/island/projection.h"

/* After its last leg: the least move that clears every contact and gives each rod its length. */
void correct_exact(StepContext *context, IslandSolver *solver, const Island *island);

/* A pile is corrected between its halves: in one pass over its pairs, then by its joints, and then
 * the fixtures have the last word. */

/* A large ball among small ones moves less for each, as every one of them may move it. Mass does
 * not count, or a heavy ball would sink through a light one that has nowhere to go. */
static inline double correction_reluctance(const Flight *large, const Flight *small)
{
    if (large->radius == small->radius)
        return 1;
    return lesser(large->radius / small->radius, square(int_max(large->supports, 1)));
}

/* `a` is the smaller. Returns the gap that there was. */
static inline double correct_pair(Flight *a, Flight *b)
{
    const Vec2 offset = vec_sub(a->end.position, b->end.position);
    const double distance = vec_length(offset);
    const double gap = distance - a->radius - b->radius;
    const double excess = -gap - PILE_SLOP * a->radius;
    if (excess > 2 * a->slack && distance > 0) {
        const double share = 1 / (1 + correction_reluctance(b, a));
        a->end.position = vec_step(a->end.position, offset, excess / distance * (1 - share));
        b->end.position = vec_step(b->end.position, offset, excess / distance * -share);
    }
    return gap;
}

void correct_link(const StepContext *context, const Touch *touch, Separation apart);
void correct_joints(StepContext *context, IslandSolver *solver, const Island *island);
void correct_from_fixtures(const StepContext *context, Flight *flight);

#endif
