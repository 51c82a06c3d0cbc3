/* The touches of a pile that could close during its next few legs. They are found by boxes with
 * room to spare, and found again only when a body outgrows its box. */
#ifndef PHYSICS_NEAR_TOUCHES_H
#define PHYSICS_NEAR_TOUCHES_H

#include "physics/island/narrow_phase.h"

typedef struct {
    Touches touches; /* member by member, and those of each in the order of touch_compare */
    Grid grid;       /* by member */
    int *found;
} NearTouches;

/* For so many bodies. False if out of memory. */
bool near_touches_init(NearTouches *near, int bodies);
void near_touches_free(NearTouches *near);

/* The next update finds them afresh. */
static inline void near_touches_forget(NearTouches *near)
{
    near->grid.count = near->touches.count = 0;
}

/* Makes sure that they hold for the group's legs of h seconds. */
void near_touches_update(NearTouches *near, StepContext *context, const BodyGroup *group, double h);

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
