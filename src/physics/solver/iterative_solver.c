#include "physics/solver/iterative_solver.h"

#include "physics/body/tolerances.h"

typedef struct {
    double norm; /* J; |d|², with each impulse over its mass */
    double gap;  /* J */
    double load; /* N s; the sum of the normal impulses */
    double miss; /* m/s; the greatest */
} Residual;

/* Each row first takes the step along p that the bodies have already taken. */
static Residual sweep(const Iteration *iteration)
{
    const double beta = iteration->beta;
    Residual residual = {0, 0, 0, 0};
    for (ShortRow *packed = iteration->rows; packed < iteration->rows + iteration->count;
         packed++) {
        Row row;
        row_widen(&row, packed);
        const Axes onward = axes_scale(axes_widen(packed->direction), beta);
        packed->direction = axes_shorten(axes_step(onward, axes_widen(packed->change), 1));
        row.total = axes_step(row.total, onward, 1);
        const Axes change = row_relax(&row, iteration->movers, SOLVE_COULOMB);
        packed->total = axes_shorten(row.total);
        packed->change = axes_shorten(change);
        const double miss = fabs(change.normal) * inverse_or_zero(row.mass.normal);
        residual.norm +=
            fabs(change.normal) * miss + square(change.slide) * inverse_or_zero(row.mass.slide);
        residual.gap += row.load * miss;
        residual.load += row.load;
        residual.miss = greater(residual.miss, miss);
    }
    return residual;
}

/* The bodies' side of the step along p. */
static void go_onward(const Iteration *iteration)
{
    for (int i = 0; i < iteration->member_count; i++) {
        Heading *heading = &iteration->headings[i];
        Vec3 *velocity = &iteration->movers[iteration->members[i]].velocity;
        const Vec3 onward = vec3_scale(heading->direction, iteration->beta);
        heading->direction = vec3_add(onward, vec3_sub(*velocity, heading->before));
        heading->before = *velocity = vec3_add(*velocity, onward);
    }
}

bool iteration_advance(Iteration *iteration)
{
    for (int i = 0; iteration->sweeps == 0 && i < iteration->member_count; i++)
        iteration->headings[i] =
            (Heading){.before = iteration->movers[iteration->members[i]].velocity};
    const Residual residual = sweep(iteration);
    if (++iteration->sweeps == MOST_SWEEPS ||
        (residual.gap <= iteration->tolerance + residual.load * SETTLED_SPEED &&
         residual.miss <= iteration->most_miss))
        return true;
    iteration->beta =
        residual.norm < iteration->last_norm ? residual.norm / iteration->last_norm : 0;
    iteration->last_norm = residual.norm;
    go_onward(iteration);
    return false;
}
