/* A symmetric matrix that keeps each row only from its first entry that is not zero, and solves
 * equations by factoring into L D Lᵀ. Factoring fills in nothing outside that outline, so the
 * banded matrix of a chain takes time in proportion to its length. */
#ifndef PHYSICS_SKYLINE_H
#define PHYSICS_SKYLINE_H

#include <stdbool.h>

typedef struct {
    int first;  /* column */
    int offset; /* entry (row, column) is at entries[offset + column] */
} SkylineRow;

typedef struct {
    SkylineRow *rows;
    int count, row_capacity;
    double *entries;
    int entry_count, entry_capacity;
} Skyline;

void skyline_free(Skyline *matrix);
void skyline_clear(Skyline *matrix);

/* Appends a row, and returns its entries from the column `first` to the diagonal for the caller to
 * fill in. NULL if out of memory. */
double *skyline_add_row(Skyline *matrix, int first);

/* In place. The matrix must be positive definite, but for rounding. */
void skyline_factor(Skyline *matrix);

/* Turns a right-hand side into the solution. */
void skyline_solve(const Skyline *factored, double *values);

#endif
