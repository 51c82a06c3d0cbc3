/* Names for the things that hold a body back. */
#ifndef PHYSICS_TOUCH_H
#define PHYSICS_TOUCH_H

#include <stdbool.h>

#include "base/scalar.h"

typedef enum {
    PARTNER_LINK,
    PARTNER_BALL,
    PARTNER_PLANK, /* by its mount */
    PARTNER_FIXTURE,
    PARTNER_WHEEL, /* of a pulley, by its link; it stops the ball that is drawn up to it */
    PARTNER_STOP,  /* of a free plank: 0 at its least travel, and 1 at its most */
    PARTNER_MOTOR, /* of a driven one; its index is 1 */
} PartnerKind;

/* A kind, and an index among the things of that kind. */
typedef unsigned Partner;

enum { PARTNER_INDEX_BITS = 24 };

static inline Partner partner_of(PartnerKind kind, int index)
{
    return (unsigned)kind << PARTNER_INDEX_BITS | (unsigned)index;
}

static inline PartnerKind partner_kind(Partner partner)
{
    return (PartnerKind)(partner >> PARTNER_INDEX_BITS);
}

static inline int partner_index(Partner partner)
{
    return (int)(partner & ((1U << PARTNER_INDEX_BITS) - 1));
}

static inline bool partner_is_body(Partner partner)
{
    return partner_kind(partner) == PARTNER_BALL || partner_kind(partner) == PARTNER_PLANK;
}

/* Two bodies that an impulse may pass between; either may be NO_BODY, the ground. The first is a
 * ball, and owns the touch, but for a plank's stops and motor, which hold it to the ground. */
typedef struct {
    int a, b;
    Partner partner; /* of the owner */
} Touch;

static inline int touch_owner(const Touch *touch)
{
    return touch->a >= 0 ? touch->a : touch->b;
}

/* By owner, and then by partner. Solvers take touches in this order, so that a result does not
 * depend on how they were found, and so not on bodies elsewhere. */
static inline int touch_compare(const Touch *first, const Touch *second)
{
    const int owners = touch_owner(first) - touch_owner(second);
    return owners != 0 ? owners : (int)first->partner - (int)second->partner;
}

typedef struct {
    Touch *items;
    int count, capacity;
} Touches;

#endif
