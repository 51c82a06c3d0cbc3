/* The working memory that a pack borrows between steps. */
#ifndef PHYSICS_PACK_ROOM_H
#define PHYSICS_PACK_ROOM_H

#include "physics/collision/broad_phase.h"
#include "physics/island/projection.h"
#include "physics/pack/pack.h"

typedef struct {
    StepContext *context;
    BroadPhase *broad;
    IslandSolver *solver;
    Touches *touches; /* by ball; the contacts that the pack is about to be given */
} PackingRoom;

/* Readies what is read of a ball to make its touches, and to fill in their rows. */
static inline void room_prepare(const PackingRoom *room, const Member *member)
{
    const int index = member->ball;
    const StepContext *context = room->context;
    const Ball *ball = &context->balls[index];
    Flight *flight = &context->flights[index];
    flight->path.start = ball->centre.position;
    flight->radius = ball->radius;
    flight->jammed = is_dozing(member);
    flight->is_hinge = false;
    const Body body = context_body(context, index, ball->centre.velocity, ball->spin);
    room->solver->pile_balls[index] = pile_ball_of(context, index, &body);
}

#endif
