/* The shape of a chain of equal links between two points. */
#ifndef SCENE_PARTS_SAG_H
#define SCENE_PARTS_SAG_H

#include "physics/body/vec2.h"

typedef enum { SAG_STRAIGHT, SAG_CATENARY, SAG_ROUND } SagKind;

typedef struct {
    SagKind kind;
    int links;
    double link_length; /* m */
    Vec2 span;          /* m; from the first end to the other */
    Vec2 tension;       /* of a catenary's middle, in the weights of a joint */
    double turn;        /* rad; at each joint of a round one */
} Sag;

/* It hangs as it would at rest under gravity. If that would fold it on itself, as it does when one
 * end is nearly above the other, it is round instead. `length` is the whole chain's, in metres. */
Sag sag_between(Vec2 span, double length, int links);

/* m; from one end of a link to the other. */
Vec2 sag_link(const Sag *sag, int link);

#endif
