/* Searching a grid. In a crowd every comparison is a coin toss, so these loops test four boxes at
 * once, and count their results rather than branch on them. */
#include "base/array.h"
#include "physics/collision/grid.h"

/* A box, with each side in every lane. */
typedef struct {
    Lanes left, bottom, right, top;
} Probe;

static inline Probe probe_of_slot(const GridEntries *entries, int slot)
{
    return (Probe){lanes_of(entries->left[slot]), lanes_of(entries->bottom[slot]),
                   lanes_of(entries->right[slot]), lanes_of(entries->top[slot])};
}

/* Appends the overlapping slots among the four that start at `from`, short of `to`. It writes over
 * four places, however many it keeps. */
ALWAYS_INLINE int *scan_four(const GridEntries *entries, int from, int to, const Probe *probe,
                             int *found)
{
    static const IntLanes SET_BITS[] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const unsigned char BIT_COUNT[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const int bits = lanes_bits((lanes_load(entries->left + from) <= probe->right) &
                                (lanes_load(entries->bottom + from) <= probe->top) &
                                (lanes_load(entries->right + from) >= probe->left) &
                                (lanes_load(entries->top + from) >= probe->bottom) &
                                ((IntLanes){0, 1, 2, 3} + from < to));
    int_lanes_store(found, SET_BITS[bits] + from);
    return found + BIT_COUNT[bits];
}

/* The same for slots `from` to `to - 1`. */
ALWAYS_INLINE int *scan(const GridEntries *entries, int from, int to, const Probe *probe,
                        int *found)
{
    for (; from < to; from += LANES)
        found = scan_four(entries, from, to, probe, found);
    return found;
}

/* The same for the buckets from `first` to `last`, which may wrap round the end of the table. Most
 * runs are short, so their first `sure` slots are scanned without asking whether there are any. */
ALWAYS_INLINE int *scan_run(const Grid *grid, int from, int last, bool wraps, int sure,
                            const Probe *probe, int *found)
{
    if (wraps) {
        found = scan(&grid->entries, from, grid->in_cells, probe, found);
        from = 0;
    }
    const int to = grid->bucket_start[last + 1];
    found = scan_four(&grid->entries, from, to, probe, found);
    if (sure > LANES)
        found = scan_four(&grid->entries, from + LANES, to, probe, found);
    return scan(&grid->entries, from + sure, to, probe, found);
}

ALWAYS_INLINE int *scan_row(const Grid *grid, uint64_t left, uint64_t right, uint64_t row, int sure,
                            const Probe *probe, int *found)
{
    const int first = bucket_of(grid, left, row);
    const int last = bucket_of(grid, right, row);
    return scan_run(grid, grid->bucket_start[first], last, last < first, sure, probe, found);
}

ALWAYS_INLINE int *search_cells(const Grid *grid, const Box *box, const Probe *probe, int *found)
{
    if (grid->in_cells == 0)
        return found;
    const GridCell low = cell_of(grid, vec_sub(box->low, grid->overhang.high));
    const GridCell high = cell_of(grid, vec_sub(box->high, grid->overhang.low));
    if (high.column - low.column >= grid->row_stride ||
        (high.row - low.row + 1) * grid->row_stride > grid->bucket_count)
        return scan(&grid->entries, 0, grid->in_cells, probe, found); /* or buckets would repeat */
    for (uint64_t row = low.row; row <= high.row; row++)
        found = scan_row(grid, low.column, high.column, row, 2 * LANES, probe, found);
    return found;
}

int grid_search(const Grid *grid, const Box *box, int *found)
{
    const Grid copy = *grid; /* which the compiler can keep in registers */
    const Probe probe = {lanes_of((float)box->low.x), lanes_of((float)box->low.y),
                         lanes_of((float)box->high.x), lanes_of((float)box->high.y)};
    const int *end = scan(&copy.entries, copy.in_cells, copy.entry_count, &probe,
                          search_cells(&copy, box, &probe, found));
    for (int *slot = found; slot < end; slot++)
        *slot = copy.entries.id[*slot];
    return (int)(end - found);
}

/* A pair belongs to the box that is filed lower, or earlier in the same row. So each box looks at
 * the rest of its cell, the cell to its right and the three above. */
ALWAYS_INLINE int *find_neighbours(const Grid *grid, int slot, int *found)
{
    const Probe probe = probe_of_slot(&grid->entries, slot);
    const uint64_t bucket = (uint64_t)grid->entries.bucket[slot];
    const int next = bucket_of(grid, bucket + 1, 0);
    found = scan_run(grid, slot + 1, next, next == 0, LANES, &probe, found);
    return scan_row(grid, bucket - 1, bucket + 1, 1, LANES, &probe, found);
}

static int *find_for_oversized(const Grid *grid, int slot, int *found)
{
    const Probe probe = probe_of_slot(&grid->entries, slot);
    found = search_cells(grid, &grid->boxes[grid->entries.id[slot]], &probe, found);
    return scan(&grid->entries, slot + 1, grid->entry_count, &probe, found);
}

/* A batch is two lists of slots. Those of `partners` past GRID_BATCH share the owner there. */
static bool list_batch(const Grid *grid, const int *owners, const int *partners, int count,
                       Pairs *pairs)
{
    if (!ARRAY_RESERVE(pairs->items, pairs->capacity, pairs->count + count))
        return false;
    const int *id = grid->entries.id;
    Pair *items = pairs->items + pairs->count;
    for (int i = 0; i < count; i++) {
        const int a = id[owners[int_min(i, GRID_BATCH)]];
        const int b = id[partners[i]];
        items[i] = (Pair){int_min(a, b), int_max(a, b)};
    }
    pairs->count += count;
    return true;
}

Pairing grid_pairs(const Grid *grid, double most, int *found, Pairs *pairs)
{
    const Grid copy = *grid;
    int owners[GRID_BATCH + 2 * LANES];
    pairs->count = 0;
    if (copy.entry_count < 2)
        return PAIRING_DONE;
    for (int slot = 0; slot < copy.entry_count;) {
        int count = 0;
        for (; slot < copy.entry_count && count < GRID_BATCH; slot++) {
            const int *end = slot < copy.in_cells ? find_neighbours(&copy, slot, found + count)
                                                  : find_for_oversized(grid, slot, found + count);
            const IntLanes owner = {slot, slot, slot, slot};
            int at = count;
            count = (int)(end - found);
            do {
                int_lanes_store(owners + at, owner);
                int_lanes_store(owners + at + LANES, owner);
                at += 2 * LANES;
            } while (at < count && at <= GRID_BATCH);
        }
        if (!list_batch(grid, owners, found, count, pairs))
            return PAIRING_OUT_OF_MEMORY;
        if (pairs->count > most)
            return PAIRING_TOO_MANY;
    }
    return PAIRING_DONE;
}
