#include "physics/contact/direct_solver.h"

#include <stdlib.h>

#include "physics/body/tolerances.h"

enum { ROWS_PER_CONTACT = 3 };

bool direct_solver_init(DirectSolver *solver, int balls)
{
    *solver = (DirectSolver){.first_row = array_new(balls, sizeof(int))};
    return solver->first_row != NULL;
}

void direct_solver_free(DirectSolver *solver)
{
    free(solver->rows);
    free(solver->changes);
    free(solver->first_row);
    skyline_free(&solver->matrix);
    *solver = (DirectSolver){0};
}

static double *along(Axes *axes, Axis axis)
{
    if (axis == AXIS_NORMAL)
        return &axes->normal;
    return axis == AXIS_SLIDE ? &axes->slide : &axes->roll;
}

static Effect effect_of(const Body *bodies, const Contact *contact, Axes impulse)
{
    const Vec2 push = vec_step(vec_scale(contact->normal, impulse.normal),
                               vec_left(contact->normal), impulse.slide);
    const double turn = impulse.roll - impulse.slide * bodies[contact->touch.ball].radius;
    const double rim = contact->is_hinged ? contact->rim : bodies[contact->touch.other].radius;
    const double back = -impulse.normal * contact->lever - impulse.slide * rim - impulse.roll;
    if (contact->is_hinged)
        return (Effect){{push, {back, 0}}, {turn, 0}};
    return (Effect){{push, vec_scale(push, -1)}, {turn, back}};
}

static Row *add_row(DirectSolver *solver, const Body *bodies, Contact *contact, Axis axis,
                    double least, double most)
{
    Row *row = &solver->rows[solver->count++];
    row->contact = contact;
    row->axis = axis;
    row->impulse = (Axes){axis == AXIS_NORMAL, axis == AXIS_SLIDE, axis == AXIS_ROLL};
    row->along = row->with = effect_of(bodies, contact, row->impulse);
    row->least = least;
    row->most = most;
    return row;
}

static void add_free_rows(DirectSolver *solver, const Body *bodies, Contact *contact,
                          RowChoice choice)
{
    const double grip = contact->friction * contact->load;
    const double limit = contact->rolling * contact->load;
    const bool grips = fabs(contact->total.slide) < grip * (1 - CONVERGED_IMPULSE);
    const bool holds = fabs(contact->total.roll) < limit * (1 - CONVERGED_IMPULSE);
    if ((choice <= ROWS_ALL && contact->total.normal > 0) || contact_is_rod(contact)) {
        Row *row = add_row(solver, bodies, contact, AXIS_NORMAL, contact->least, INFINITY);
        if (choice == ROWS_COULOMB && ((!grips && grip > 0) || (!holds && limit > 0))) {
            row->impulse.slide = grips ? 0 : contact->total.slide / contact->load;
            row->impulse.roll = holds ? 0 : contact->total.roll / contact->load;
            row->with = effect_of(bodies, contact, row->impulse);
            solver->slips = true;
        }
    }
    if (grips && choice != ROWS_RODS)
        add_row(solver, bodies, contact, AXIS_SLIDE, -grip, grip);
    if (holds && choice != ROWS_RODS)
        add_row(solver, bodies, contact, AXIS_ROLL, -limit, limit);
}

/* How much the speed along row a changes for a unit of row b. */
static inline double response(const Body *bodies, const Row *a, const Row *b)
{
    const int ends_a[] = {a->contact->touch.ball, a->contact->touch.other};
    const int ends_b[] = {b->contact->touch.ball, b->contact->touch.other};
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        const int k = ends_a[i] != ends_b[0];
        if (ends_a[i] != ends_b[k])
            continue;
        const Body *body = &bodies[ends_a[i]];
        sum += vec_dot(a->along.pushes[i], b->with.pushes[k]) * body->inverse_mass +
               a->along.turns[i] * b->with.turns[k] * body->inverse_moment;
    }
    return sum;
}

static int first_column(const DirectSolver *solver, int row)
{
    const Touch *touch = &solver->rows[row].contact->touch;
    const int first = solver->first_row[touch->ball];
    return touch->other == NO_BALL ? first : int_min(first, solver->first_row[touch->other]);
}

static bool is_affordable(DirectSolver *solver)
{
    for (int i = solver->count - 1; i >= 0; i--) {
        const Touch *touch = &solver->rows[i].contact->touch;
        solver->first_row[touch->ball] = i;
        if (touch->other != NO_BALL)
            solver->first_row[touch->other] = i;
    }
    double work = 0;
    for (int i = 0; i < solver->count; i++)
        work += square(i - first_column(solver, i)) / 2;
    return work <= FACTORIZATION_WORK;
}

static bool fill_matrix(DirectSolver *solver, const Body *bodies)
{
    skyline_clear(&solver->matrix);
    for (int i = 0; i < solver->count; i++) {
        const int first = first_column(solver, i);
        double *entries = skyline_add_row(&solver->matrix, first);
        double *column = entries && solver->slips ? skyline_add_column(&solver->matrix) : entries;
        if (!column) {
            solver->out_of_memory = true;
            return false;
        }
        solver->matrix.rows[i].is_optional = contact_is_rod(solver->rows[i].contact);
        for (int j = first; j <= i; j++)
            entries[j - first] = response(bodies, &solver->rows[i], &solver->rows[j]);
        for (int j = first; solver->slips && j < i; j++)
            column[j - first] = response(bodies, &solver->rows[j], &solver->rows[i]);
    }
    return true;
}

bool direct_solver_factor(DirectSolver *solver, const Body *bodies, Contact *contacts, int count,
                          RowChoice choice)
{
    solver->is_factored = false;
    if (!ARRAY_RESERVE(solver->rows, solver->row_capacity, ROWS_PER_CONTACT * count) ||
        !ARRAY_RESERVE(solver->changes, solver->change_capacity, ROWS_PER_CONTACT * count)) {
        solver->out_of_memory = true;
        return false;
    }
    solver->factorizations++;
    solver->count = 0;
    solver->slips = false;
    for (int i = 0; i < count; i++)
        add_free_rows(solver, bodies, &contacts[i], choice);
    if (solver->count == 0 || !is_affordable(solver) || !fill_matrix(solver, bodies))
        return false;
    solver->is_factored = skyline_factor(&solver->matrix) > LEAST_PIVOT || !solver->slips;
    return solver->is_factored;
}

/* The share of its change that the row can take before it reaches a bound. */
static double headroom(const Row *row, double change)
{
    const double total = *along(&row->contact->total, row->axis);
    if (total + change > row->most)
        return (row->most - total) / change;
    return total + change < row->least ? (row->least - total) / change : 1;
}

static void set_total(const Row *row, Body *bodies, double total)
{
    Contact *contact = row->contact;
    const Axes change = axes_scale(row->impulse, total - *along(&contact->total, row->axis));
    contact_apply_in(contact, bodies, change);
    *along(&contact->total, row->axis) = total;
    if (row->axis != AXIS_NORMAL || (row->impulse.slide == 0 && row->impulse.roll == 0))
        return;
    contact->load = total;
    contact->total.slide += change.slide;
    contact->total.roll += change.roll;
}

bool direct_solver_step(DirectSolver *solver, Body *bodies)
{
    for (int i = 0; i < solver->count; i++) {
        const Row *row = &solver->rows[i];
        Axes speeds = contact_speeds_in(row->contact, bodies);
        solver->changes[i] = *along(&row->contact->target, row->axis) - *along(&speeds, row->axis);
    }
    skyline_solve(&solver->matrix, solver->changes);
    double share = 1;
    for (int i = 0; i < solver->count; i++)
        share = lesser(share, headroom(&solver->rows[i], solver->changes[i]));
    for (int i = 0; i < solver->count; i++) {
        const Row *row = &solver->rows[i];
        const double change = solver->changes[i];
        const double total = *along(&row->contact->total, row->axis);
        const bool blocks = share < 1 && headroom(row, change) == share;
        const double wanted = total + (blocks ? change : share * change);
        set_total(row, bodies, clamp(wanted, row->least, row->most));
    }
    return share == 1;
}
