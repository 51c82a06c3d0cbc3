/* A spatial index: finds the boxes that overlap a given one.
 *
 * Each box is filed once, under the cell of its low corner, and is no larger than a cell. Cells are
 * hashed, so empty space is free, and the hash keeps the cells of a row adjacent, so a search reads
 * a few short runs of one array. Boxes far larger than the rest stay on a list that every search
 * reads. */
#ifndef PHYSICS_GRID_H
#define PHYSICS_GRID_H

#include "base/array.h"
#include "physics/collision/packed_box.h"

/* Each is an array by slot, so that four boxes are tested at once. */
typedef struct {
    float *sides[LANES]; /* the lanes of the packed boxes */
    int *name;
} GridEntries;

/* From coordinates to cells, and from cells to buckets. */
typedef struct {
    Lanes cells_per_metre; /* for each lane of a packed box, with its sign */
    unsigned bucket_count; /* a power of two */
    unsigned row_stride;   /* buckets from one row to the next */
} GridHash;

typedef struct {
    PackedBox *boxes; /* by id; the owner fills these in, then calls grid_build */
    int count, capacity;
    const int *names;  /* optional, by id: what searches report in its place */
    double least_cell; /* m; optional: the size of the boxes that will be searched for */

    GridEntries entries; /* those in cells, in bucket order; then the oversized */
    int in_cells, entry_count;
    int *slot_of;      /* by id: its place in `entries` */
    int *bucket_start; /* by bucket: its first place in `entries` */
    GridHash hash;
    PackedBox overhang;  /* m; bounds every box in a cell, from the corner it is filed under */
    float most_overhang; /* m */
} Grid;

/* Sets the number of boxes. Growing forgets their contents. False if out of memory. */
bool grid_resize(Grid *grid, int count);
void grid_free(Grid *grid);

void grid_build(Grid *grid);

/* Changes one box of a built grid. `boxes` keeps it as it was filed. */
void grid_move(Grid *grid, int id, PackedBox box);

/* No search finds the box until it is moved. */
static inline void grid_hide(Grid *grid, int id)
{
    grid->entries.sides[0][grid->slot_of[id]] = NAN;
}

enum {
    GRID_BATCH = 256,                         /* pairs that are found before they are listed */
    GRID_SPARE_ROOM = GRID_BATCH + 2 * LANES, /* places that `found` needs beyond the count */
};

/* Lists the names of the boxes that overlap `box` and returns their number. */
int grid_search(const Grid *grid, PackedBox box, int *found);

typedef struct {
    int a, b; /* names; a is the smaller */
} Pair;

typedef struct {
    Pair *items;
    int count, capacity;
} Pairs;

typedef enum { PAIRING_DONE, PAIRING_TOO_MANY, PAIRING_OUT_OF_MEMORY } Pairing;

/* Lists each overlapping pair of a freshly built grid once, unless there are more than about
 * `most`. `found` is room to work in, as for grid_search. */
Pairing grid_pairs(const Grid *grid, double most, int *found, Pairs *pairs);

/* ---- For the grid's own files ---- */

typedef unsigned UnsignedLanes __attribute__((vector_size(sizeof(IntLanes))));

/* Rounds towards zero, so cell 0 is twice as wide as the others. */
static inline IntLanes cell_numbers(Lanes cells)
{
    const float furthest = 0x1p29F; /* so that the difference of two is an int too */
    return __builtin_convertvector(
        lanes_lesser(lanes_greater(cells, lanes_of(-furthest)), lanes_of(furthest)), IntLanes);
}

/* The left column, the bottom row, the right column and the top row. */
static inline IntLanes cells_of(const GridHash *hash, PackedBox box)
{
    return cell_numbers(box * hash->cells_per_metre);
}

static inline unsigned bucket_of(const GridHash *hash, int column, int row)
{
    return ((unsigned)column + (unsigned)row * hash->row_stride) & (hash->bucket_count - 1);
}

#endif
