#include "physics/solver/skyline.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/scalar.h"
#include "physics/body/tolerances.h"

void skyline_free(Skyline *matrix)
{
    free(matrix->rows);
    free(matrix->entries);
    free(matrix->mirrored);
    *matrix = (Skyline){0};
}

bool skyline_reserve(Skyline *matrix, int rows, int entries, bool is_skewed)
{
    matrix->count = matrix->entry_count = 0;
    matrix->is_skewed = is_skewed;
    return ARRAY_RESERVE(matrix->rows, matrix->row_capacity, rows) &&
           ARRAY_RESERVE(matrix->entries, matrix->entry_capacity, entries) &&
           ARRAY_RESERVE(matrix->mirrored, matrix->mirrored_capacity, is_skewed ? entries : 0);
}

/* Every row has at least its diagonal, so no offset is negative. */
static double *row_of(const Skyline *matrix, int row)
{
    return matrix->entries + matrix->rows[row].offset;
}

static double *column_of(const Skyline *matrix, int column)
{
    return (matrix->is_skewed ? matrix->mirrored : matrix->entries) + matrix->rows[column].offset;
}

/* Takes from row or column i what the earlier ones account for. `across` are the other kind. */
static inline void eliminate(const Skyline *matrix, int i, double *line, const double *across)
{
    const int first = matrix->rows[i].first;
    for (int j = first + 1; j < i; j++) {
        const double *earlier = across + matrix->rows[j].offset;
        double sum = 0;
        for (int k = int_max(first, matrix->rows[j].first); k < j; k++)
            sum += line[k] * earlier[k];
        line[j] -= sum;
    }
}

/* Leaves L in the rows, U in the columns, and the inverse of D on the diagonal. */
double skyline_factor(Skyline *matrix)
{
    double weakest = 1;
    for (int i = 0; i < matrix->count; i++) {
        double *row = row_of(matrix, i);
        double *column = column_of(matrix, i);
        eliminate(matrix, i, row, column_of(matrix, 0));
        if (matrix->is_skewed)
            eliminate(matrix, i, column, row_of(matrix, 0));
        const double least = REGULARIZATION * row[i];
        double pivot = row[i] + least;
        for (int j = matrix->rows[i].first; j < i; j++) {
            const double inverse = row_of(matrix, j)[j];
            const double below = row[j] * inverse;
            pivot -= below * column[j];
            column[j] *= inverse;
            row[j] = below;
        }
        /* A zero diagonal means that nothing can move along the row. */
        const bool dropped =
            least == 0 || (matrix->rows[i].is_optional && fabs(pivot) < REDUNDANT_PIVOT * row[i]);
        if (!dropped && !matrix->rows[i].is_optional) {
            weakest = lesser(weakest, pivot / row[i]);
            pivot = greater(pivot, least);
        }
        row[i] = dropped ? 0 : 1 / pivot;
    }
    return weakest;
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
        const double *column = column_of(factored, i);
        for (int j = factored->rows[i].first; j < i; j++)
            values[j] -= column[j] * values[i];
    }
}
