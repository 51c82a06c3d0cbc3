#include "physics/solver/direct_solver.h"

#include <stdlib.h>

#include "physics/body/tolerances.h"

enum { AXES = 3 };

bool direct_solver_init(DirectSolver *solver, int bodies)
{
    *solver = (DirectSolver){.first_unknown = array_new(bodies, sizeof(int))};
    return solver->first_unknown != NULL;
}

void direct_solver_free(DirectSolver *solver)
{
    free(solver->unknowns);
    free(solver->changes);
    free(solver->first_unknown);
    skyline_free(&solver->matrix);
    *solver = (DirectSolver){0};
}

static double *along(Axes *axes, Axis axis)
{
    if (axis == AXIS_NORMAL)
        return &axes->normal;
    return axis == AXIS_SLIDE ? &axes->slide : &axes->roll;
}

/* `slip` is the friction that a unit of it brings along. A target that follows a curve changes with
 * the speed across it. Taking that in, as if the normal had turned to where it will end, makes this
 * Newton's method, which also finds its way through a linkage's dead centre. */
static void add_unknown(DirectSolver *solver, const Problem *problem, Row *row, Axis axis,
                        double most, Axes slip)
{
    const Mover *movers = problem->movers;
    const Axes unit = {axis == AXIS_NORMAL, axis == AXIS_SLIDE, axis == AXIS_ROLL};
    const Axes impulse = axes_step(unit, slip, 1);
    Unknown *unknown = &solver->unknowns[solver->count++];
    *unknown = (Unknown){
        row,
        axis,
        impulse,
        {row_push(row, unit), row_push_back(row, unit)},
        {mover_response(&movers[row->touch.a], row_push(row, impulse)),
         mover_response(&movers[row->touch.b], row_push_back(row, impulse))},
        axis == AXIS_NORMAL ? row->least : -most,
        most,
    };
    if (problem->chord_time == 0 || (row->kind != ROW_ROD && row->kind != ROW_ROPE))
        return;
    const double sine = clamp(row->curvature * problem->chord_time * row_speed_across(row, movers),
                              -LEG_TURN, LEG_TURN);
    const Vec3 turned =
        vec3_of(vec_step(row->normal, vec_left(row->normal), sine / sqrt(1 - square(sine))), 0);
    unknown->along[0] = turned;
    unknown->along[1] = vec3_scale(turned, -1);
    solver->is_skewed = true;
}

static void add_free_axes(DirectSolver *solver, const Problem *problem, Row *row, SolveMode mode)
{
    const Axes none = {0, 0, 0};
    const double grip = row_grip_limit(row);
    const double limit = row->rolling * row->load;
    const bool grips = fabs(row->total.slide) < grip * (1 - CONVERGED_IMPULSE);
    const bool holds = fabs(row->total.roll) < limit * (1 - CONVERGED_IMPULSE);
    if (row->total.normal > row->least && (mode != SOLVE_FRICTION || row_is_two_way(row))) {
        const bool follows = !grips && grip > 0 && grip < row->most_grip;
        Axes slip = none;
        if (mode == SOLVE_COULOMB && (follows || (!holds && limit > 0))) {
            slip.slide = follows ? row->total.slide / row->load : 0;
            slip.roll = holds ? 0 : row->total.roll / row->load;
            solver->slips = solver->is_skewed = true;
        }
        add_unknown(solver, problem, row, AXIS_NORMAL, INFINITY, slip);
    }
    if (grips)
        add_unknown(solver, problem, row, AXIS_SLIDE, grip, none);
    if (holds)
        add_unknown(solver, problem, row, AXIS_ROLL, limit, none);
}

/* How much the speed along one unknown changes for a unit of another. */
static inline double response(const Unknown *of, const Unknown *to)
{
    const int own[] = {of->row->touch.a, of->row->touch.b};
    const int its[] = {to->row->touch.a, to->row->touch.b};
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        const int k = own[i] != its[0];
        if (own[i] == its[k])
            sum += vec3_dot(of->along[i], to->response[k]);
    }
    return sum;
}

static int first_column(const DirectSolver *solver, int unknown)
{
    const Touch *touch = &solver->unknowns[unknown].row->touch;
    const int first = solver->first_unknown[touch_owner(touch)];
    return touch->b < 0 ? first : int_min(first, solver->first_unknown[touch->b]);
}

static bool is_affordable(DirectSolver *solver)
{
    for (int i = solver->count - 1; i >= 0; i--) {
        const Touch *touch = &solver->unknowns[i].row->touch;
        solver->first_unknown[touch_owner(touch)] = i;
        if (touch->b >= 0)
            solver->first_unknown[touch->b] = i;
    }
    double work = 0;
    for (int i = 0; i < solver->count; i++)
        work += square(i - first_column(solver, i)) / 2;
    return work <= FACTORIZATION_WORK;
}

static bool fill_matrix(DirectSolver *solver)
{
    const Unknown *unknowns = solver->unknowns;
    skyline_clear(&solver->matrix);
    for (int i = 0; i < solver->count; i++) {
        const int first = first_column(solver, i);
        double *entries = skyline_add_row(&solver->matrix, first);
        double *column =
            entries && solver->is_skewed ? skyline_add_column(&solver->matrix) : entries;
        if (!column) {
            solver->out_of_memory = true;
            return false;
        }
        solver->matrix.rows[i].is_optional = isinf(unknowns[i].least);
        for (int j = first; j <= i; j++)
            entries[j - first] = response(&unknowns[i], &unknowns[j]);
        for (int j = first; solver->is_skewed && j < i; j++)
            column[j - first] = response(&unknowns[j], &unknowns[i]);
    }
    return true;
}

bool direct_solver_factor(DirectSolver *solver, const Problem *problem, SolveMode mode)
{
    const int count = problem->count;
    solver->slips = solver->is_skewed = false;
    if (!ARRAY_RESERVE(solver->unknowns, solver->capacity, AXES * count) ||
        !ARRAY_RESERVE(solver->changes, solver->change_capacity, AXES * count)) {
        solver->out_of_memory = true;
        return false;
    }
    solver->factorizations++;
    solver->count = 0;
    for (int i = 0; i < count; i++)
        add_free_axes(solver, problem, &problem->rows[i], mode);
    if (solver->count == 0 || !is_affordable(solver) || !fill_matrix(solver))
        return false;
    return skyline_factor(&solver->matrix) > LEAST_PIVOT || !solver->slips;
}

/* The share of its change that the unknown can take before it reaches a bound. */
static double headroom(const Unknown *unknown, double change)
{
    const double total = *along(&unknown->row->total, unknown->axis);
    if (total + change > unknown->most)
        return (unknown->most - total) / change;
    return total + change < unknown->least ? (unknown->least - total) / change : 1;
}

static void set_total(const Unknown *unknown, Mover *movers, double total)
{
    Row *row = unknown->row;
    const Axes change = axes_scale(unknown->impulse, total - *along(&row->total, unknown->axis));
    row_apply(row, movers, change);
    *along(&row->total, unknown->axis) = total;
    if (unknown->axis != AXIS_NORMAL || (unknown->impulse.slide == 0 && unknown->impulse.roll == 0))
        return;
    row->load = total;
    row->total.slide += change.slide;
    row->total.roll += change.roll;
}

bool direct_solver_step(DirectSolver *solver, Mover *movers)
{
    const Unknown *unknowns = solver->unknowns;
    for (int i = 0; i < solver->count; i++) {
        Axes shortfall =
            axes_step(unknowns[i].row->target, row_speeds(unknowns[i].row, movers), -1);
        solver->changes[i] = *along(&shortfall, unknowns[i].axis);
    }
    skyline_solve(&solver->matrix, solver->changes);
    double share = 1;
    for (int i = 0; i < solver->count; i++)
        share = lesser(share, headroom(&unknowns[i], solver->changes[i]));
    for (int i = 0; i < solver->count; i++) {
        const Unknown *unknown = &unknowns[i];
        const double change = solver->changes[i];
        const double total = *along(&unknown->row->total, unknown->axis);
        const bool blocks = share < 1 && headroom(unknown, change) == share;
        const double wanted = total + (blocks ? change : share * change);
        set_total(unknown, movers, clamp(wanted, unknown->least, unknown->most));
    }
    return share == 1;
}
