/* A link acts on the centre of a ball: it ties that to another ball or to a fixed point, or pushes
 * it. It has no mass. */
#ifndef PHYSICS_LINK_H
#define PHYSICS_LINK_H

#include "physics/body/ball.h"

typedef enum {
    LINK_SPRING,
    LINK_ROD,
    LINK_ROPE,
    LINK_PULLEY, /* a rope from `ball` to `anchor`, and from `anchor2` on to `other` */
    LINK_FORCE,  /* it pushes `ball` with force * cos(2 pi frequency t), and has no other end */
} LinkKind;

enum { NO_LINK = -1 }; /* in place of an index */

typedef struct {
    LinkKind kind;
    int ball, other;      /* indices; `other` is NO_BALL for a link to the anchor */
    int next[2];          /* the next link of `ball` and of `other`; the world sets these */
    Vec2 anchor, anchor2; /* m */
    double length;        /* m; a spring's at rest, a rope's when taut, a pulley's two ends' */
    double stiffness;     /* N/m; a spring's */
    double damping;       /* N s/m; a spring's */
    double bounce;        /* a rope's, when it snaps taut */
    Vec2 force;           /* N */
    double frequency;     /* Hz */
} Link;

/* Whether it holds a length, rather than adds to the forces. */
static inline bool link_is_rigid(const Link *link)
{
    return link->kind != LINK_SPRING && link->kind != LINK_FORCE;
}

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

/* m; where a pulley's rope leads from this one of its balls. */
static inline Vec2 link_wheel(const Link *link, int ball)
{
    return link->ball == ball ? link->anchor : link->anchor2;
}

/* m; where the end that is not `ball` is. */
static inline Vec2 link_other_end(const Link *link, const Ball *balls)
{
    return link->other == NO_BALL ? link->anchor : balls[link->other].centre.position;
}

#endif
