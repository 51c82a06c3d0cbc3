/* The touches of a pile that could close during its next few legs, which is known as a Verlet list.
 * They are found by boxes with room to spare, and found again only when the members change or one
 * outgrows its box. Which others are on the list changes no result. */
#ifndef PHYSICS_NEAR_TOUCHES_H
#define PHYSICS_NEAR_TOUCHES_H

#include "physics/island/narrow_phase.h"

typedef struct {
    Touches touches; /* member by member, and those of each in the order of touch_compare */
    Grid grid;       /* by member */
    Pairs pairs;     /* of members */
    int *members;    /* as they were */
    int *found;
    int *last_pair; /* by member: of those that it owns */
    int member_capacity, found_capacity, last_capacity;
    int first_plank;
} NearTouches;

void near_touches_free(NearTouches *near);

/* The next update finds them afresh. */
static inline void near_touches_forget(NearTouches *near)
{
    near->grid.count = near->touches.count = 0;
}

/* Makes sure that they hold for the group's legs of h seconds. */
void near_touches_update(NearTouches *near, StepContext *context, const BodyGroup *group, double h);

/* For a ball and a plank. False if the ball stays clear of the plank's line, or of its box; it then
 * need not be on the list. */
bool plank_may_meet(const StepContext *context, const Touch *touch, double h);

/* m²; the least square of the distance between two balls that move straight. */
static inline double least_squared_distance(Duo offset, Duo move)
{
    const double share = -duo_dot(offset, move) / (duo_dot(move, move) + DBL_MIN);
    const Duo nearest =
        offset + move * duo_lesser(duo_greater((Duo){share, share}, (Duo){0, 0}), (Duo){1, 1});
    return duo_dot(nearest, nearest);
}

/* Whether the bodies' legs of h seconds bring the touch within PILE_MARGIN. Any that they do is on
 * the list. This is for all but two balls. */
bool other_touch_comes_near(const StepContext *context, const Touch *touch, double h);

static inline bool touch_comes_near(const StepContext *context, const Touch *touch, double h)
{
    if (partner_kind(touch->partner) != PARTNER_BALL)
        return partner_kind(touch->partner) == PARTNER_LINK ||
               other_touch_comes_near(context, touch, h);
    const Chord *a = &context->chords[touch->a];
    const Chord *b = &context->chords[touch->b];
    return least_squared_distance(a->start - b->start, a->move - b->move) <=
           square(a->radius * (1 + PILE_MARGIN * CONTACT_GIVE) + b->radius);
}

/* m; how far a pile may violate the touch. */
static inline double touch_give(const StepContext *context, const Touch *touch)
{
    if (touch->a == NO_BODY)
        return STOP_GIVE * mount_gearing(context->bodies[touch->b].mount);
    if (partner_kind(touch->partner) == PARTNER_LINK)
        return LINK_GIVE * context->in.forces.links[partner_index(touch->partner)].length;
    return CONTACT_GIVE * context->bodies[touch->a].radius;
}

#endif
