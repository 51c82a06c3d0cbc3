#include "physics/island/projection.h"

#include <stdlib.h>

#include "physics/island/narrow_phase.h"

bool island_solver_init(IslandSolver *solver, int balls)
{
    *solver = (IslandSolver){0};
    Lanes *scratch = array_new(balls + 1, sizeof *scratch);
    solver->scratch = scratch ? scratch - NO_BALL : NULL;
    PileBall *pile_balls = array_new(balls + 1, sizeof *pile_balls);
    solver->pile_balls = pile_balls ? pile_balls - NO_BALL : NULL;
    return scratch && pile_balls && direct_solver_init(&solver->direct, balls);
}

void island_solver_free(IslandSolver *solver)
{
    direct_solver_free(&solver->direct);
    if (solver->scratch)
        free(solver->scratch + NO_BALL);
    if (solver->pile_balls)
        free(solver->pile_balls + NO_BALL);
    free(solver->rows.items);
    free(solver->copies);
    free(solver->planned);
    *solver = (IslandSolver){0};
}

ContactProblem projection_begin(StepContext *context, IslandSolver *solver, const Island *island)
{
    ContactProblem problem = {.bodies = context->bodies, .mode = SOLVE_FIXED_LOAD};
    if (!ARRAY_RESERVE(solver->copies, solver->copy_capacity, island->contact_count)) {
        context->out_of_memory = true;
        return problem;
    }
    for (int i = 0; i < island->member_count; i++)
        context->bodies[island->members[i]] =
            context_body(context, island->members[i], (Vec2){0, 0}, 0);
    problem.contacts = solver->copies;
    problem.count = island->contact_count;
    for (int i = 0; i < problem.count; i++) {
        Contact *copy = &problem.contacts[i];
        *copy = island->contacts[i];
        copy->total = copy->target = (Axes){0, 0, 0};
        copy->load = copy->friction = copy->rolling = 0;
        contact_weigh(copy, &context->bodies[copy->touch.ball],
                      &context->bodies[copy->touch.other]);
    }
    return problem;
}

void projection_coast(StepContext *context, IslandSolver *solver, const Island *island, double h)
{
    ContactProblem problem = projection_begin(context, solver, island);
    problem.chord_time = h;
    for (int i = 0; i < problem.count; i++) {
        if (island->contacts[i].total.normal > 0)
            problem.contacts[i].least = -INFINITY;
    }
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        context->bodies[ball].velocity = context->flights[ball].path.velocity;
    }
    if (!contacts_solve(&solver->direct, &problem))
        return;
    for (int i = 0; i < problem.count; i++)
        island->contacts[i].centripetal = problem.contacts[i].total.normal;
    for (int i = 0; context->integrator == INTEGRATOR_EULER && i < island->member_count; i++) {
        const int ball = island->members[i];
        flight_move_by(&context->flights[ball], context->bodies[ball].velocity, h);
    }
}

/* A link that turns at ω needs the centripetal acceleration ω² r. So this is the problem of
 * velocities again, with accelerations in their place. The stages stray from the link's length;
 * taking ω from that length, and r as it is, keeps the error of fifth order small. */
void projection_add_tension(void *linkage)
{
    const Linkage *own = linkage;
    StepContext *context = own->context;
    const Island *island = own->island;
    for (int i = 0; i < island->member_count; i++)
        context->bodies[island->members[i]].velocity =
            context->flights[island->members[i]].end.velocity;
    for (int i = 0; i < own->problem.count; i++) {
        Contact *contact = &own->problem.contacts[i];
        contact_move_to_end(context, contact);
        contact->total.normal = 0;
        const double length = touch_link(context, &contact->touch)->length;
        const double turning = contact_speed_across_in(contact, context->bodies) / length;
        contact->target.normal = square(turning) * (length - contact->gap);
    }
    for (int i = 0; i < island->member_count; i++)
        context->bodies[island->members[i]].velocity =
            context->flights[island->members[i]].end.pull;
    contacts_solve(&own->solver->direct, &own->problem);
    for (int i = 0; i < island->member_count; i++)
        context->flights[island->members[i]].end.pull =
            context->bodies[island->members[i]].velocity;
}
