/* Sleep by region. Most of a large pile is still long before its last loose balls are. Those, and
 * the few layers round each, stay awake. The rest doze: they have no contacts with each other, and
 * are as fixtures to those that are awake. When a stir reaches the outermost of the layers, the
 * pack is made anew, so waking spreads as far as it has to.
 *
 * As with any sleep, they must be slowing, since a stack starts to topple very gently. */
#ifndef PHYSICS_DOZE_H
#define PHYSICS_DOZE_H

#include "physics/island/sleep.h"
#include "physics/pack/room.h"

/* Until it has been calm for as long as it would take to fall its own diameter, and so for ever
 * where nothing falls. `speed` is its squared_speed. */
static inline bool is_restless(const PackState *state, const Ball *ball, double speed)
{
    return speed > square(state->still_speed) || !ball->in_pile ||
           square(ball->calm_steps) * state->fall * state->length < 2 * ball->radius;
}

/* For a member that is awake. */
static inline bool nears_dozers(const Member *member, const Ball *ball, bool restless)
{
    return (restless && member->hops == PACK_AWAKE_HOPS) ||
           squared_length(member->x, member->y) > square(ball->radius);
}

/* Chooses the dozers of a new pack, which has its members, and their pairs in the room. */
void doze_choose(Pack *pack, const PackingRoom *room);

#endif
