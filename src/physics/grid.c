#include "physics/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    FEW_BOXES = 12,     /* up to here, testing every box is quicker than filing them */
    SAMPLES = 31,       /* boxes measured to choose the cell size */
    WIDEST_CELLS = 6,   /* the most cells that a filed box spans */
    MIN_BUCKETS = 1024, /* enough that no bucket recurs within 2 * WIDEST_CELLS cells */
    OVERSIZED = -1,     /* in place of a bucket */
};

/* Median boxes across a cell: a few more boxes to test cost less than a few more rows to visit. */
static const double CELL_SIZE = 1.5;

/* How many times longer than nine boxes in ten a box may be, and still be filed in a cell. */
static const double SIZE_TOLERANCE = 2.5;

/* Added to cell numbers so that they are positive, and truncation rounds them down. */
static const double CELL_BIAS = 0x1p40;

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
    free(grid->entries);
    free(grid->slot_of);
    free(grid->bucket_start);
    *grid = (Grid){0};
}

bool grid_resize(Grid *grid, int count)
{
    if (!grid->boxes || count > grid->capacity) {
        grid_free(grid);
        grid->boxes = array_new(count, sizeof *grid->boxes);
        /* grid_move may give each box a second entry, among the oversized. */
        grid->entries = array_new(2 * count, sizeof *grid->entries);
        grid->slot_of = array_new(count, sizeof *grid->slot_of);
        grid->bucket_start = array_new((int)buckets_for(count) + 1, sizeof *grid->bucket_start);
        if (!grid->boxes || !grid->entries || !grid->slot_of || !grid->bucket_start) {
            grid_free(grid);
            return false;
        }
        grid->capacity = count;
    }
    grid->count = count;
    return true;
}

static uint64_t cell_of(const Grid *grid, double coordinate)
{
    const double cell = coordinate * grid->cells_per_metre + CELL_BIAS;
    return (uint64_t)(int64_t)clamp(cell, 0, 2 * CELL_BIAS);
}

static int bucket_of(const Grid *grid, uint64_t column, uint64_t row)
{
    return (int)((column + row * grid->row_stride) & (grid->bucket_count - 1));
}

static double longer_side(Box box)
{
    const Vec2 size = box_size(box);
    return greater(size.x, size.y);
}

/* Cells fit the median box, so that no outlier decides their size. */
static void choose_cells(Grid *grid)
{
    double sizes[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const double size = longer_side(grid->boxes[(int64_t)i * grid->count / SAMPLES]);
        int place = i;
        for (; place > 0 && sizes[place - 1] > size; place--)
            sizes[place] = sizes[place - 1];
        sizes[place] = size;
    }
    grid->size_limit = SIZE_TOLERANCE * sizes[SAMPLES * 9 / 10];
    grid->cells_per_metre = 1 / greater(CELL_SIZE * sizes[SAMPLES / 2], grid->size_limit / WIDEST_CELLS);
    grid->bucket_count = buckets_for(grid->count);
    grid->row_stride = (uint64_t)sqrt(2.0 * (double)grid->bucket_count) | 1U;
}

/* The first half of a counting sort: leaves each id's bucket in slot_of, and each bucket's end in
 * bucket_start. */
static void count_buckets(Grid *grid)
{
    int *tally = grid->bucket_start;
    memset(tally, 0, (grid->bucket_count + 1) * sizeof *tally);
    Box overhang = {{0, 0}, {0, 0}};
    for (int id = 0; id < grid->count; id++) {
        const Box box = grid->boxes[id];
        int bucket = OVERSIZED;
        if (longer_side(box) <= grid->size_limit) {
            bucket = bucket_of(grid, cell_of(grid, box.low.x), cell_of(grid, box.low.y));
            tally[bucket]++;
            overhang = box_include(overhang, box_size(box));
        }
        grid->slot_of[id] = bucket;
    }
    int total = 0;
    for (uint64_t bucket = 0; bucket <= grid->bucket_count; bucket++) {
        total += tally[bucket];
        tally[bucket] = total;
    }
    grid->overhang = overhang;
    grid->in_cells = total;
}

static void put(Grid *grid, int slot, int id, Box box)
{
    grid->entries[slot] = (GridEntry){box, id};
    grid->slot_of[id] = slot;
}

void grid_build(Grid *grid)
{
    const bool use_cells = grid->count > FEW_BOXES;
    grid->in_cells = 0;
    if (use_cells) {
        choose_cells(grid);
        count_buckets(grid);
    }
    grid->entry_count = grid->in_cells;
    for (int id = 0; id < grid->count; id++) {
        const int bucket = use_cells ? grid->slot_of[id] : OVERSIZED;
        const int slot = bucket == OVERSIZED ? grid->entry_count++ : --grid->bucket_start[bucket];
        put(grid, slot, id, grid->boxes[id]);
    }
}

void grid_move(Grid *grid, int id, Box box)
{
    int slot = grid->slot_of[id];
    if (slot < grid->in_cells) {
        const Vec2 corner = grid->boxes[id].low;
        const Box overhang = {vec_sub(box.low, corner), vec_sub(box.high, corner)};
        if (longer_side(box_include(overhang, (Vec2){0, 0})) <= grid->size_limit) {
            grid->overhang = box_join(grid->overhang, overhang);
        } else {
            grid->entries[slot].box = BOX_EMPTY;
            slot = grid->entry_count++;
        }
    }
    put(grid, slot, id, box);
}

/* Appends the overlapping ids among entries[from] to entries[to - 1], without a branch. */
static inline int *scan(const Grid *grid, int from, int to, const Box *box, int *found)
{
    for (int slot = from; slot < to; slot++) {
        *found = grid->entries[slot].id;
        found += box_overlaps(&grid->entries[slot].box, box);
    }
    return found;
}

/* Scans from a slot of bucket `first` to the end of bucket `last`, round the end of the table. */
static inline int *scan_row(const Grid *grid, int from, int first, int last, const Box *box,
                            int *found)
{
    if (last < first) {
        found = scan(grid, from, grid->in_cells, box, found);
        from = 0;
    }
    return scan(grid, from, grid->bucket_start[last + 1], box, found);
}

typedef struct {
    uint64_t left, right, bottom, top;
} CellRange;

/* The cells under which a box that overlaps `box` can be filed. */
static inline CellRange cells_near(const Grid *grid, const Box *box)
{
    const Vec2 low = vec_sub(box->low, grid->overhang.high);
    const Vec2 high = vec_sub(box->high, grid->overhang.low);
    return (CellRange){cell_of(grid, low.x), cell_of(grid, high.x), cell_of(grid, low.y),
                       cell_of(grid, high.y)};
}

static inline int *scan_cells(const Grid *grid, CellRange cells, const Box *box, int *found)
{
    for (uint64_t row = cells.bottom; row <= cells.top; row++) {
        const int first = bucket_of(grid, cells.left, row);
        const int last = bucket_of(grid, cells.right, row);
        found = scan_row(grid, grid->bucket_start[first], first, last, box, found);
    }
    return found;
}

static int *search_cells(const Grid *grid, const Box *box, int *found)
{
    if (grid->in_cells == 0)
        return found;
    const CellRange cells = cells_near(grid, box);
    const bool buckets_recur =
        cells.right - cells.left >= grid->row_stride ||
        (cells.top - cells.bottom + 1) * grid->row_stride > grid->bucket_count;
    return buckets_recur ? scan(grid, 0, grid->in_cells, box, found)
                         : scan_cells(grid, cells, box, found);
}

int grid_search(const Grid *grid, const Box *box, int *found)
{
    const Box sought = *box;
    int *end = search_cells(grid, &sought, found);
    return (int)(scan(grid, grid->in_cells, grid->entry_count, &sought, end) - found);
}

int grid_partners(const Grid *grid, int slot, int *found)
{
    const Box box = grid->entries[slot].box;
    if (slot >= grid->in_cells) {
        int *end = search_cells(grid, &box, found);
        return (int)(scan(grid, slot + 1, grid->entry_count, &box, end) - found);
    }
    /* A pair belongs to the box filed lower, or earlier in the same row. */
    CellRange cells = cells_near(grid, &box);
    const uint64_t row = cell_of(grid, box.low.y);
    const int own = bucket_of(grid, cell_of(grid, box.low.x), row);
    int *end = scan_row(grid, slot + 1, own, bucket_of(grid, cells.right, row), &box, found);
    cells.bottom = row + 1;
    return (int)(scan_cells(grid, cells, &box, end) - found);
}
