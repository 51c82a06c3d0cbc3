/* Searching a grid. In a crowd every comparison is a coin toss, so these loops test four boxes at
 * once, and count their results rather than branch on them. */
#include <stdint.h>

#include "base/array.h"
#include "physics/collision/grid.h"

/* What each side of an entry may be at most, if it is to overlap a box; in every lane. */
typedef struct {
    Lanes most[LANES];
} Probe;

static inline Probe probe_of(PackedBox box)
{
    const Lanes most = -box;
    return (Probe){{lanes_of(most[2]), lanes_of(most[3]), lanes_of(most[0]), lanes_of(most[1])}};
}

/* A bit for each of the four slots from `from` that overlaps. */
ALWAYS_INLINE unsigned test_four(const GridEntries *entries, size_t from, const Probe *probe)
{
    return (unsigned)lanes_bits((lanes_load(entries->sides[0] + from) <= probe->most[0]) &
                                (lanes_load(entries->sides[1] + from) <= probe->most[1]) &
                                (lanes_load(entries->sides[2] + from) <= probe->most[2]) &
                                (lanes_load(entries->sides[3] + from) <= probe->most[3]));
}

/* Appends the slots that four such bits stand for. It writes over four places, however many it
 * keeps. */
ALWAYS_INLINE int *append(int *found, size_t from, unsigned bits)
{
    static const IntLanes SET_BITS[] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const unsigned char BIT_COUNT[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    int_lanes_store(found, SET_BITS[bits] + (int)from);
    return found + BIT_COUNT[bits];
}

/* Appends the overlapping slots from `from` to `to - 1`. Most runs are short, so `sure` slots, four
 * or eight, are tested without asking whether there are so many. */
ALWAYS_INLINE int *scan(const GridEntries *entries, size_t from, size_t to, size_t sure,
                        const Probe *probe, int *found)
{
    static const unsigned FIRST_BITS[] = {0, 1, 3, 7, 15, 31, 63, 127, 255};
    for (; __builtin_expect(to - from > sure, false); from += LANES)
        found = append(found, from, test_four(entries, from, probe));
    const unsigned wanted = FIRST_BITS[to - from];
    found = append(found, from, test_four(entries, from, probe) & wanted);
    if (sure > LANES)
        found =
            append(found, from + LANES, test_four(entries, from + LANES, probe) & wanted >> LANES);
    return found;
}

/* The same from a slot up to the bucket `end`, which may lie past the end of the table. */
ALWAYS_INLINE int *scan_run(const Grid *grid, int from, unsigned end, size_t sure,
                            const Probe *probe, int *found)
{
    if (__builtin_expect(end > grid->hash.bucket_count, false)) {
        found = scan(&grid->entries, (unsigned)from, (unsigned)grid->in_cells, LANES, probe, found);
        from = 0;
        end -= grid->hash.bucket_count;
    }
    return scan(&grid->entries, (unsigned)from, (unsigned)grid->bucket_start[end], sure, probe,
                found);
}

/* The same for every slot from `from` to `to - 1`, of which there are often none. */
ALWAYS_INLINE int *scan_list(const Grid *grid, int from, int to, const Probe *probe, int *found)
{
    return from < to ? scan(&grid->entries, (unsigned)from, (unsigned)to, LANES, probe, found)
                     : found;
}

ALWAYS_INLINE int *search_cells(const Grid *grid, PackedBox box, const Probe *probe, int *found)
{
    if (grid->in_cells == 0)
        return found;
    const GridHash *hash = &grid->hash;
    const Lanes overhang = grid->overhang - packed_error(grid->overhang);
    const IntLanes cells = cells_of(hash, box + packed_opposites(overhang));
    const unsigned columns = (unsigned)(cells[2] - cells[0]) + 1;
    unsigned rows = (unsigned)(cells[3] - cells[1]) + 1;
    if (columns > hash->row_stride || (uint64_t)rows * hash->row_stride > hash->bucket_count)
        return scan_list(grid, 0, grid->in_cells, probe, found); /* or buckets would repeat */
    for (unsigned first = bucket_of(hash, cells[0], cells[1]); rows > 0; rows--) {
        found = scan_run(grid, grid->bucket_start[first], first + columns, 2 * LANES, probe, found);
        first = bucket_of(hash, (int)first, 1);
    }
    return found;
}

int grid_search(const Grid *grid, PackedBox box, int *found)
{
    const Grid copy = *grid; /* which the compiler can keep in registers */
    const Probe probe = probe_of(box);
    const int *end = scan_list(&copy, copy.in_cells, copy.entry_count, &probe,
                               search_cells(&copy, box, &probe, found));
    for (int *slot = found; slot < end; slot++)
        *slot = copy.entries.id[*slot];
    return (int)(end - found);
}

/* A pair belongs to the box that is filed lower, or earlier in the same row. So each box looks
 * along the rest of its row as far as it reaches, and along the next if it reaches into that.
 * These are the buckets where those runs begin and end, for four slots. */
typedef struct {
    UnsignedLanes end_beside, first_above, end_above;
} Runs;

ALWAYS_INLINE UnsignedLanes cells_of_side(const Grid *grid, int slot, int side)
{
    return (UnsignedLanes)cell_numbers(lanes_load(grid->entries.sides[side] + slot) *
                                       grid->hash.cells_per_metre[side]);
}

ALWAYS_INLINE Runs runs_of(const Grid *grid, int slot)
{
    const unsigned mask = grid->hash.bucket_count - 1;
    const UnsignedLanes column = cells_of_side(grid, slot, 0);
    const UnsignedLanes row = cells_of_side(grid, slot, 1);
    const UnsignedLanes columns = cells_of_side(grid, slot, 2) - column + 1;
    const UnsignedLanes reaches_up = (UnsignedLanes)(cells_of_side(grid, slot, 3) != row);
    const UnsignedLanes own = (column + row * grid->hash.row_stride) & mask;
    const UnsignedLanes above = (own + grid->hash.row_stride - 1) & mask;
    return (Runs){own + columns, above, above + ((columns + 1) & reaches_up)};
}

/* Pairs of slots that are found but not yet listed. */
typedef struct {
    int *partners;
    int count;
    /* By place in that list: the slot whose partners begin there, if any do. Slots only rise, so
     * whatever else is there, from earlier batches, is less than the present owner. */
    int owners[GRID_BATCH + 1];
} Batch;

ALWAYS_INLINE Probe probe_of_slot(const GridEntries *entries, int slot)
{
    return (Probe){{lanes_of(-entries->sides[2][slot]), lanes_of(-entries->sides[3][slot]),
                    lanes_of(-entries->sides[0][slot]), lanes_of(-entries->sides[1][slot])}};
}

/* These two fill a batch with the partners of the slots from the given one, and return the next. */

static int pair_in_cells(const Grid *original, int slot, Batch *batch)
{
    const Grid grid = *original;
    int *found = batch->partners;
    while (slot < grid.in_cells && found < batch->partners + GRID_BATCH) {
        const Runs runs = runs_of(&grid, slot);
        const int count = int_min(LANES, grid.in_cells - slot);
        for (int i = 0; i < count && found < batch->partners + GRID_BATCH; i++, slot++) {
            const Probe probe = probe_of_slot(&grid.entries, slot);
            batch->owners[found - batch->partners] = slot;
            found = scan_run(&grid, slot + 1, runs.end_beside[i], LANES, &probe, found);
            found = scan_run(&grid, grid.bucket_start[runs.first_above[i]], runs.end_above[i],
                             LANES, &probe, found);
        }
    }
    batch->count = (int)(found - batch->partners);
    return slot;
}

static int pair_oversized(const Grid *grid, int slot, Batch *batch)
{
    int *found = batch->partners;
    for (; slot < grid->entry_count && found < batch->partners + GRID_BATCH; slot++) {
        const PackedBox box = grid->boxes[grid->entries.id[slot]];
        const Probe probe = probe_of(box);
        batch->owners[found - batch->partners] = slot;
        found = search_cells(grid, box, &probe, found);
        found = scan_list(grid, slot + 1, grid->entry_count, &probe, found);
    }
    batch->count = (int)(found - batch->partners);
    return slot;
}

static bool list_batch(const int *id, const Batch *batch, Pairs *pairs)
{
    const int count = batch->count;
    if (!ARRAY_RESERVE(pairs->items, pairs->capacity, pairs->count + count))
        return false;
    Pair *items = pairs->items + pairs->count;
    for (int i = 0, owner = 0; i < count; i++) {
        owner = int_max(owner, batch->owners[int_min(i, GRID_BATCH)]);
        const int a = id[owner];
        const int b = id[batch->partners[i]];
        items[i] = (Pair){int_min(a, b), int_max(a, b)};
    }
    pairs->count += count;
    return true;
}

Pairing grid_pairs(const Grid *grid, double most, int *found, Pairs *pairs)
{
    pairs->count = 0;
    if (grid->entry_count < 2)
        return PAIRING_DONE;
    Batch batch = {.count = 0};
    batch.partners = found;
    for (int slot = 0; slot < grid->entry_count;) {
        slot = slot < grid->in_cells ? pair_in_cells(grid, slot, &batch)
                                     : pair_oversized(grid, slot, &batch);
        if (!list_batch(grid->entries.id, &batch, pairs))
            return PAIRING_OUT_OF_MEMORY;
        if (pairs->count > most)
            return PAIRING_TOO_MANY;
    }
    return PAIRING_DONE;
}
