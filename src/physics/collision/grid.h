/* A spatial index: finds the boxes that overlap a given one.
 *
 * Each box is filed once, under the cell of its low corner, and is no larger than a cell. Cells are
 * hashed, so empty space is free, and the hash keeps the cells of a row adjacent, so a search reads
 * a few short runs of one array. Boxes far larger than the rest stay on a list that every search
 * reads. */
#ifndef PHYSICS_GRID_H
#define PHYSICS_GRID_H

#include <stdint.h>

#include "base/array.h"
#include "physics/body/box.h"
#include "physics/body/lanes.h"

/* Each is an array by slot. The sides are in single precision, so that four boxes are tested at
 * once. Rounding keeps their order: it may add a box that all but overlaps, and never loses one. */
typedef struct {
    float *left, *bottom, *right, *top;
    int *id, *bucket;
} GridEntries;

typedef struct {
    Box *boxes; /* by id; the owner fills these in, then calls grid_build */
    int count, capacity;
    double least_cell; /* m; optional: the size of the boxes that will be searched for */

    GridEntries entries; /* those in cells, in bucket order; then the oversized */
    int in_cells, entry_count;
    int *slot_of;      /* by id: its place in `entries` */
    int *bucket_start; /* by bucket: its first place in `entries` */
    uint64_t bucket_count, row_stride;
    Vec2 cells_per_metre;
    Box overhang;         /* m; bounds every box in a cell, from the corner it is filed under */
    double most_overhang; /* m */
} Grid;

/* Sets the number of boxes. Growing forgets their contents. False if out of memory. */
bool grid_resize(Grid *grid, int count);
void grid_free(Grid *grid);

void grid_build(Grid *grid);

/* Changes one box of a built grid. */
void grid_move(Grid *grid, int id, Box box);

/* Leaves a box out of every search until it is moved. */
static inline void grid_hide(Grid *grid, int id)
{
    grid->entries.left[grid->slot_of[id]] = INFINITY;
}

/* Before either, and a search round the box. */
ALWAYS_INLINE void grid_prefetch(const Grid *grid, int id)
{
    const int slot = grid->slot_of[id];
    __builtin_prefetch(&grid->boxes[id]);
    __builtin_prefetch(&grid->entries.left[slot]);
    __builtin_prefetch(&grid->entries.bottom[slot]);
    __builtin_prefetch(&grid->entries.right[slot]);
    __builtin_prefetch(&grid->entries.top[slot]);
}

enum {
    GRID_BATCH = 256,                         /* pairs that are found before they are listed */
    GRID_SPARE_ROOM = GRID_BATCH + 2 * LANES, /* places that `found` needs beyond the count */
};

/* Lists the ids that overlap `box` and returns their number. */
int grid_search(const Grid *grid, const Box *box, int *found);

typedef struct {
    int a, b; /* ids; a is the smaller */
} Pair;

typedef struct {
    Pair *items;
    int count, capacity;
} Pairs;

typedef enum { PAIRING_DONE, PAIRING_TOO_MANY, PAIRING_OUT_OF_MEMORY } Pairing;

/* Lists each overlapping pair of a freshly built grid once, unless there are more than about
 * `most`. `found` is room to work in, as for grid_search. */
Pairing grid_pairs(const Grid *grid, double most, int *found, Pairs *pairs);

/* ---- From coordinates to cells and buckets, for the grid's own files ---- */

/* Added to cell numbers so that they are positive, and truncation rounds them down. */
#define CELL_BIAS 0x1p40

typedef struct {
    uint64_t column, row;
} GridCell;

static inline uint64_t cell_number(double cells)
{
    return (uint64_t)(int64_t)clamp(cells + CELL_BIAS, 1, 2 * CELL_BIAS);
}

static inline GridCell cell_of(const Grid *grid, Vec2 point)
{
    return (GridCell){cell_number(point.x * grid->cells_per_metre.x),
                      cell_number(point.y * grid->cells_per_metre.y)};
}

static inline int bucket_of(const Grid *grid, uint64_t column, uint64_t row)
{
    return (int)((column + row * grid->row_stride) & (grid->bucket_count - 1));
}

#endif
