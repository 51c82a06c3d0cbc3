/* A pack is a large pile that has slowed down so far that it keeps its contacts from step to step.
 * Finding them is half of a pile's cost, and a pile takes far longer to settle than to land.
 *
 * Each member has a reach, a distance that it may go from where it was packed, and the rows hold
 * every contact that is possible within those. All the balls in the pack's bounds are members, so
 * the rest of a step need know only that box. When either no longer holds, the pack is released,
 * and its balls are a pile like any other. */
#ifndef PHYSICS_PACK_H
#define PHYSICS_PACK_H

#include "physics/collision/packed_box.h"
#include "physics/contact/pile_solver.h"

typedef struct {
    float x, y;  /* m; how far it has gone */
    float reach; /* m */
    int ball;
    bool by_fixture; /* one is within its reach */
    bool is_touched; /* by an impulse, in the last half step */
    bool is_stray;   /* it is away from any pile, and so is owed exact contacts and bounces */
} Member;

typedef struct {
    int count;        /* of members; 0 if there is no pack */
    PackedBox bounds; /* of all that they can reach */
    int near_rows;    /* the first so many; the others are only watched, until a pair closes in */
    PileEffort effort;
    double length;     /* s; of a step */
    double fastest;    /* m/s; of any member in the last step */
    double calm_speed; /* m/s; as the last step has left it */
    bool is_squashed;  /* as a pile is */
    int age;           /* steps; with no pack, since the last was tried */
    int pause;         /* steps that must pass before the next try */
} PackState;

/* Members are numbered in order of place, which keeps the solver's reads close together. */
typedef struct {
    PackState state;
    Member *members;
    Lanes *velocities; /* from NO_BALL; in the last half step, as the solver has them */
    int member_capacity, velocity_capacity;
    PileRows rows; /* by member, with the impulses of half a step */
} Pack;

/* False if out of memory. */
bool pack_reserve(Pack *pack, int members, int rows);
void pack_free(Pack *pack);

/* There must be room. */
void pack_copy(Pack *copy, const Pack *pack);

/* Bytes that a copy takes. */
size_t pack_footprint(const Pack *pack);

/* Ends the pack, if there is one, and leaves its forces in the balls' caches. */
void pack_release(Pack *pack, Ball *balls, ContactCache *caches);

static inline Lanes *pack_velocities(const Pack *pack)
{
    return pack->velocities - NO_BALL;
}

#endif
