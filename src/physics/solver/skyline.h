/* A matrix that keeps each row only from its first entry that is not zero, and each column
 * likewise. It solves equations by factoring into L U. Factoring fills in nothing outside that
 * outline, so the banded matrix of a chain takes time in proportion to its length.
 *
 * Each row is factored as it is added, so a change to the last few costs only those. */
#ifndef PHYSICS_SKYLINE_H
#define PHYSICS_SKYLINE_H

#include <stdbool.h>

#include "base/array.h"
#include "physics/body/duo.h"

typedef struct {
    int first;  /* column */
    int offset; /* entry (row, column) is at entries[offset + column] */
} SkylineRow;

typedef struct {
    SkylineRow *rows;
    int count, row_capacity; /* lowering the count drops the last rows */
    Duo *entries;            /* each entry up to the diagonal, and its mirror image beyond it */
    int entry_capacity;
} Skyline;

void skyline_free(Skyline *matrix);

/* Appends a row and a column of zeros that start at `first`. Returns their entries, by column, for
 * the caller to fill in; or NULL if out of memory. */
static inline Duo *skyline_add_row(Skyline *matrix, int first)
{
    const int row = matrix->count;
    if (!ARRAY_RESERVE(matrix->rows, matrix->row_capacity, row + 1))
        return NULL;
    const int offset = (row > 0 ? matrix->rows[row - 1].offset + row : 0) - first;
    if (!ARRAY_RESERVE(matrix->entries, matrix->entry_capacity, offset + row + 1))
        return NULL;
    matrix->rows[matrix->count++] = (SkylineRow){first, offset};
    Duo *entries = matrix->entries + offset;
    for (int column = first; column < row; column++)
        entries[column] = (Duo){0, 0};
    return entries;
}

/* Factors the last row, given its entry on the diagonal, and returns its pivot. There is no
 * pivoting, so the matrix should be near to a positive definite one. A row that earlier ones imply
 * is dropped if it `is_optional`: its pivot is then zero, and so is its unknown. */
double skyline_factor_row(Skyline *matrix, double diagonal, bool is_optional);

/* Turns a right-hand side into the solution. */
void skyline_solve(const Skyline *factored, double *values);

#endif
