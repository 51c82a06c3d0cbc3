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

/* One table, so that it takes one register. */
static const struct {
    IntLanes set[1 << LANES];        /* by four bits: the places of those that are set */
    unsigned char count[1 << LANES]; /* and their number */
    unsigned first[2 * LANES + 1];   /* by a number: so many bits */
} BITS = {
    {{0},
     {0},
     {1},
     {0, 1},
     {2},
     {0, 2},
     {1, 2},
     {0, 1, 2},
     {3},
     {0, 3},
     {1, 3},
     {0, 1, 3},
     {2, 3},
     {0, 2, 3},
     {1, 2, 3},
     {0, 1, 2, 3}},
    {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4},
    {0, 1, 3, 7, 15, 31, 63, 127, 255},
};

/* Appends the overlapping slots among the four from `from`, if their bits are in `wanted`. It
 * writes over four places, however many it keeps. */
ALWAYS_INLINE int *scan_four(const GridEntries *entries, size_t from, unsigned wanted,
                             const Probe *probe, int *found)
{
    const size_t bits = test_four(entries, from, probe) & wanted;
    int_lanes_store(found, BITS.set[bits] + (int)from);
    return found + BITS.count[bits];
}

/* The same for the slots from `from` to `to - 1`. Most runs are short, so `sure` slots, four or
 * eight, are tested without asking whether there are so many. */
ALWAYS_INLINE int *scan(const GridEntries *entries, size_t from, size_t to, size_t sure,
                        const Probe *probe, int *found)
{
    for (; __builtin_expect(to - from > sure, false); from += LANES)
        found = scan_four(entries, from, ~0U, probe, found);
    const unsigned wanted = BITS.first[to - from];
    found = scan_four(entries, from, wanted, probe, found);
    return sure > LANES ? scan_four(entries, from + LANES, wanted >> LANES, probe, found) : found;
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
        __builtin_prefetch(grid->entries.name + grid->bucket_start[first]);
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
        *slot = copy.entries.name[*slot];
    return (int)(end - found);
}

/* A pair belongs to the box that is filed lower, or earlier in the same row. So each box looks
 * along the rest of its row as far as it reaches, and along the next if it reaches into that.
 * These are the buckets where those runs begin and end, for a stretch of slots. */
enum { STRETCH = 64 };

typedef struct {
    int end_beside[STRETCH], first_above[STRETCH], end_above[STRETCH];
} Runs;

ALWAYS_INLINE UnsignedLanes cells_of_side(const Grid *grid, int slot, int side)
{
    return (UnsignedLanes)cell_numbers(lanes_load(grid->entries.sides[side] + slot) *
                                       grid->hash.cells_per_metre[side]);
}

static void find_runs(const Grid *grid, int first, int count, Runs *restrict runs)
{
    const unsigned mask = grid->hash.bucket_count - 1;
    for (int i = 0; i < count; i += LANES) {
        const UnsignedLanes column = cells_of_side(grid, first + i, 0);
        const UnsignedLanes row = cells_of_side(grid, first + i, 1);
        const UnsignedLanes columns = cells_of_side(grid, first + i, 2) - column + 1;
        const UnsignedLanes reaches_up = (UnsignedLanes)(cells_of_side(grid, first + i, 3) != row);
        const UnsignedLanes own = (column + row * grid->hash.row_stride) & mask;
        const UnsignedLanes above = (own + grid->hash.row_stride - 1) & mask;
        int_lanes_store(runs->end_beside + i, (IntLanes)(own + columns));
        int_lanes_store(runs->first_above + i, (IntLanes)above);
        int_lanes_store(runs->end_above + i, (IntLanes)(above + ((columns + 1) & reaches_up)));
    }
}

/* Pairs of slots that are found but not yet listed. */
typedef struct {
    int *partners;
    int count;
    /* By place in that list: the slot whose partners begin there, if any do. Slots only rise, so
     * whatever else is there, from earlier batches, is less than the present owner. */
    int owners[GRID_BATCH + 1];
} Batch;

ALWAYS_INLINE Probe probe_of_slot(const GridEntries *entries, size_t slot)
{
    return (Probe){{lanes_of(-entries->sides[2][slot]), lanes_of(-entries->sides[3][slot]),
                    lanes_of(-entries->sides[0][slot]), lanes_of(-entries->sides[1][slot])}};
}

/* For a slot with a run that is long, or wraps round the table. */
__attribute__((noinline)) static int *scan_runs(const Grid *grid, int slot, const Runs *runs, int i,
                                                int *found)
{
    const Probe probe = probe_of_slot(&grid->entries, (size_t)slot);
    found = scan_run(grid, slot + 1, (unsigned)runs->end_beside[i], LANES, &probe, found);
    return scan_run(grid, grid->bucket_start[runs->first_above[i]], (unsigned)runs->end_above[i],
                    2 * LANES, &probe, found);
}

/* These two fill a batch with the partners of the slots from the given one, and return the next. */

__attribute__((noinline)) static int pair_in_cells(const Grid *grid, int first, Batch *batch)
{
    const GridEntries entries = grid->entries;
    const int *start = grid->bucket_start;
    const size_t count = (size_t)int_min(STRETCH, grid->in_cells - first);
    Runs runs;
    find_runs(grid, first, (int)count, &runs);
    int *const partners = batch->partners;
    int *found = partners;
    size_t slot = (size_t)first;
    for (size_t i = 0; i < count && found < partners + GRID_BATCH; i++, slot++) {
        const size_t above = (unsigned)start[runs.first_above[i]];
        const size_t many_above = (unsigned)start[runs.end_above[i]] - above;
        const size_t many_beside = (unsigned)start[runs.end_beside[i]] - (slot + 1);
        batch->owners[found - partners] = (int)slot;
        if (__builtin_expect(many_above > LANES || many_beside > LANES, false)) {
            found = scan_runs(grid, (int)slot, &runs, (int)i, found);
            continue;
        }
        const Probe probe = probe_of_slot(&entries, slot);
        found = scan_four(&entries, slot + 1, BITS.first[many_beside], &probe, found);
        found = scan_four(&entries, above, BITS.first[many_above], &probe, found);
    }
    batch->count = (int)(found - partners);
    return (int)slot;
}

static int pair_oversized(const Grid *grid, int slot, Batch *batch)
{
    int *found = batch->partners;
    for (; slot < grid->entry_count && found < batch->partners + GRID_BATCH; slot++) {
        float *const *sides = grid->entries.sides;
        const PackedBox box = {sides[0][slot], sides[1][slot], sides[2][slot], sides[3][slot]};
        const Probe probe = probe_of(box);
        batch->owners[found - batch->partners] = slot;
        found = search_cells(grid, box, &probe, found);
        found = scan_list(grid, slot + 1, grid->entry_count, &probe, found);
    }
    batch->count = (int)(found - batch->partners);
    return slot;
}

static bool list_batch(const int *name, const Batch *batch, Pairs *pairs)
{
    const int count = batch->count;
    if (!ARRAY_RESERVE(pairs->items, pairs->capacity, pairs->count + count))
        return false;
    Pair *items = pairs->items + pairs->count;
    for (int i = 0, owner = 0; i < count; i++) {
        owner = int_max(owner, batch->owners[int_min(i, GRID_BATCH)]);
        const int a = name[owner];
        const int b = name[batch->partners[i]];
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
        if (!list_batch(grid->entries.name, &batch, pairs))
            return PAIRING_OUT_OF_MEMORY;
        if (pairs->count > most)
            return PAIRING_TOO_MANY;
    }
    return PAIRING_DONE;
}
