/* The lasting forces on the balls at this moment, as in a free-body diagram. Between impacts, those
 * on one ball add up to its mass times its acceleration.
 *
 * The forces of an exact island are found by a step of a copy that is too short to move anything.
 * Those of a pile, and of anything that sleeps, are the ones that its solver last found. */
#ifndef PHYSICS_REACTIONS_H
#define PHYSICS_REACTIONS_H

#include "physics/world.h"

typedef enum {
    FORCE_WEIGHT,
    FORCE_NORMAL,
    FORCE_FRICTION,
    FORCE_TENSION, /* of a rod, a rope or a pulley */
    FORCE_SPRING,  /* with its damper */
    FORCE_DRAG,    /* with air */
    FORCE_ATTRACTION,
    FORCE_APPLIED,
    FORCE_KIND_COUNT,
} ForceKind;

/* As --print and the arrows name it. */
const char *force_kind_name(ForceKind kind);

typedef struct {
    int ball, other; /* ids; `other` is 0 for anything but a ball */
    ForceKind kind;
    Vec2 force;    /* N */
    Vec2 point;    /* m; where it acts: the centre, or the place of contact */
    double torque; /* N m; of rolling resistance, which goes with a contact's friction */
} Force;

/* It starts zeroed, and keeps its memory from one listing to the next. */
typedef struct {
    Force *items; /* ball by ball, and each one's by kind; none is zero */
    int count, capacity;
    World probe;
} ForceList;

/* For the ball with this index, or with NO_BALL for all. False if out of memory. */
bool world_list_forces(const World *world, int ball, ForceList *list);
void force_list_free(ForceList *list);

#endif
