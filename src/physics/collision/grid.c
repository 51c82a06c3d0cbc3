#include "physics/collision/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    FEW_BOXES = 12, /* up to here, testing every box is quicker than filing them */
    SAMPLES = 31,   /* boxes measured to tell the usual from the oversized */
    MIN_BUCKETS = 64,
    SPARE_ROWS = 8, /* that the table has room for, so that a search fits in it */
    OVERSIZED = -1, /* in place of a bucket */
};

/* A box this many times longer than the longest usual sample is still usual. */
static const double SIZE_TOLERANCE = 1.5;
/* A cell is this many times the largest usual box, so that rounding cannot skip one. */
static const double CELL_SIZE = 1.01;
/* Cells; a box that moves further than this from where it is filed joins the oversized. */
static const double MOST_OVERHANG = 2;

static uint64_t buckets_for(int count)
{
    uint64_t buckets = MIN_BUCKETS;
    while (buckets < 2 * (uint64_t)count)
        buckets *= 2;
    return buckets;
}

void grid_free(Grid *grid)
{
    free(grid->boxes);
    free(grid->entries.left);
    free(grid->entries.id);
    free(grid->slot_of);
    free(grid->bucket_start);
    *grid = (Grid){0};
}

/* grid_move may give each box a second entry, among the oversized, and scans read past the end. */
static bool new_entries(GridEntries *entries, int boxes)
{
    const int slots = 2 * boxes + 2 * LANES;
    entries->left = array_new(4 * slots, sizeof(float));
    entries->id = array_new(2 * slots, sizeof(int));
    if (!entries->left || !entries->id)
        return false;
    entries->bottom = entries->left + slots;
    entries->right = entries->bottom + slots;
    entries->top = entries->right + slots;
    entries->bucket = entries->id + slots;
    return true;
}

bool grid_resize(Grid *grid, int count)
{
    if (!grid->boxes || count > grid->capacity) {
        Grid larger = {
            .boxes = array_new(count, sizeof(Box)),
            .capacity = count,
            .slot_of = array_new(count, sizeof(int)),
            .bucket_start = array_new((int)buckets_for(count) + 1, sizeof(int)),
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

static double longer_side(Box box)
{
    const Vec2 size = box_size(box);
    return greater(size.x, size.y);
}

static Box sample(const Grid *grid, int index)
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

/* Buckets from one row to the next. Rows of the usual length would fold a long, flat crowd onto
 * itself many times, so that gets longer ones. */
static uint64_t choose_stride(const Grid *grid)
{
    Box sampled = BOX_EMPTY;
    for (int i = 0; i < SAMPLES; i++)
        sampled = box_include(sampled, sample(grid, i).low);
    const double buckets = (double)grid->bucket_count;
    const double columns = box_size(sampled).x * grid->cells_per_metre.x;
    const double rows = box_size(sampled).y * grid->cells_per_metre.y + 1;
    const double squarish = sqrt(2 * buckets);
    const double flat = lesser(columns, buckets / (rows + SPARE_ROWS));
    return (uint64_t)greater(squarish, flat) | 1U;
}

/* Makes a cell just large enough for any box that is not oversized. Returns the longest side of
 * one. */
static double choose_cells(Grid *grid)
{
    const double limit = usual_size(grid);
    const double least = greater(grid->least_cell, limit / 8); /* the boxes may be flat */
    Vec2 largest = {0, 0};
    for (const Box *box = grid->boxes; box < grid->boxes + grid->count; box++) {
        const Vec2 size = box_size(*box);
        if (greater(size.x, size.y) <= limit)
            largest = (Vec2){greater(largest.x, size.x), greater(largest.y, size.y)};
    }
    grid->overhang = (Box){{0, 0}, largest};
    largest = (Vec2){greater(largest.x, least), greater(largest.y, least)};
    grid->most_overhang = MOST_OVERHANG * greater(largest.x, largest.y);
    grid->cells_per_metre = (Vec2){1 / (CELL_SIZE * largest.x), 1 / (CELL_SIZE * largest.y)};
    grid->bucket_count = buckets_for(grid->count);
    grid->row_stride = choose_stride(grid);
    return limit;
}

/* Turns counts into running totals, four at a time. Returns the last. */
static int accumulate(int *counts, uint64_t length)
{
    const IntLanes none = {0};
    IntLanes total = none;
    for (int *four = counts; four < counts + length; four += LANES) {
        IntLanes sums = {four[0], four[1], four[2], four[3]};
        sums += SHUFFLE(sums, none, 4, 0, 1, 2);
        sums += SHUFFLE(sums, none, 4, 4, 0, 1) + total;
        int_lanes_store(four, sums);
        total = SHUFFLE(sums, sums, 3, 3, 3, 3);
    }
    return total[0];
}

/* The first half of a counting sort: leaves each id's bucket in slot_of, and each bucket's end in
 * bucket_start. Returns how many are in cells. */
static int count_buckets(Grid grid, double limit)
{
    int *tally = grid.bucket_start;
    memset(tally, 0, grid.bucket_count * sizeof *tally);
    for (int id = 0; id < grid.count; id++) {
        int bucket = OVERSIZED;
        if (longer_side(grid.boxes[id]) <= limit) {
            const GridCell cell = cell_of(&grid, grid.boxes[id].low);
            bucket = bucket_of(&grid, cell.column, cell.row);
            tally[bucket]++;
        }
        grid.slot_of[id] = bucket;
    }
    return tally[grid.bucket_count] = accumulate(tally, grid.bucket_count);
}

static inline void put_box(const GridEntries *entries, int slot, Box box)
{
    entries->left[slot] = (float)box.low.x;
    entries->bottom[slot] = (float)box.low.y;
    entries->right[slot] = (float)box.high.x;
    entries->top[slot] = (float)box.high.y;
}

void grid_build(Grid *grid)
{
    const bool use_cells = grid->count > FEW_BOXES;
    const double limit = use_cells ? choose_cells(grid) : 0;
    grid->in_cells = use_cells ? count_buckets(*grid, limit) : 0;
    grid->entry_count = grid->count;
    const Grid copy = *grid; /* which the compiler can keep in registers */
    for (int id = 0, next = copy.in_cells; id < copy.count; id++) {
        const int bucket = use_cells ? copy.slot_of[id] : OVERSIZED;
        const int slot = bucket == OVERSIZED ? next++ : --copy.bucket_start[bucket];
        put_box(&copy.entries, slot, copy.boxes[id]);
        copy.entries.id[slot] = id;
        copy.entries.bucket[slot] = bucket;
        copy.slot_of[id] = slot;
    }
}

void grid_move(Grid *grid, int id, Box box)
{
    int slot = grid->slot_of[id];
    if (slot < grid->in_cells) {
        const Vec2 corner = grid->boxes[id].low;
        const Box overhang = {vec_sub(box.low, corner), vec_sub(box.high, corner)};
        if (longer_side(box_include(overhang, (Vec2){0, 0})) <= grid->most_overhang) {
            grid->overhang = box_join(grid->overhang, overhang);
        } else {
            put_box(&grid->entries, slot, BOX_EMPTY);
            slot = grid->slot_of[id] = grid->entry_count++;
            grid->entries.id[slot] = id;
        }
    }
    put_box(&grid->entries, slot, box);
}
