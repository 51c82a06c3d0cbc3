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

/* `arm` is the angular impulse on the other; for a hinge, that is the x of its push. */
static void add_row(DirectSolver *solver, Row row, double arm)
{
    if (row.contact->is_hinged) {
        row.pushes[1] = (Vec2){arm, 0};
    } else {
        row.pushes[1] = vec_scale(row.pushes[0], -1);
        row.arms[1] = arm;
    }
    solver->rows[solver->count++] = row;
}

static void add_free_rows(DirectSolver *solver, const Body *bodies, Contact *contact,
                          RowChoice choice)
{
    const Vec2 normal = contact->normal;
    if ((choice == ROWS_ALL && contact->total.normal > 0) || contact_is_rod(contact))
        add_row(solver, (Row){contact, AXIS_NORMAL, {normal}, {0}, contact->least, INFINITY},
                -contact->lever);
    if (choice == ROWS_RODS)
        return;
    const double radius = bodies[contact->touch.ball].radius;
    const double grip = contact->friction * contact->load;
    const double limit = contact->rolling * contact->load;
    if (fabs(contact->total.slide) < grip)
        add_row(solver, (Row){contact, AXIS_SLIDE, {vec_left(normal)}, {-radius}, -grip, grip},
                -contact_other(contact, &bodies[contact->touch.other]).radius);
    if (fabs(contact->total.roll) < limit)
        add_row(solver, (Row){contact, AXIS_ROLL, {{0, 0}}, {1}, -limit, limit}, -1);
}

/* How much a unit impulse along one row changes the speed along another. */
static double response(const Body *bodies, const Row *a, const Row *b)
{
    const int ends_a[] = {a->contact->touch.ball, a->contact->touch.other};
    const int ends_b[] = {b->contact->touch.ball, b->contact->touch.other};
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        const int k = ends_a[i] != ends_b[0];
        if (ends_a[i] != ends_b[k])
            continue;
        const Body *body = &bodies[ends_a[i]];
        sum += vec_dot(a->pushes[i], b->pushes[k]) * body->inverse_mass +
               a->arms[i] * b->arms[k] * body->inverse_moment;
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
        if (!entries) {
            solver->out_of_memory = true;
            return false;
        }
        for (int j = first; j <= i; j++)
            entries[j - first] = response(bodies, &solver->rows[i], &solver->rows[j]);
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
    solver->count = 0;
    for (int i = 0; i < count; i++)
        add_free_rows(solver, bodies, &contacts[i], choice);
    if (solver->count == 0 || !is_affordable(solver) || !fill_matrix(solver, bodies))
        return false;
    skyline_factor(&solver->matrix);
    solver->is_factored = true;
    return true;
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
    Axes change = {0, 0, 0};
    *along(&change, row->axis) = total - *along(&row->contact->total, row->axis);
    *along(&row->contact->total, row->axis) = total;
    contact_apply_in(row->contact, bodies, change);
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
