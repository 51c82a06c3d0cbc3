#include "physics/solver/exact_solver.h"

#include "physics/body/tolerances.h"

/* m/s; a change of speed that is only rounding. */
static double negligible_speed(const Problem *problem)
{
    double fastest = 1;
    for (const Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        const Vec3 a = problem->movers[row->touch.a].velocity;
        const Vec3 b = problem->movers[row->touch.b].velocity;
        fastest = greater(fastest, fabs(a.x) + fabs(a.y) + fabs(a.angle) * row->arm);
        fastest = greater(fastest, fabs(b.x) + fabs(b.y) +
                                       fabs(b.angle) * (fabs(row->rim) + fabs(row->lever)));
    }
    return CONVERGED_SPEED * fastest;
}

static void follow_curves(const Problem *problem)
{
    for (Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        if (row_is_curved(row))
            row->target.normal = row_chord_speed(row, problem->movers, problem->chord_time);
    }
}

/* Returns whether it changed nothing that matters. */
static bool sweep(const Problem *problem, SolveMode mode, double negligible)
{
    bool settled = true;
    for (Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        const Axes change = row_relax(row, problem->movers, mode);
        const double size = fabs(change.normal) + fabs(change.slide) +
                            (row->rolling > 0 ? fabs(change.roll) / row->arm : 0);
        settled &= size <= CONVERGED_IMPULSE * (fabs(row->total.normal) + row->load) +
                               negligible * row->mass.normal;
    }
    return settled;
}

int rows_pressures(const Row *rows, int count)
{
    int pressures = 0;
    for (int i = 0; i < count; i++)
        pressures += row_presses(&rows[i]);
    return pressures;
}

static void solve_directly(DirectSolver *direct, const Problem *problem, SolveMode mode)
{
    for (int bounds = 0; bounds < BLOCKING_BOUNDS; bounds++) {
        if (direct_solver_factor(direct, problem, mode)) {
            if (direct_solver_step(direct, problem->movers))
                return;
        } else if (direct->slips) {
            mode = SOLVE_FIXED_LOAD;
        } else {
            return;
        }
    }
}

bool exact_solve(DirectSolver *direct, const Problem *problem)
{
    const double negligible = negligible_speed(problem);
    SolveMode mode = problem->mode;
    for (int round = 0; round < SOLVER_ROUNDS; round++) {
        if (problem->chord_time > 0)
            follow_curves(problem);
        if (round == COULOMB_ROUNDS && mode == SOLVE_COULOMB)
            mode = SOLVE_FIXED_LOAD;
        if (sweep(problem, mode, negligible))
            return true;
        if (problem->chord_time > 0 &&
            rows_pressures(problem->rows, problem->count) > EXACT_CONTACTS)
            return false;
        if (problem->count > 1 || problem->rows->kind == ROW_HINGED ||
            problem->rows->kind == ROW_SLIDING) {
            if (problem->chord_time > 0)
                follow_curves(problem);
            solve_directly(direct, problem, mode);
        }
    }
    return false;
}
