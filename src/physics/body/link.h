/* A link ties the centre of a ball to that of another, or to a fixed point. It has no mass. */
#ifndef PHYSICS_LINK_H
#define PHYSICS_LINK_H

#include "physics/body/ball.h"

typedef enum { LINK_SPRING, LINK_ROD, LINK_ROPE } LinkKind;

enum { NO_LINK = -1 }; /* in place of an index */

typedef struct {
    LinkKind kind;
    int ball, other;  /* indices; `other` is NO_BALL for a link to the anchor */
    Vec2 anchor;      /* m */
    double length;    /* m; a spring's at rest, a rope's when taut */
    double stiffness; /* N/m; a spring's */
    double bounce;    /* a rope's, when it snaps taut */
    int next[2];      /* the next link of `ball` and of `other`; the world sets these */
} Link;

/* The ball's next link after this one, or NO_LINK. */
static inline int link_next(const Link *link, int ball)
{
    return link->next[link->ball != ball];
}

/* The ball at the far end, or NO_BALL. */
static inline int link_far_ball(const Link *link, int ball)
{
    return link->ball == ball ? link->other : link->ball;
}

/* m; where the end that is not `ball` is. */
static inline Vec2 link_other_end(const Link *link, const Ball *balls)
{
    return link->other == NO_BALL ? link->anchor : balls[link->other].centre.position;
}

#endif
