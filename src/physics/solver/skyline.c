#include "physics/solver/skyline.h"

#include <stdlib.h>

#include "physics/body/tolerances.h"

enum { LOWER, UPPER }; /* the halves of an entry */

void skyline_free(Skyline *matrix)
{
    free(matrix->rows);
    free(matrix->entries);
    *matrix = (Skyline){0};
}

/* Every row has at least its diagonal, so no offset is negative. */
static Duo *row_of(const Skyline *matrix, int row)
{
    return matrix->entries + matrix->rows[row].offset;
}

/* Crout's method, for a row of L and a column of U at once. L has the pivots; the diagonal keeps
 * what each half of the later entries is multiplied by, which is 1 and the pivot's inverse. */
double skyline_factor_row(Skyline *matrix, double diagonal, bool is_optional)
{
    const int i = matrix->count - 1;
    const int first = matrix->rows[i].first;
    const double least = REGULARIZATION * fabs(diagonal);
    double pivot = diagonal + least;
    Duo *row = row_of(matrix, i);
    for (int j = first; j < i; j++) {
        const Duo *earlier = row_of(matrix, j);
        Duo entry = row[j];
        for (int k = int_max(first, matrix->rows[j].first); k < j; k++)
            entry -= row[k] * duo_swap(earlier[k]);
        row[j] = entry * earlier[j];
        pivot -= entry[LOWER] * entry[UPPER] * earlier[j][UPPER];
    }
    /* A zero diagonal means that nothing can move along the row. */
    if (least == 0 || (is_optional && fabs(pivot) < REDUNDANT_PIVOT * diagonal)) {
        row[i] = (Duo){1, 0};
        return 0;
    }
    if (pivot < least && pivot > -REDUNDANT_PIVOT * fabs(diagonal)) /* by rounding */
        pivot = least;
    row[i] = (Duo){1, 1 / pivot};
    return pivot;
}

/* In a chain each value waits for the one just before, so that is kept at hand. */
void skyline_solve(const Skyline *factored, double *values)
{
    double last = 0;
    for (int i = 0; i < factored->count; i++) {
        const Duo *row = row_of(factored, i);
        const int first = factored->rows[i].first;
        double value = values[i];
        for (int j = first; j < i - 1; j++)
            value -= row[j][LOWER] * values[j];
        if (first < i)
            value -= row[i - 1][LOWER] * last;
        last = values[i] = value * row[i][UPPER];
    }
    for (int i = factored->count - 1; i > 0; i--) {
        const Duo *column = row_of(factored, i);
        const int first = factored->rows[i].first;
        for (int j = first; j < i - 1; j++)
            values[j] -= column[j][UPPER] * last;
        last = values[i - 1] =
            first < i ? values[i - 1] - column[i - 1][UPPER] * last : values[i - 1];
    }
}
