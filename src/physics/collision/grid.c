#include "physics/collision/grid.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    FEW_BOXES = 12, /* up to here, testing every box is quicker than filing them */
    SAMPLES = 31,   /* boxes measured to tell the usual from the oversized */
    MIN_BUCKETS = 64,
    SPARE_ROWS = 8,   /* that the table has room for, so that a search fits in it */
    PAST_THE_END = 2, /* buckets that a box's neighbours may seem to be in */
    OVERSIZED = -1,   /* in place of a bucket */
};

/* A box this many times longer than the longest usual sample is still usual. */
static const double SIZE_TOLERANCE = 1.5;
/* A cell is this many times the largest usual box, so that rounding cannot skip one. */
static const float CELL_SIZE = 1.01F;
/* Cells; a box that moves further than this from where it is filed joins the oversized. */
static const float MOST_OVERHANG = 2;

static unsigned buckets_for(int count)
{
    unsigned buckets = MIN_BUCKETS;
    while (buckets < 2 * (unsigned)count)
        buckets *= 2;
    return buckets;
}

void grid_free(Grid *grid)
{
    free(grid->boxes);
    free(grid->entries.sides[0]);
    free(grid->entries.name);
    free(grid->slot_of);
    free(grid->bucket_start);
    *grid = (Grid){0};
}

/* grid_move may give each box a second entry, among the oversized, and scans read past the end. */
static bool new_entries(GridEntries *entries, int boxes)
{
    const int slots = 2 * boxes + 2 * LANES;
    entries->sides[0] = array_new(LANES * slots, sizeof(float));
    entries->name = array_new(slots, sizeof(int));
    if (!entries->sides[0] || !entries->name)
        return false;
    for (int side = 1; side < LANES; side++)
        entries->sides[side] = entries->sides[side - 1] + slots;
    return true;
}

bool grid_resize(Grid *grid, int count)
{
    if (!grid->boxes || count > grid->capacity) {
        Grid larger = {
            .boxes = array_new(count, sizeof(PackedBox)),
            .capacity = count,
            .slot_of = array_new(count, sizeof(int)),
            .bucket_start = array_new((int)buckets_for(count) + 1 + PAST_THE_END, sizeof(int)),
        };
        if (!larger.boxes || !larger.slot_of || !larger.bucket_start ||
            !new_entries(&larger.entries, count)) {
            grid_free(&larger);
            return false;
        }
        grid_free(grid);
        *grid = larger;
    }
    grid->count = count;
    return true;
}

/* m; as packed_size, with room for the rounding of cell numbers far from the origin. */
static inline Lanes size_to_file(PackedBox box)
{
    return packed_error(box) - (box + packed_opposites(box));
}

static double longer_side(PackedBox box)
{
    const Lanes size = size_to_file(box);
    return greater(greater(size[0], size[1]), greater(size[2], size[3]));
}

static PackedBox sample(const Grid *grid, int index)
{
    return grid->boxes[(int64_t)index * grid->count / SAMPLES];
}

static void sort_samples(const Grid *grid, double sizes[SAMPLES])
{
    for (int i = 0; i < SAMPLES; i++) {
        const double size = longer_side(sample(grid, i));
        int place = i;
        for (; place > 0 && sizes[place - 1] > size; place--)
            sizes[place] = sizes[place - 1];
        sizes[place] = size;
    }
}

/* m. Large cells fill up with small boxes, but every oversized box must be tested against all the
 * others; this finds the size that makes the sum of those tests least. */
static double usual_size(const Grid *grid)
{
    enum { CELLS_SEARCHED = 4 };
    double sizes[SAMPLES] = {0};
    sort_samples(grid, sizes);
    const double per_sample = (double)grid->count / SAMPLES;
    double densities = 0; /* 1/m²; summed over the usual samples, were each packed with its like */
    double fewest = INFINITY;
    double best = 0;
    for (int i = 0; i < SAMPLES; i++) {
        densities += 1 / square(sizes[i]);
        const double tests = CELLS_SEARCHED * per_sample * densities * square(sizes[i]) +
                             square(per_sample * (SAMPLES - 1 - i));
        if (tests <= fewest) {
            fewest = tests;
            best = sizes[i];
        }
    }
    return SIZE_TOLERANCE * best;
}

/* As a box of no size. */
static inline PackedBox low_corner(PackedBox box)
{
    return SHUFFLE(box, -box, 0, 1, 4, 5);
}

/* Buckets from one row to the next. Rows of the usual length would fold a long, flat crowd onto
 * itself many times, so that gets longer ones. */
static unsigned choose_stride(const Grid *grid)
{
    PackedBox corners = PACKED_EMPTY;
    for (int i = 0; i < SAMPLES; i++)
        corners = packed_join(corners, low_corner(sample(grid, i)));
    const Lanes cells = packed_size(corners) * grid->hash.cells_per_metre;
    const double buckets = grid->hash.bucket_count;
    const double squarish = sqrt(2 * buckets);
    const double flat = lesser(cells[0], buckets / (cells[1] + 1 + SPARE_ROWS));
    return (unsigned)greater(flat, squarish) | 1U;
}

/* m; the width and height that hold every box with no side over the limit, twice over. Marks
 * the others in slot_of. */
static Lanes mark_oversized(Grid grid, float limit)
{
    Lanes largest = {0};
    memset(grid.slot_of, 0, (size_t)grid.count * sizeof *grid.slot_of);
    for (int id = 0; id < grid.count; id++) {
        const Lanes size = size_to_file(grid.boxes[id]);
        if (lanes_all(size <= limit))
            largest = lanes_greater(largest, size);
        else
            grid.slot_of[id] = OVERSIZED;
    }
    return lanes_greater(largest, packed_opposites(largest));
}

/* Makes a cell just large enough for any box that is not oversized. */
static void choose_cells(Grid *grid)
{
    const float limit = (float)lesser(usual_size(grid), FLT_MAX);
    const Lanes largest = mark_oversized(*grid, limit);
    const float least = (float)greater(grid->least_cell, limit / 8); /* the boxes may be flat */
    const Lanes cell = CELL_SIZE * lanes_greater(largest, lanes_of(least));
    grid->overhang = largest * (Lanes){0, 0, -1, -1};
    grid->most_overhang = MOST_OVERHANG * (float)greater(cell[0], cell[1]);
    grid->hash.cells_per_metre = (Lanes){1, 1, -1, -1} / cell;
    grid->hash.bucket_count = buckets_for(grid->count);
    grid->hash.row_stride = choose_stride(grid);
}

/* Turns counts into running totals, four at a time. Returns the last. */
static int accumulate(int *counts, unsigned length)
{
    const IntLanes none = {0};
    IntLanes total = none;
    for (int *four = counts; four < counts + length; four += LANES) {
        IntLanes sums = int_lanes_load(four);
        sums += SHUFFLE(sums, none, 4, 0, 1, 2);
        sums += SHUFFLE(sums, none, 4, 4, 0, 1) + total;
        int_lanes_store(four, sums);
        total = SHUFFLE(sums, sums, 3, 3, 3, 3);
    }
    return total[0];
}

/* The first half of a counting sort: leaves each id's bucket in slot_of, and each bucket's end in
 * bucket_start. Returns how many are in cells. */
static int count_buckets(Grid grid)
{
    int *tally = grid.bucket_start;
    memset(tally, 0, grid.hash.bucket_count * sizeof *tally);
    for (int id = 0; id < grid.count; id++) {
        if (grid.slot_of[id] == OVERSIZED)
            continue;
        const IntLanes cells = cells_of(&grid.hash, grid.boxes[id]);
        const unsigned bucket = bucket_of(&grid.hash, cells[0], cells[1]);
        tally[bucket]++;
        grid.slot_of[id] = (int)bucket;
    }
    for (unsigned past = 1; past <= PAST_THE_END; past++)
        tally[grid.hash.bucket_count + past] = INT_MAX; /* so a run that wraps looks long */
    return tally[grid.hash.bucket_count] = accumulate(tally, grid.hash.bucket_count);
}

static inline void put_box(const GridEntries *entries, int slot, PackedBox box)
{
    entries->sides[0][slot] = box[0];
    entries->sides[1][slot] = box[1];
    entries->sides[2][slot] = box[2];
    entries->sides[3][slot] = box[3];
}

/* The second half. */
static void fill_slots(Grid grid)
{
    for (int id = 0, next = grid.in_cells; id < grid.count; id++) {
        const int bucket = grid.slot_of[id];
        const int slot = bucket == OVERSIZED ? next++ : --grid.bucket_start[bucket];
        put_box(&grid.entries, slot, grid.boxes[id]);
        grid.entries.name[slot] = grid.names ? grid.names[id] : id;
        grid.slot_of[id] = slot;
    }
}

/* The halves take a copy of the grid, which the compiler can keep in registers. */
void grid_build(Grid *grid)
{
    grid->in_cells = 0;
    grid->entry_count = grid->count;
    if (grid->count > FEW_BOXES) {
        choose_cells(grid);
        grid->in_cells = count_buckets(*grid);
    } else {
        for (int id = 0; id < grid->count; id++)
            grid->slot_of[id] = OVERSIZED;
    }
    fill_slots(*grid);
}

void grid_move(Grid *grid, int id, PackedBox box)
{
    int slot = grid->slot_of[id];
    if (slot < grid->in_cells) {
        const PackedBox overhang = box - low_corner(grid->boxes[id]);
        if (lanes_all(packed_size(packed_join(overhang, lanes_of(0))) <= grid->most_overhang)) {
            grid->overhang = packed_join(grid->overhang, overhang);
        } else {
            put_box(&grid->entries, slot, PACKED_EMPTY);
            grid->entries.name[grid->entry_count] = grid->entries.name[slot];
            slot = grid->slot_of[id] = grid->entry_count++;
        }
    }
    put_box(&grid->entries, slot, box);
}
