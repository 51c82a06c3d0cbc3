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
void skyline_clear(Skyline *matrix);

/* Appends a row, and returns its entries from the column `first` to the diagonal for the caller to
 * fill in. NULL if out of memory. */
double *skyline_add_row(Skyline *matrix, int first);

/* For a matrix that is not symmetric, after every row: the same for the column of that number. */
double *skyline_add_column(Skyline *matrix);

/* In place, with no pivoting: the matrix should be near to a positive definite one. Returns the
 * least share of a diagonal entry that was left as its pivot. */
double skyline_factor(Skyline *matrix);

/* Turns a right-hand side into the solution. */
void skyline_solve(const Skyline *factored, double *values);

#endif
