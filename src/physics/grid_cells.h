/* From coordinates to a grid's cells and buckets. Private to the grid. */
#ifndef PHYSICS_GRID_CELLS_H
#define PHYSICS_GRID_CELLS_H

#include "physics/grid.h"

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
