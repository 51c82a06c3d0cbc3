/* An exact island is the bodies that links, attraction and lasting contacts join. It is stepped,
 * cut short and planned again as a whole. */
#ifndef PHYSICS_ISLAND_H
#define PHYSICS_ISLAND_H

#include "physics/island/narrow_phase.h"

typedef struct {
    int *members; /* none, once it is dissolved */
    int member_count, member_capacity;
    Row *rows; /* in the order of touch_compare */
    int row_count, row_capacity;
    int next_spare; /* once it is dissolved, the next island that is */

    /* Its leg, as it is planned. */
    double since, until; /* s into the step */
    Pace pace;
    double strain;
    double quick; /* 1/s; the strain from its forces, for each second of a leg */
    Work work;
    bool is_jerked; /* a rod must have an impact before there can be a leg */
    bool is_costly; /* its forces took so long to find that it should be a pile */
} Island;

/* Those of one step. Each keeps its memory for the next that takes its place. */
typedef struct {
    Island *items;
    int count, capacity;
    int allocated; /* of the items, which may be more than are in use */
    int first_spare;
} Islands;

void islands_clear(Islands *islands);
void islands_free(Islands *islands);

/* Makes islands of the listed bodies, which must be free and starting a leg now, and closed under
 * links and the given contacts. Those that need none stay free. It adds the joints to the touches,
 * takes those that last, and sorts the list so that each island is a run of it. Earlier islands may
 * move. */
void islands_build(Islands *islands, StepContext *context, int *bodies, int count,
                   Touches *touches);

/* Drops the rows that have not lasted, as the island starts another leg. */
void island_renew(const StepContext *context, Island *island);

/* Leaves its members in the given regime. */
void island_dissolve(Islands *islands, const StepContext *context, int index, Regime regime);

/* Whether the touch is a row of its owner's island. */
bool islands_hold(const Islands *islands, const StepContext *context, const Touch *touch);

/* Appends its rows to the store, and points its members there. */
void island_store(StepContext *context, const Island *island);

static inline BodyGroup island_group(const StepContext *context, const Island *island)
{
    return context_group(context, island->members, island->member_count);
}

#endif
