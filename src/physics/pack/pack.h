/* A pack is a large pile that has slowed down so far that it keeps its contacts from step to step.
 * Finding them is half of a pile's cost, and a pile takes far longer to settle than to land.
 *
 * Each member has a home, where it was packed, and a reach, the distance that it may go from there.
 * Every pair that could meet within those is either in the rows or watched, and a reach is widened
 * when it runs short. All the balls in the pack's bounds are members, so the rest of a step need
 * know only that box. When either no longer holds, the pack is released, and its balls are a pile
 * like any other. */
#ifndef PHYSICS_PACK_H
#define PHYSICS_PACK_H

#include "physics/collision/packed_box.h"
#include "physics/contact/pile_solver.h"

typedef struct {
    float x, y;  /* m; from its home */
    float reach; /* m */
    int ball;
    unsigned char hops; /* from a restless member, by neighbours; 0 if none doze */
    bool by_fixture;    /* one is within its reach */
    bool is_touched;    /* by an impulse, in the last half step */
    bool is_stray;      /* it is away from any pile, and so is owed exact contacts and bounces */
} Member;

/* Two members that need no contact yet. */
typedef struct {
    int a, b;
    float x, y; /* m; from b's home to a's */
    float near; /* m; the distance at which they get one */
} Watch;

typedef struct {
    int count;        /* of members; 0 if there is no pack */
    PackedBox bounds; /* of all that they can reach */
    int watch_count;
    int strays;
    int dozers;
    int fewest_restless; /* members; with fewer, a new pack would let many more doze */
    int most_work; /* in rows; once it has grown past that, a new pack will soon repay its cost */
    PileEffort effort;
    double length;      /* s; of a step */
    double fastest;     /* m/s; of any member in the last step */
    double calm_speed;  /* m/s; as the last step has left it */
    double still_speed; /* m/s; a member may doze under it */
    double fall;        /* m/s; what gravity gives in half a step */
    bool is_deep;       /* it has so many layers that it rings */
    bool is_squashed;   /* as a pile is */
    bool is_settling;   /* its still members doze, or were slowing in the last step */
    int age;            /* steps; with no pack, since the last was tried */
    int pause;          /* steps that must pass before the next try */
} PackState;

enum { SQUAD = 32 };

/* Members are numbered in order of place, which keeps the solver's reads close together, and the
 * squads' boxes small. */
typedef struct {
    PackState state;
    Member *members;
    Lanes *velocities; /* from NO_BALL; in the last half step, as the solver has them */
    PackedBox *squads; /* round all that each run of SQUAD members can reach */
    Watch *watches;
    int member_capacity, velocity_capacity, squad_capacity, watch_capacity;
    PileRows rows; /* by member, with the impulses of half a step */
} Pack;

/* False if out of memory. */
bool pack_reserve(Pack *pack, int members, int watches, int rows);
void pack_free(Pack *pack);

/* Frees the arrays of one that is released, and keeps its state. */
void pack_shed(Pack *pack);

/* There must be room. */
void pack_copy(Pack *copy, const Pack *pack);

/* Bytes that a copy takes. */
size_t pack_footprint(const Pack *pack);

/* Ends the pack, if there is one, and leaves its forces in the balls' caches. */
void pack_release(Pack *pack, Ball *balls, ContactCache *caches);

static inline bool is_dozing(const Member *member)
{
    return member->hops > PACK_AWAKE_HOPS;
}

static inline int squads_of(int members)
{
    return (members + SQUAD - 1) / SQUAD;
}

static inline float squared_length(float x, float y)
{
    return x * x + y * y;
}

/* Whether the member would be within that share of its reach, after the move in x and y. */
static inline bool stays_within(const Member *member, float share, Lanes move)
{
    const float reach = share * member->reach;
    return squared_length(member->x + move[0], member->y + move[1]) <= reach * reach;
}

static inline Lanes *pack_velocities(const Pack *pack)
{
    return pack->velocities - NO_BALL;
}

#endif
