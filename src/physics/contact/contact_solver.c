#include "physics/contact/contact_solver.h"

#include <stdlib.h>

#include "physics/body/tolerances.h"

/* m/s; a change of speed that is only rounding. */
static double negligible_speed(const ContactProblem *problem)
{
    double fastest = 1;
    for (int i = 0; i < problem->count; i++) {
        const Touch *touch = &problem->contacts[i].touch;
        for (int end = 0; end < 2; end++) {
            const Body *body = &problem->bodies[end ? touch->other : touch->ball];
            fastest = greater(fastest, fabs(body->velocity.x) + fabs(body->velocity.y) +
                                           fabs(body->spin) * body->radius);
        }
    }
    return CONVERGED_SPEED * fastest;
}

static void follow_curves(const ContactProblem *problem)
{
    for (int i = 0; i < problem->count; i++) {
        Contact *contact = &problem->contacts[i];
        if (contact->curvature != 0 || contact->is_hinged)
            contact->target.normal =
                contact_chord_speed(contact, problem->bodies, problem->chord_time);
    }
}

/* Returns whether it changed nothing that matters. */
static bool sweep(const ContactProblem *problem, SolveMode mode, double negligible)
{
    bool settled = true;
    for (int i = 0; i < problem->count; i++) {
        Contact *contact = &problem->contacts[i];
        const Axes change = contact_relax_in(contact, problem->bodies, mode);
        const double size = fabs(change.normal) + fabs(change.slide) +
                            fabs(change.roll) / problem->bodies[contact->touch.ball].radius;
        settled &= size <= CONVERGED_IMPULSE * (fabs(contact->total.normal) + contact->load) +
                               negligible * contact->mass.normal;
    }
    return settled;
}

int contacts_pressures(const Contact *contacts, int count)
{
    int pressures = 0;
    for (int i = 0; i < count; i++)
        pressures += contacts[i].touch.partner.kind == PARTNER_BALL && contacts[i].total.normal > 0;
    return pressures;
}

static void solve_free_rows(DirectSolver *direct, const ContactProblem *problem, SolveMode mode)
{
    static const RowChoice CHOICES[] = {[SOLVE_COULOMB] = ROWS_COULOMB,
                                        [SOLVE_FIXED_LOAD] = ROWS_ALL,
                                        [SOLVE_FRICTION] = ROWS_FRICTION};
    RowChoice choice = CHOICES[mode];
    for (int bounds = 0; bounds < BLOCKING_BOUNDS; bounds++) {
        if (direct_solver_factor(direct, problem->bodies, problem->contacts, problem->count,
                                 choice)) {
            if (direct_solver_step(direct, problem->bodies))
                return;
        } else if (direct->slips) {
            choice = ROWS_ALL;
        } else {
            return;
        }
    }
}

bool contacts_solve(DirectSolver *direct, const ContactProblem *problem)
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
            contacts_pressures(problem->contacts, problem->count) > EXACT_CONTACTS)
            return false;
        if (problem->count > 1 || problem->contacts->is_hinged)
            solve_free_rows(direct, problem, mode);
    }
    return false;
}

bool contacts_improve(DirectSolver *direct, const ContactProblem *problem, bool is_new)
{
    if (is_new)
        direct_solver_factor(direct, problem->bodies, problem->contacts, problem->count, ROWS_RODS);
    const bool settled = sweep(problem, problem->mode, SETTLED_JOINT_SPEED);
    if (direct->is_factored)
        direct_solver_step(direct, problem->bodies);
    return settled;
}

static int compare_ints(int a, int b)
{
    return (a > b) - (a < b);
}

/* A total order, since qsort may leave ties either way. */
static int compare_contacts(const void *first, const void *second)
{
    const Touch *a = &((const Contact *)first)->touch;
    const Touch *b = &((const Contact *)second)->touch;
    int order = compare_ints(int_max(a->ball, a->other), int_max(b->ball, b->other));
    if (order == 0)
        order = compare_ints((int)b->partner.kind, (int)a->partner.kind);
    if (order == 0)
        order = compare_ints(a->partner.index, b->partner.index);
    return order != 0 ? order : compare_ints(a->ball, b->ball);
}

void contacts_sort(Contact *contacts, int count)
{
    int sorted = 1;
    while (sorted < count && compare_contacts(&contacts[sorted - 1], &contacts[sorted]) <= 0)
        sorted++;
    if (sorted < count)
        qsort(contacts, (size_t)count, sizeof *contacts, compare_contacts);
}
