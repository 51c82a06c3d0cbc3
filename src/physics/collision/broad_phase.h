/* The broad phase: which bodies come close enough to be worth an exact test.
 *
 * Each body is filed in one of a few sets, by a box round all that it covers for the time being.
 * The sets keep apart those that need not be paired, and let the sleepers' last between steps. */
#ifndef PHYSICS_BROAD_PHASE_H
#define PHYSICS_BROAD_PHASE_H

#include "physics/collision/grid.h"

typedef enum {
    SET_AWAKE,
    SET_ASLEEP,
    SET_PILED,
    SET_PLANKS,
    SET_GHOSTS, /* that are awake; only planks look for them */
    SET_COUNT,
} SetId;

/* A choice of sets has a bit for each. */
enum { EVERY_SET = (1 << SET_COUNT) - 1 };

typedef struct {
    Grid grid;
    int *bodies; /* by the grid's ids */
    int capacity;
    PackedBox bounds; /* of all its boxes */
} BodySet;

typedef struct {
    SetId set;
    int id;
} Filing;

typedef struct {
    BodySet sets[SET_COUNT];
    Filing *filings; /* by body */
    Pairs pairs;     /* of bodies */
    int *found;      /* the result of the last search */
} BroadPhase;

/* For so many bodies. False if out of memory. */
bool broad_phase_init(BroadPhase *broad, int bodies);
void broad_phase_free(BroadPhase *broad);

/* A set is cleared, added to and then built. Until it is built, no search finds its bodies. */

/* With room for so many. False if out of memory. */
bool broad_phase_clear(BroadPhase *broad, SetId id, int most);

static inline void broad_phase_add(BroadPhase *broad, SetId id, int body, PackedBox box)
{
    BodySet *set = &broad->sets[id];
    const int place = set->grid.count++;
    broad->filings[body] = (Filing){id, place};
    set->bodies[place] = body;
    set->grid.boxes[place] = box;
}

void broad_phase_build(BroadPhase *broad, SetId id);

/* As it was added. */
static inline PackedBox broad_phase_box(const BroadPhase *broad, int body)
{
    const Filing filing = broad->filings[body];
    return broad->sets[filing.set].grid.boxes[filing.id];
}

/* A hint that its path is about to change. */
ALWAYS_INLINE void broad_phase_fetch(const BroadPhase *broad, int body)
{
    const Filing filing = broad->filings[body];
    const Grid *grid = &broad->sets[filing.set].grid;
    __builtin_prefetch(&grid->slot_of[filing.id]);
    __builtin_prefetch(&grid->boxes[filing.id]);
}

/* No search finds it until it is moved. */
static inline void broad_phase_hide(BroadPhase *broad, int body)
{
    const Filing filing = broad->filings[body];
    grid_hide(&broad->sets[filing.set].grid, filing.id);
}

/* After the body's path has changed. */
void broad_phase_move(BroadPhase *broad, int body, PackedBox box);

/* Lists the pairs of a freshly built set, unless there are more than about `most`. */
Pairing broad_phase_pair(BroadPhase *broad, SetId id, double most);

/* Lists in `found` the bodies of the chosen sets whose boxes overlap the given one, and returns
 * their number. */
int broad_phase_search(const BroadPhase *broad, int sets, PackedBox box);

#endif
