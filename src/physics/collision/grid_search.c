/* Searching a grid. In a crowd every comparison is a coin toss, so these loops count their results
 * rather than branch on them. */
#include "base/array.h"
#include "physics/collision/grid.h"

enum {
    BATCH = 512, /* pairs to test at a time */
    BLOCK = 4,   /* of them proposed at a time; most rows of cells hold no more */
};

/* Appends the overlapping ids among entries[from] to entries[to - 1]. */
static inline int *scan(const Grid *grid, int from, int to, const Box *box, int *found)
{
    for (int slot = from; slot < to; slot++) {
        *found = grid->entries[slot].id;
        found += box_overlaps(&grid->entries[slot].box, box);
    }
    return found;
}

/* The entries of some buckets. Rarely these wrap round the end of the table, and then so does this:
 * it goes on from slot 0 to `wrapped`. */
typedef struct {
    int from, to, wrapped;
} Run;

static inline Run run_of(const Grid *grid, uint64_t left, uint64_t right, uint64_t row)
{
    const int first = bucket_of(grid, left, row);
    const int last = bucket_of(grid, right, row);
    const int *start = grid->bucket_start;
    if (last < first)
        return (Run){start[first], grid->in_cells, start[last + 1]};
    return (Run){start[first], start[last + 1], 0};
}

static inline int *search_cells(const Grid *grid, const Box *box, int *found)
{
    if (grid->in_cells == 0)
        return found;
    const GridCell low = cell_of(grid, vec_sub(box->low, grid->overhang.high));
    const GridCell high = cell_of(grid, vec_sub(box->high, grid->overhang.low));
    if (high.column - low.column >= grid->row_stride ||
        (high.row - low.row + 1) * grid->row_stride > grid->bucket_count)
        return scan(grid, 0, grid->in_cells, box, found); /* or buckets would come up twice */
    for (uint64_t row = low.row; row <= high.row; row++) {
        const Run run = run_of(grid, low.column, high.column, row);
        found = scan(grid, 0, run.wrapped, box, scan(grid, run.from, run.to, box, found));
    }
    return found;
}

int grid_search(const Grid *grid, const Box *box, int *found)
{
    const Box sought = *box;
    int *end = search_cells(grid, &sought, found);
    return (int)(scan(grid, grid->in_cells, grid->entry_count, &sought, end) - found);
}

/* Pairs of slots are first proposed, and then tested a batch at a time, in one long loop. */
typedef struct {
    const Grid *grid;
    Pairs *pairs;
    double most;
    Pairing outcome;
    uint64_t proposed[BATCH + BLOCK]; /* a slot in each half */
} Pairer;

static void test_batch(Pairer *pairer, int count)
{
    Pairs *pairs = pairer->pairs;
    Pair *items =
        array_reserve(pairs->items, &pairs->capacity, pairs->count + count, sizeof *items);
    if (!items) {
        pairer->outcome = PAIRING_OUT_OF_MEMORY;
        return;
    }
    const GridEntry *entries = pairer->grid->entries;
    Pair *end = items + pairs->count;
    for (int i = 0; i < count; i++) {
        const GridEntry *a = &entries[pairer->proposed[i] >> 32];
        const GridEntry *b = &entries[(uint32_t)pairer->proposed[i]];
        *end = (Pair){int_min(a->id, b->id), int_max(a->id, b->id)};
        end += box_overlaps(&a->box, &b->box);
    }
    pairs->items = items;
    pairs->count = (int)(end - items);
    if (pairs->count > pairer->most)
        pairer->outcome = PAIRING_TOO_MANY;
}

/* Adds the pairs of `slot` with `from` to `to - 1` to the `count` proposed; returns the new count.
 */
static inline int propose(Pairer *pairer, int count, int slot, int from, int to)
{
    do {
        const uint64_t pair = (uint64_t)slot << 32 | (uint32_t)from;
        uint64_t *block = &pairer->proposed[count];
        block[0] = pair;
        block[1] = pair + 1;
        block[2] = pair + 2;
        block[3] = pair + 3;
        count += int_min(to - from, BLOCK);
        from += BLOCK;
        if (count >= BATCH) {
            test_batch(pairer, count);
            count = 0;
        }
    } while (from < to);
    return count;
}

static inline int propose_run(Pairer *pairer, int count, int slot, Run run)
{
    count = propose(pairer, count, slot, run.from, run.to);
    return run.wrapped > 0 ? propose(pairer, count, slot, 0, run.wrapped) : count;
}

/* A pair belongs to the box that is filed lower, or earlier in the same row. So each box looks at
 * the rest of its cell, the cell to its right and the three above. */
static inline int propose_neighbours(Pairer *pairer, const Grid *grid, int count, int slot)
{
    const uint64_t bucket = (uint64_t)grid->entries[slot].bucket;
    Run own = run_of(grid, bucket, bucket + 1, 0);
    own.from = slot + 1;
    count = propose_run(pairer, count, slot, own);
    return propose_run(pairer, count, slot, run_of(grid, bucket - 1, bucket + 1, 1));
}

static int propose_oversized(Pairer *pairer, int count, int slot, int *found)
{
    const Grid *grid = pairer->grid;
    const int *end = search_cells(grid, &grid->entries[slot].box, found);
    for (; found < end; found++)
        count = propose(pairer, count, slot, grid->slot_of[*found], grid->slot_of[*found] + 1);
    return propose(pairer, count, slot, slot + 1, grid->entry_count);
}

Pairing grid_pairs(const Grid *grid, double most, int *found, Pairs *pairs)
{
    Pairer pairer; /* not zeroed: for one ball, that would be most of a step */
    pairer.grid = grid;
    pairer.pairs = pairs;
    pairer.most = most;
    pairer.outcome = PAIRING_DONE;
    pairs->count = 0;
    int count = 0;
    const Grid copy = *grid; /* which the compiler can keep in registers */
    int slot = 0;
    for (; slot < copy.in_cells && pairer.outcome == PAIRING_DONE; slot++)
        count = propose_neighbours(&pairer, &copy, count, slot);
    for (; slot < copy.entry_count && pairer.outcome == PAIRING_DONE; slot++)
        count = propose_oversized(&pairer, count, slot, found);
    test_batch(&pairer, count);
    return pairer.outcome;
}
