/* A matrix that keeps each row only from its first entry that is not zero, and each column
 * likewise. It solves equations by factoring into L D U. Factoring fills in nothing outside that
 * outline, so the banded matrix of a chain takes time in proportion to its length. */
#ifndef PHYSICS_SKYLINE_H
#define PHYSICS_SKYLINE_H

#include <stdbool.h>

typedef struct {
    int first;        /* column */
    int offset;       /* entry (row, column) is at entries[offset + column] */
    bool is_optional; /* if earlier rows imply it, its unknown is left at zero */
} SkylineRow;

typedef struct {
    SkylineRow *rows;
    int count, row_capacity;
    double *entries;
    int entry_count, entry_capacity;
    double *mirrored; /* entry (column, row), likewise; unless it is symmetric */
    int mirrored_capacity;
    bool is_skewed; /* not symmetric */
} Skyline;

void skyline_free(Skyline *matrix);

/* Empties it, and makes room for so many rows with so many entries up to their diagonals. False if
 * out of memory. */
bool skyline_reserve(Skyline *matrix, int rows, int entries, bool is_skewed);

/* Appends a row that starts at the column `first`. Returns the offset at which the caller fills in
 * its entries, and those of its column if the matrix is skewed. */
static inline int skyline_add_row(Skyline *matrix, int first, bool is_optional)
{
    const int offset = matrix->entry_count - first;
    matrix->rows[matrix->count] = (SkylineRow){first, offset, is_optional};
    matrix->entry_count = offset + ++matrix->count;
    return offset;
}

/* In place, with no pivoting: the matrix should be near to a positive definite one. Returns the
 * least share of a diagonal entry that was left as its pivot. */
double skyline_factor(Skyline *matrix);

/* Turns a right-hand side into the solution. */
void skyline_solve(const Skyline *factored, double *values);

#endif
