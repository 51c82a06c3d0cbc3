#include "physics/solver/direct_solver.h"

#include <stdlib.h>

#include "physics/body/tolerances.h"

enum { AXES = 3 };

bool direct_solver_init(DirectSolver *solver, int bodies)
{
    *solver = (DirectSolver){.first_unknown = array_new(bodies + 1, sizeof(int))};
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

ALWAYS_INLINE Unknown *add_unknown(DirectSolver *solver, const Mover *movers, Row *row, Axis axis,
                                   Vec3 push, Vec3 push_back)
{
    Unknown *unknown = &solver->unknowns[solver->count++];
    unknown->row = row;
    unknown->axis = axis;
    unknown->bodies[0] = row->touch.a;
    unknown->bodies[1] = row->touch.b;
    unknown->along[0] = push;
    unknown->along[1] = push_back;
    unknown->response[0] = mover_ball_response(&movers[row->touch.a], push);
    unknown->response[1] = mover_response(&movers[row->touch.b], push_back);
    unknown->slide = unknown->roll = 0;
    return unknown;
}

static inline void bound(Unknown *unknown, double least, double most)
{
    unknown->least = least;
    unknown->most = most;
}

/* A target that follows a curve changes with the speed across it. Taking that in, as if the normal
 * had turned to where it will end, makes this Newton's method, which also finds its way through a
 * linkage's dead centre. */
static inline void turn_with_link(Unknown *unknown, const Problem *problem)
{
    const Row *row = unknown->row;
    const double sine =
        clamp(row->curvature * problem->chord_time * row_speed_across(row, problem->movers),
              -LEG_TURN, LEG_TURN);
    unknown->along[0].xy += duo_of(vec_left(row->normal)) * (sine / sqrt(1 - square(sine)));
    unknown->along[1].xy = -unknown->along[0].xy;
}

/* Friction that slips is a share of the normal impulse, and goes along with it. */
static void bring_friction(Unknown *unknown, const Mover *movers, double slide, double roll)
{
    const Row *row = unknown->row;
    const Axes impulse = {1, slide, roll};
    unknown->slide = slide;
    unknown->roll = roll;
    unknown->response[0] = mover_ball_response(&movers[row->touch.a], row_push(row, impulse));
    unknown->response[1] = mover_response(&movers[row->touch.b], row_push_back(row, impulse));
}

static inline void add_free_axes(DirectSolver *solver, const Problem *problem, Row *row,
                                 SolveMode mode)
{
    const Mover *movers = problem->movers;
    const double grip = row_grip_limit(row);
    const double limit = row->rolling * row->load;
    const bool grips = fabs(row->total.slide) < grip * (1 - CONVERGED_IMPULSE);
    const bool holds = fabs(row->total.roll) < limit * (1 - CONVERGED_IMPULSE);
    if (row->total.normal > row->least && (mode != SOLVE_FRICTION || row_is_two_way(row))) {
        Unknown *unknown = add_unknown(solver, movers, row, AXIS_NORMAL, vec3_of(row->normal, 0),
                                       vec3_of(row->back, -row->lever));
        const bool follows = !grips && grip > 0 && grip < row->most_grip;
        bound(unknown, row->least, INFINITY);
        if (mode == SOLVE_COULOMB && (follows || (!holds && limit > 0))) {
            bring_friction(unknown, movers, follows ? row->total.slide / row->load : 0,
                           holds ? 0 : row->total.roll / row->load);
            solver->slips = solver->is_skewed = true;
        } else if (problem->chord_time > 0 && (row->kind == ROW_ROD || row->kind == ROW_ROPE)) {
            turn_with_link(unknown, problem);
            solver->is_skewed = true;
        }
    }
    if (grips)
        bound(add_unknown(solver, movers, row, AXIS_SLIDE,
                          vec3_of(vec_left(row->normal), -row->arm),
                          vec3_of(vec_left(row->back), -row->rim)),
              -grip, grip);
    const Vec2 none = {0, 0};
    if (holds)
        bound(add_unknown(solver, movers, row, AXIS_ROLL, vec3_of(none, 1), vec3_of(none, -1)),
              -limit, limit);
}

/* How much the speed along one unknown changes for a unit of another. */
ALWAYS_INLINE double response(const Unknown *of, const Unknown *to)
{
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        const int k = of->bodies[i] != to->bodies[0];
        if (of->bodies[i] == to->bodies[k])
            sum += vec3_dot(of->along[i], to->response[k]);
    }
    return sum;
}

/* Finds the outline of the matrix, and makes room for it if it is affordable. */
static bool outline(DirectSolver *solver)
{
    int *first_unknown = solver->first_unknown;
    Unknown *unknowns = solver->unknowns;
    for (int i = solver->count - 1; i >= 0; i--)
        first_unknown[unknowns[i].bodies[0] + 1] = first_unknown[unknowns[i].bodies[1] + 1] = i;
    first_unknown[0] = solver->count; /* the ground joins nothing */
    double work = 0;
    double entries = 0;
    for (int i = 0, count = solver->count; i < count; i++) {
        unknowns[i].first_column = int_min(first_unknown[unknowns[i].bodies[0] + 1],
                                           first_unknown[unknowns[i].bodies[1] + 1]);
        work += square(i - unknowns[i].first_column);
        entries += i - unknowns[i].first_column + 1;
    }
    if (work / 2 > FACTORIZATION_WORK)
        return false;
    solver->out_of_memory |=
        !skyline_reserve(&solver->matrix, solver->count, (int)entries, solver->is_skewed);
    return !solver->out_of_memory;
}

static void fill_matrix(DirectSolver *solver)
{
    const Unknown *unknowns = solver->unknowns;
    Skyline *matrix = &solver->matrix;
    for (int i = 0; i < solver->count; i++) {
        const Unknown *own = &unknowns[i];
        const int offset = skyline_add_row(matrix, own->first_column, own->least == -INFINITY);
        for (int j = own->first_column; j < i; j++) {
            matrix->entries[offset + j] = response(own, &unknowns[j]);
            if (solver->is_skewed)
                matrix->mirrored[offset + j] = response(&unknowns[j], own);
        }
        matrix->entries[offset + i] =
            vec3_dot(own->along[0], own->response[0]) + vec3_dot(own->along[1], own->response[1]);
    }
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
    if (solver->count == 0 || !outline(solver))
        return false;
    fill_matrix(solver);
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

static inline void set_total(const Unknown *unknown, Mover *movers, double total)
{
    Row *row = unknown->row;
    const double change = total - *along(&row->total, unknown->axis);
    for (int i = 0; i < 2; i++) {
        Mover *mover = &movers[unknown->bodies[i]];
        mover->velocity = vec3_step(mover->velocity, unknown->response[i], change);
    }
    *along(&row->total, unknown->axis) = total;
    if (fabs(unknown->slide) + fabs(unknown->roll) > 0) {
        row->load = total;
        row->total.slide += unknown->slide * change;
        row->total.roll += unknown->roll * change;
    }
}

static inline double shortfall_of(const Unknown *unknown, const Mover *movers)
{
    const Row *row = unknown->row;
    if (unknown->axis == AXIS_NORMAL)
        return row->target.normal - row_speeds(row, movers).normal;
    return unknown->axis == AXIS_SLIDE ? row->target.slide - row_speeds(row, movers).slide
                                       : row->target.roll - row_speeds(row, movers).roll;
}

bool direct_solver_step(DirectSolver *solver, Mover *movers)
{
    const Unknown *unknowns = solver->unknowns;
    for (int i = 0; i < solver->count; i++)
        solver->changes[i] = shortfall_of(&unknowns[i], movers);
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
