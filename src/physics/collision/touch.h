/* Names for the things that a ball can meet. */
#ifndef PHYSICS_TOUCH_H
#define PHYSICS_TOUCH_H

#include <stdbool.h>

typedef enum {
    PARTNER_NONE,
    PARTNER_BALL,
    PARTNER_HINGE,
    PARTNER_FIXTURE,
    PARTNER_LINK
} PartnerKind;

typedef struct {
    PartnerKind kind;
    int index; /* among the things of its kind; hinges count among the balls */
} Partner;

static inline bool partner_equals(Partner a, Partner b)
{
    return a.kind == b.kind && a.index == b.index;
}

/* A ball and something that acts on it. With no partner it only puts the balls in one island. */
typedef struct {
    int ball;
    int other; /* the ball that takes the reaction, or NO_BALL */
    Partner partner;
} Touch;

typedef struct {
    Touch *items;
    int count, capacity;
} Touches;

#endif
