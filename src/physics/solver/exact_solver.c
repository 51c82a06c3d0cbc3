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

/* Whether a sweep would change nothing that matters. This is much quicker than one, in which each
 * row must wait for the last. A load that is fixed may be far over the normal impulse, and excuses
 * no error in that. */
static bool is_solved(const Problem *problem, SolveMode mode, double negligible)
{
    for (Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        const Axes old = row->total;
        if (mode == SOLVE_COULOMB)
            row->load = fabs(old.normal);
        const double rounding = negligible * row->mass.normal;
        const double normal = row_support(row, row_speeds(row, problem->movers).normal, mode);
        if (!(fabs(normal - old.normal) <= CONVERGED_IMPULSE * fabs(old.normal) + rounding))
            return false;
        if (!row_is_rough(row))
            continue;
        const Axes total = row_grip(row, row_speeds(row, problem->movers));
        const double error = fabs(total.slide - old.slide) +
                             (row->rolling > 0 ? fabs(total.roll - old.roll) / row->arm : 0);
        if (!(error <= CONVERGED_IMPULSE * (fabs(old.normal) + row->load) + rounding))
            return false;
    }
    return true;
}

/* Of all the rows, or of all but the rods. Returns whether there were any. */
static bool sweep(const Problem *problem, SolveMode mode, bool only_bounded)
{
    bool relaxed = false;
    for (Row *row = problem->rows; row < problem->rows + problem->count; row++) {
        if (only_bounded && row->least == -INFINITY)
            continue;
        row_relax(row, problem->movers, mode);
        relaxed = true;
    }
    return relaxed;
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
        const DirectOutcome outcome = direct_solver_step(direct, problem, mode);
        if (outcome == DIRECT_LOCKED && mode == SOLVE_COULOMB)
            mode = SOLVE_FIXED_LOAD;
        else if (outcome != DIRECT_BLOCKED)
            return;
    }
}

bool exact_solve(DirectSolver *direct, const Problem *problem)
{
    const double negligible = negligible_speed(problem);
    const bool is_curved = problem->chord_time > 0;
    const bool is_coupled =
        problem->count > 1 || (problem->count == 1 && (problem->rows->kind == ROW_HINGED ||
                                                       problem->rows->kind == ROW_SLIDING));
    SolveMode mode = problem->mode;
    for (int round = 0; round < SOLVER_ROUNDS; round++) {
        if (is_curved)
            follow_curves(problem);
        if (round == COULOMB_ROUNDS && mode == SOLVE_COULOMB)
            mode = SOLVE_FIXED_LOAD;
        if (is_solved(problem, mode, negligible))
            return true;
        const bool relaxed = sweep(problem, mode, is_coupled && round < QUICK_ROUNDS);
        if (!is_coupled)
            continue;
        if (is_curved && relaxed && rows_pressures(problem->rows, problem->count) > EXACT_CONTACTS)
            return false;
        if (round == 0 || (is_curved && round >= QUICK_ROUNDS))
            direct_solver_forget(direct);
        if (is_curved && relaxed)
            follow_curves(problem);
        /* Targets that are still following their curves disagree a little. Redundant rows would
         * turn that into a huge stress. */
        direct->skips_redundant = is_curved && round < QUICK_ROUNDS;
        solve_directly(direct, problem, mode);
    }
    return false;
}
