/* Which balls would be the members of a pack, and whether they are fit for it. */
#ifndef PHYSICS_ROLL_H
#define PHYSICS_ROLL_H

#include "physics/collision/broad_phase.h"
#include "physics/island/context.h"

typedef struct {
    int count;
    PackedBox bounds;
    double travel;             /* the sum of their squared speeds, in radii a step */
    double smallest, largest;  /* m; radii */
    double lightest, heaviest; /* kg */
    bool all_plain;
} Roll;

/* m; for steps of h seconds. */
static inline double reach_of(const Ball *ball, double h)
{
    return (ball->in_pile ? PACK_REACH : PACK_LOOSE_REACH) * ball->radius +
           PACK_REACH_STEPS * h * vec_length(ball->centre.velocity);
}

static inline PackedBox box_of_reach(const Ball *ball, double h)
{
    return box_pack(box_around(ball->centre.position, ball->radius + reach_of(ball, h)));
}

/* Takes the balls of piles that are awake, and then any that reach into their bounds, until no more
 * do. Each is put in `filed` with the box of all that it can reach, and its `packed` is set to -1.
 * Returns whether they are fit. */
bool roll_call(Roll *roll, const StepContext *context, BallGrid *filed, Ball *balls);

#endif
