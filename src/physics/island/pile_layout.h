/* Which touches of a pile are rows in a leg, and where each stands among the solver's blocks.
 *
 * The rows are coloured so that no two of a colour share a body: each in turn takes the first
 * colour that both its bodies have free, and a crowd needs about seven. The blocks go colour by
 * colour. */
#ifndef PHYSICS_PILE_LAYOUT_H
#define PHYSICS_PILE_LAYOUT_H

#include <stdint.h>

#include "physics/island/near_touches.h"
#include "physics/solver/row_block.h"

/* In place of a partner, for a lane that has no row. */
#define EMPTY_LANE UINT_MAX

/* The colours that a body's rows have taken. */
typedef struct {
    uint32_t first; /* a bit for each of the first 32 */
    int further;    /* it has none beyond so many more */
} Palette;

typedef struct {
    /* For each row, in the order of the touches: */
    int *chosen; /* its index among those */
    int *places; /* LANES times its block plus its lane */
    int count, chosen_capacity, place_capacity;
    /* By body, from NO_BODY. The owner gives it, and empties it before each leg. */
    Palette *palettes;
    int *tallies; /* by colour and sort */
    int tally_capacity;
} PileLayout;

void pile_layout_free(PileLayout *layout);

/* Makes rows of those touches that the bodies' free legs of h seconds would bring near. The blocks
 * get their bodies and partners, and for totals the forces that the store has. False if out of
 * memory. */
bool pile_layout_make(PileLayout *layout, RowBlocks *blocks, const StepContext *context,
                      const Touches *near, double h);

static inline Touch touch_in(const RowBlock *block, int lane)
{
    return (Touch){int_max(block->a[lane], NO_BODY), int_max(block->b[lane], NO_BODY),
                   block->partners[lane]};
}

#endif
