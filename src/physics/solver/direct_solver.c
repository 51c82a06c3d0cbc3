#include "physics/solver/direct_solver.h"

#include <stdlib.h>

#include "physics/body/tolerances.h"

enum { AXES = 3, NO_UNKNOWN = -1, NO_SIDE = 0 };

/* The bits of a row's state. */
enum {
    PUSHES = 1 << 0, /* these three have an unknown each */
    GRIPS = 1 << 1,
    HOLDS = 1 << 2,
    SLIDES = 1 << 3, /* with these two, the friction is a share of the normal impulse */
    ROLLS = 1 << 4,
    SLIDES_BACK = 1 << 5,
    ROLLS_BACK = 1 << 6,
};

bool direct_solver_init(DirectSolver *solver, int bodies)
{
    *solver = (DirectSolver){.last_side = array_new(bodies + 1, sizeof(int))};
    return solver->last_side != NULL;
}

void direct_solver_free(DirectSolver *solver)
{
    free(solver->rows);
    free(solver->sides);
    free(solver->last_side);
    free(solver->changes);
    skyline_free(&solver->matrix);
    *solver = (DirectSolver){0};
}

/* ---- The matrix ---- */

static inline int state_of(const Row *row, SolveMode mode)
{
    const bool pushes =
        row->total.normal > row->least && (mode != SOLVE_FRICTION || row_is_two_way(row));
    if (!row_is_rough(row))
        return pushes * PUSHES;
    const double grip = row_grip_limit(row);
    const double hold = row->rolling * row->load;
    const bool grips = fabs(row->total.slide) < grip * (1 - CONVERGED_IMPULSE);
    const bool holds = fabs(row->total.roll) < hold * (1 - CONVERGED_IMPULSE);
    const bool slides = mode == SOLVE_COULOMB && !grips && grip > 0 && grip < row->most_grip;
    const bool rolls = mode == SOLVE_COULOMB && !holds && hold > 0;
    return pushes * PUSHES + grips * GRIPS + holds * HOLDS +
           slides * (SLIDES + (row->total.slide < 0) * SLIDES_BACK) +
           rolls * (ROLLS + (row->total.roll < 0) * ROLLS_BACK);
}

static int side_of(int unknown)
{
    return 2 * unknown + 2;
}

/* Leaves only so many of the rows factored. */
static void keep_rows(DirectSolver *solver, int count)
{
    if (count == solver->count)
        return;
    solver->whole = solver->rows[count].before;
    const Side *kept = solver->sides + side_of(solver->whole.unknowns);
    for (const Side *side = solver->sides + side_of(solver->matrix.count); side-- > kept;)
        solver->last_side[side->body + 1] = side->earlier;
    solver->matrix.count = solver->whole.unknowns;
    solver->count = count;
}

void direct_solver_forget(DirectSolver *solver)
{
    keep_rows(solver, 0);
}

/* The ground joins nothing, so its sides are in no list. */
ALWAYS_INLINE void link_side(DirectSolver *solver, int index, int body, Vec3 along, Vec3 response)
{
    Side *side = &solver->sides[index];
    const int earlier = solver->last_side[body + 1];
    side->x = (Duo){along.xy[0], response.xy[0]};
    side->y = (Duo){along.xy[1], response.xy[1]};
    side->angle = (Duo){along.angle, response.angle};
    side->body = body;
    side->earlier = earlier;
    side->first_unknown = int_min(solver->sides[earlier].first_unknown, index / 2 - 1);
    solver->last_side[body + 1] = body < 0 ? NO_SIDE : index;
}

/* Adds to a row of the matrix what passes through one body. Returns that for the diagonal. */
ALWAYS_INLINE double couple(const Side *sides, const Side *own, Duo *entries)
{
    const Duo x = own->x;
    const Duo y = own->y;
    const Duo angle = own->angle;
    for (int at = own->earlier; at != NO_SIDE; at = sides[at].earlier) {
        const Side *other = &sides[at];
        entries[at / 2 - 1] +=
            x * duo_swap(other->x) + y * duo_swap(other->y) + angle * duo_swap(other->angle);
    }
    return x[0] * x[1] + y[0] * y[1] + angle[0] * angle[1];
}

/* For the two bodies of a row. */
typedef struct {
    Vec3 a, b;
} Push;

/* An unknown that seeks its target `along` one way, and gives `push`. Returns its index. */
ALWAYS_INLINE int add_unknown(DirectSolver *solver, Minor *whole, const Mover *movers,
                              const Row *row, Push along, Push push)
{
    const int index = solver->matrix.count;
    const Touch touch = row->touch;
    link_side(solver, side_of(index), touch.a, along.a,
              mover_ball_response(&movers[touch.a], push.a));
    link_side(solver, side_of(index) + 1, touch.b, along.b,
              mover_response(&movers[touch.b], push.b));
    const Side *own = &solver->sides[side_of(index)];
    const int first = int_min(own[0].first_unknown, own[1].first_unknown);
    Duo *entries = skyline_add_row(&solver->matrix, first);
    if (!entries) {
        solver->last_side[touch.b + 1] = own[1].earlier;
        solver->last_side[touch.a + 1] = own[0].earlier;
        solver->out_of_memory = true;
        return NO_UNKNOWN;
    }
    const double diagonal =
        couple(solver->sides, &own[0], entries) + couple(solver->sides, &own[1], entries);
    const bool is_unbounded = row->least == -INFINITY;
    const double pivot =
        skyline_factor_row(&solver->matrix, diagonal, is_unbounded || solver->skips_redundant);
    whole->unknowns++;
    whole->work += square(index - first) / 2;
    if (pivot < LEAST_PIVOT * fabs(diagonal) && !is_unbounded) {
        whole->is_doubtful = true;
        whole->is_unstable ^= pivot < 0;
    }
    return index;
}

/* A target that follows a curve changes with the speed across it. Taking that in, as if the normal
 * had turned to where it will end, makes this Newton's method, which also finds its way through a
 * linkage's dead centre. */
static inline Push turned_normal(const Row *row, const Problem *problem)
{
    const double sine =
        clamp(row->curvature * problem->chord_time * row_speed_across(row, problem->movers),
              -LEG_TURN, LEG_TURN);
    const double tangent = sine * (1 + square(sine) / 2); /* near enough for a slope */
    const Duo normal = duo_of(row->normal) + duo_of(vec_left(row->normal)) * tangent;
    return (Push){{.xy = normal}, {.xy = -normal}};
}

/* The normal comes last. With the friction that it brings, its pivot may be negative. */
ALWAYS_INLINE void add_row(DirectSolver *solver, Minor *whole, const Problem *problem, int state)
{
    const Row *row = &problem->rows[solver->count];
    ActiveRow *active = &solver->rows[solver->count++];
    *active = (ActiveRow){state, NO_UNKNOWN, NO_UNKNOWN, NO_UNKNOWN, *whole};
    if (state & GRIPS) {
        const Push rub = {vec3_of(vec_left(row->normal), -row->arm),
                          vec3_of(vec_left(row->back), -row->rim)};
        active->slide = add_unknown(solver, whole, problem->movers, row, rub, rub);
    }
    if (state & HOLDS) {
        const Push twist = {{.angle = 1}, {.angle = -1}};
        active->roll = add_unknown(solver, whole, problem->movers, row, twist, twist);
    }
    if (!(state & PUSHES))
        return;
    Push along = {vec3_of(row->normal, 0), vec3_of(row->back, -row->lever)};
    Push push = along;
    if (state != PUSHES) {
        const Axes impulse = {1, copysign(row->friction, row->total.slide) * !!(state & SLIDES),
                              copysign(row->rolling, row->total.roll) * !!(state & ROLLS)};
        push = (Push){row_push(row, impulse), row_push_back(row, impulse)};
    }
    if (problem->chord_time > 0 && row->curvature != 0 &&
        (row->kind == ROW_CONTACT || row->kind == ROW_ROD || row->kind == ROW_ROPE))
        along = turned_normal(row, problem);
    active->normal = add_unknown(solver, whole, problem->movers, row, along, push);
}

/* False if there are no unknowns, or too many. */
static bool factor(DirectSolver *solver, const Problem *problem, SolveMode mode)
{
    const int count = problem->count;
    if (!ARRAY_RESERVE(solver->rows, solver->capacity, count) ||
        !ARRAY_RESERVE(solver->sides, solver->side_capacity, side_of(AXES * count)) ||
        !ARRAY_RESERVE(solver->changes, solver->change_capacity, AXES * count + 1)) {
        solver->out_of_memory = true;
        return false;
    }
    solver->sides[NO_SIDE].first_unknown = AXES * count;
    int same = 0;
    while (same < solver->count && solver->rows[same].state == state_of(&problem->rows[same], mode))
        same++;
    keep_rows(solver, same);
    Minor whole = solver->whole;
    while (solver->count < count && whole.work <= FACTORIZATION_WORK)
        add_row(solver, &whole, problem, state_of(&problem->rows[solver->count], mode));
    solver->whole = whole;
    return solver->count == count && solver->whole.unknowns > 0 && !solver->out_of_memory;
}

/* ---- The step ---- */

/* The share of the step, if it is less, that uses up so much room at such a rate. */
static inline double limit_share(double share, double room, double rate)
{
    return rate * share > room ? room / rate : share;
}

/* The same for friction that must stay within a limit either way, as that grows with the load. */
static inline double limit_friction(double share, double total, double change, double limit,
                                    double growth)
{
    return limit_share(limit_share(share, limit - total, change - growth), limit + total,
                       -change - growth);
}

/* How much of the changes, up to `share`, the impulses can take before one reaches a bound. */
static double free_share(const DirectSolver *solver, const Problem *problem, SolveMode mode,
                         double share)
{
    const double *changes = solver->changes + 1;
    for (int i = 0; i < problem->count; i++) {
        const Row *row = &problem->rows[i];
        const ActiveRow *active = &solver->rows[i];
        const double loading = mode == SOLVE_COULOMB ? changes[active->normal] : 0;
        share = limit_share(share, row->total.normal - row->least, -changes[active->normal]);
        if (active->state & GRIPS) {
            const double grip = row_grip_limit(row);
            share = limit_friction(share, row->total.slide, changes[active->slide], grip,
                                   grip < row->most_grip ? row->friction * loading : 0);
        }
        if (active->state & HOLDS)
            share = limit_friction(share, row->total.roll, changes[active->roll],
                                   row->rolling * row->load, row->rolling * loading);
    }
    return share;
}

/* Whether that share of the changes would more than double the loads that friction goes by. */
static bool locks(const DirectSolver *solver, const Problem *problem, double share)
{
    double excess = 0;
    for (int i = 0; i < problem->count; i++) {
        if (row_is_rough(&problem->rows[i]))
            excess += share * solver->changes[solver->rows[i].normal + 1] - problem->rows[i].load;
    }
    return excess > 0;
}

static void take_share(const DirectSolver *solver, const Problem *problem, SolveMode mode,
                       double share)
{
    const double *changes = solver->changes + 1;
    for (int i = 0; i < problem->count; i++) {
        Row *row = &problem->rows[i];
        const ActiveRow *active = &solver->rows[i];
        if (active->state == 0)
            continue;
        const Axes old = row->total;
        row->total.normal = greater(old.normal + share * changes[active->normal], row->least);
        if (mode == SOLVE_COULOMB)
            row->load = fabs(row->total.normal);
        if (active->state == PUSHES) {
            row_press(row, problem->movers, row->total.normal - old.normal);
            continue;
        }
        const double grip = row_grip_limit(row);
        const double hold = row->rolling * row->load;
        row->total.slide = active->state & GRIPS
                               ? clamp(old.slide + share * changes[active->slide], -grip, grip)
                               : copysign(grip, old.slide);
        row->total.roll = active->state & HOLDS
                              ? clamp(old.roll + share * changes[active->roll], -hold, hold)
                              : copysign(hold, old.roll);
        row_apply(row, problem->movers,
                  (Axes){row->total.normal - old.normal, row->total.slide - old.slide,
                         row->total.roll - old.roll});
    }
}

/* An unstable solution is one that the forces would run away from. So does the step, as far as the
 * first bound, where the equations are others. */
DirectOutcome direct_solver_step(DirectSolver *solver, const Problem *problem, SolveMode mode)
{
    if (!factor(solver, problem, mode))
        return DIRECT_DONE;
    const Minor whole = solver->whole;
    const double sign = whole.is_unstable ? -1 : 1;
    double *changes = solver->changes + 1;
    for (int i = 0; i < problem->count; i++) {
        const Row *row = &problem->rows[i];
        const ActiveRow *active = &solver->rows[i];
        changes[active->normal] =
            sign * (row->target.normal - row_speeds(row, problem->movers).normal);
        if (active->state > PUSHES) {
            const Axes speeds = row_speeds(row, problem->movers);
            changes[active->slide] = sign * (row->target.slide - speeds.slide);
            changes[active->roll] = sign * (row->target.roll - speeds.roll);
        }
    }
    changes[NO_UNKNOWN] = 0;
    skyline_solve(&solver->matrix, changes);
    const double most = whole.is_unstable ? INFINITY : 1;
    const double share = free_share(solver, problem, mode, most);
    if (share == INFINITY ||
        (whole.is_doubtful && mode == SOLVE_COULOMB && locks(solver, problem, share)))
        return DIRECT_LOCKED;
    take_share(solver, problem, mode, lesser(share * (1 + BOUND_OVERSHOOT), most));
    solver->blocks += share < most;
    return share < most ? DIRECT_BLOCKED : DIRECT_DONE;
}
