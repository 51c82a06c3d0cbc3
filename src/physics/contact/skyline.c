#include "physics/contact/skyline.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/scalar.h"
#include "physics/body/tolerances.h"

void skyline_free(Skyline *matrix)
{
    free(matrix->rows);
    free(matrix->entries);
    *matrix = (Skyline){0};
}

void skyline_clear(Skyline *matrix)
{
    matrix->count = matrix->entry_count = 0;
}

double *skyline_add_row(Skyline *matrix, int first)
{
    const int start = matrix->entry_count;
    const int end = start + matrix->count - first + 1;
    if (!ARRAY_RESERVE(matrix->rows, matrix->row_capacity, matrix->count + 1) ||
        !ARRAY_RESERVE(matrix->entries, matrix->entry_capacity, end))
        return NULL;
    matrix->rows[matrix->count++] = (SkylineRow){first, start - first};
    matrix->entry_count = end;
    return &matrix->entries[start];
}

/* Every row has at least its diagonal, so no offset is negative. */
static double *row_of(const Skyline *matrix, int row)
{
    return matrix->entries + matrix->rows[row].offset;
}

/* Leaves L below the diagonal, and the inverse of D on it. */
void skyline_factor(Skyline *matrix)
{
    for (int i = 0; i < matrix->count; i++) {
        const int first = matrix->rows[i].first;
        double *row = row_of(matrix, i);
        for (int j = first + 1; j < i; j++) {
            const double *above = row_of(matrix, j);
            double sum = 0;
            for (int k = int_max(first, matrix->rows[j].first); k < j; k++)
                sum += row[k] * above[k];
            row[j] -= sum;
        }
        const double least = REGULARIZATION * row[i];
        double pivot = row[i] + least;
        for (int j = first; j < i; j++) {
            const double factor = row[j] * row_of(matrix, j)[j];
            pivot -= factor * row[j];
            row[j] = factor;
        }
        row[i] = least > 0 ? 1 / greater(pivot, least) : 0; /* or nothing can move along it */
    }
}

void skyline_solve(const Skyline *factored, double *values)
{
    for (int i = 0; i < factored->count; i++) {
        const double *row = row_of(factored, i);
        for (int j = factored->rows[i].first; j < i; j++)
            values[i] -= row[j] * values[j];
    }
    for (int i = 0; i < factored->count; i++)
        values[i] *= row_of(factored, i)[i];
    for (int i = factored->count - 1; i > 0; i--) {
        const double *row = row_of(factored, i);
        for (int j = factored->rows[i].first; j < i; j++)
            values[j] -= row[j] * values[i];
    }
}
