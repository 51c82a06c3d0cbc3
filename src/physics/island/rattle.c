#include "physics/island/rattle.h"

#include "physics/island/free_flight.h"
#include "physics/island/leg_length.h"
#include "physics/island/narrow_phase.h"

static bool has_only_links(const Island *island)
{
    for (int i = 0; i < island->contact_count; i++) {
        if (island->contacts[i].touch.partner.kind != PARTNER_LINK)
            return false;
    }
    return true;
}

/* Euler's first half applies no force, so it would find no loads; Taylor's finds them, and has the
 * same velocities. Friction is not smooth enough for Runge-Kutta's stages. */
static IntegratorId method_of(const StepContext *context, const Island *island)
{
    if (context->integrator == INTEGRATOR_EULER && island->contact_count > 0)
        return INTEGRATOR_TAYLOR;
    if (context->integrator == INTEGRATOR_RK4 && !has_only_links(island))
        return INTEGRATOR_VELOCITY_VERLET;
    return context->integrator;
}

/* Runge-Kutta has the tension in its accelerations. Each link is credited with its share of that,
 * so that a rope may take it back, and the impulses are only the last small correction. */
static void move_with_tension(StepContext *context, IslandSolver *solver, const Island *island,
                              double h)
{
    Linkage linkage = {context, solver, projection_begin(context, solver, island), island};
    BallGroup group = island_group(context, island, INTEGRATOR_RK4);
    group.add_tension = projection_add_tension;
    group.linkage = &linkage;
    context->ledger.evaluations += integrator_move(&group, h);
    for (int i = 0; i < linkage.problem.count; i++)
        island->contacts[i].total = axes_scale(linkage.problem.contacts[i].total, h / 2);
}

static void load_bodies(const StepContext *context, const Island *island)
{
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        const Flight *flight = &context->flights[ball];
        context->bodies[ball] = context_body(context, ball, flight->mean, flight->spin);
    }
}

static bool any_is_parting(const Island *island)
{
    for (int i = 0; i < island->contact_count; i++) {
        if (island->contacts[i].start.normal > LASTING_SPEED)
            return true;
    }
    return false;
}

/* Friction aims to end the slip at the end of the leg, with a steady force; so by the mean velocity
 * only `share` of the slip has gone. On a flat surface the two halves are then alike, and exact.
 * But a contact that is parting may have to stop doing so, and then some slip could be out of
 * reach. */
static void aim(const StepContext *context, const Island *island, IntegratorId method, double h)
{
    const double share = INTEGRATORS[method].bend_share;
    const bool parts = any_is_parting(island);
    for (int i = 0; i < island->contact_count; i++) {
        Contact *contact = &island->contacts[i];
        contact->target = axes_scale(contact->start, parts ? 0 : 1 - share);
        contact->target.normal = contact->centripetal = 0;
        if (method == INTEGRATOR_RK4)
            continue;
        contact->total =
            axes_scale(cache_recall(context->caches, context->balls, &contact->touch), share * h);
        if (contact->rolling == 0)
            contact->total.roll = 0;
        contact_apply_in(contact, context->bodies, contact->total);
    }
}

static bool solve(StepContext *context, IslandSolver *solver, Island *island, double chord_time)
{
    const ContactProblem problem = {context->bodies, island->contacts, island->contact_count,
                                    SOLVE_COULOMB, chord_time};
    const unsigned before = solver->direct.factorizations;
    const bool solved = contacts_solve(&solver->direct, &problem);
    const int factorizations = (int)(solver->direct.factorizations - before);
    island->is_dear |=
        factorizations * contacts_pressures(problem.contacts, problem.count) > DEAR_SOLVE;
    return solved;
}

/* Returns whether it is solved. */
static bool first_half(StepContext *context, IslandSolver *solver, Island *island, double h)
{
    const IntegratorId method = method_of(context, island);
    const BallGroup group = island_group(context, island, method);
    island->duration = h;
    for (int i = 0; i < island->member_count; i++)
        context_recall(context, island->members[i], h);
    if (method == INTEGRATOR_RK4 && island->contact_count > 0)
        move_with_tension(context, solver, island, h);
    else
        context->ledger.evaluations += integrator_move(&group, h);

    load_bodies(context, island);
    aim(context, island, method, h);
    const bool solved = solve(context, solver, island, h);
    for (int i = 0; i < island->member_count; i++) {
        const Body *body = &context->bodies[island->members[i]];
        Flight *flight = &context->flights[island->members[i]];
        if (method == INTEGRATOR_RK4) /* its correction only moves the ball */
            flight->end.kick = vec_add(flight->end.kick, vec_sub(flight->mean, body->velocity));
        flight->mean = body->velocity;
        flight->twist = body->spin - flight->spin;
        if (island->contact_count > 0)
            flight_move_by(flight, body->velocity, h);
    }
    return solved;
}

static void finish_paths(StepContext *context, IslandSolver *solver, const Island *island)
{
    if (method_of(context, island) == INTEGRATOR_TAYLOR && island->contact_count > 0)
        projection_coast(context, solver, island, island->duration);
}

static void stand(const StepContext *context, Island *island)
{
    island->duration = 0;
    for (int i = 0; i < island->member_count; i++)
        free_flight_stand(&context->flights[island->members[i]]);
}

bool rattle_plan(StepContext *context, IslandSolver *solver, Island *island)
{
    const double left = context->length - island->since;
    if (left < INSTANT) {
        stand(context, island);
        return true;
    }
    const double most = lesser(floor(left / INSTANT), MOST_LEGS);
    double legs = lesser(ceil(leg_parts_expected(context, island, left)), most);
    for (int attempt = 0; attempt < LEG_ATTEMPTS; attempt++) {
        const bool solved = first_half(context, solver, island, left / legs);
        if (contacts_pressures(island->contacts, island->contact_count) > EXACT_CONTACTS)
            break;
        const double parts =
            solved ? leg_parts_needed(context, solver, island, method_of(context, island))
                   : LEG_SHORTENING;
        if (solved && (legs > 1 || parts > 1) && leg_is_near_singular(context, island))
            break;
        if (solved && parts <= 1) {
            island->ends_early = legs > 1;
            finish_paths(context, solver, island);
            return true;
        }
        legs = lesser(ceil(legs * parts), most);
    }
    return false;
}

Vec2 rattle_acceleration(const StepContext *context, const Island *island, int ball)
{
    const Flight *flight = &context->flights[ball];
    const double share = INTEGRATORS[method_of(context, island)].bend_share;
    if (island->duration == 0)
        return (Vec2){0, 0};
    if (share == 0)
        return vec_scale(flight->end.kick, 1 / island->duration);
    return vec_scale(vec_sub(flight->mean, flight->path.velocity), 1 / (share * island->duration));
}

/* The first guess is that the force stays as it was in the first half. */
static void aim_at_end(const StepContext *context, Contact *contact, IntegratorId method)
{
    const double share = INTEGRATORS[method].bend_share;
    const double starting_gap = contact->gap;
    Axes guess = axes_scale(contact->total, method == INTEGRATOR_RK4 ? 0 : 1 / share - 1);
    if (method == INTEGRATOR_TAYLOR) {
        /* It knows only the forces at the start. Were the centripetal force among those, anything
         * that turns would speed itself up without bound. */
        guess.normal -= contact->centripetal;
        contact_apply_in(contact, context->bodies, guess);
        guess = (Axes){contact->centripetal, 0, 0};
    }
    contact_move_to_end(context, contact);
    const bool touches =
        contact->total.normal != 0 || contact_is_rod(contact) ||
        contact->gap <= starting_gap + flight_touch_gap(&context->flights[contact->touch.ball]);
    contact->target = (Axes){touches ? 0 : -INFINITY, 0, 0};
    contact_weigh(contact, &context->bodies[contact->touch.ball],
                  &context->bodies[contact->touch.other]);
    contact_apply_in(contact, context->bodies, guess);
    contact->total = axes_scale(contact->total, 1 / share);
}

static void book(StepContext *context, const Island *island, IntegratorId method)
{
    const double h = island->duration;
    double friction = 0;
    for (int i = 0; i < island->contact_count; i++) {
        Contact *contact = &island->contacts[i];
        friction += contact_friction_loss(contact, contact_speeds_in(contact, context->bodies));
        contact->total = axes_scale(contact->total, 1 / h);
    }
    context->ledger.lost += positive_part(friction);
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        Flight *flight = &context->flights[ball];
        flight->end.velocity = context->bodies[ball].velocity;
        flight->angle += (flight->spin + flight->twist) * h;
        flight->spin = context->bodies[ball].spin;
        if (island->contact_count > 0 || h != context->length)
            particle_forget_stride(&flight->end);
        context->ledger.lost += integrator_drag_loss(method, &context->balls[ball], flight, h);
        context_check_speed(context, flight->end.velocity);
    }
}

void rattle_finish(StepContext *context, IslandSolver *solver, Island *island)
{
    const double h = island->duration;
    if (h == 0)
        return;
    const IntegratorId method = method_of(context, island);
    const BallGroup group = island_group(context, island, method);
    context->ledger.evaluations += integrator_kick(&group, h);
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        const Flight *flight = &context->flights[ball];
        Body *body = &context->bodies[ball];
        *body = context_body(context, ball, flight->end.velocity, flight->spin + flight->twist);
        body->inverse_mass /= integrator_sluggishness(method, &context->balls[ball], flight, h);
    }
    for (int i = 0; i < island->contact_count; i++)
        aim_at_end(context, &island->contacts[i], method);
    solve(context, solver, island, 0);
    book(context, island, method);
}

/* The events were timed for the planned paths, so a shorter leg must end near them. It does, unless
 * the solver fails or friction has a second solution. */
static bool retake(StepContext *context, IslandSolver *solver, Island *island, double h)
{
    for (int i = 0; i < island->member_count; i++)
        solver->planned[i] = context->flights[island->members[i]].path.bend;
    if (!first_half(context, solver, island, h))
        return false;
    finish_paths(context, solver, island);
    for (int i = 0; i < island->member_count; i++) {
        const Flight *flight = &context->flights[island->members[i]];
        if (vec_distance(flight->path.bend, solver->planned[i]) * square(h) >
            MOST_STRAYING * flight->radius)
            return false;
    }
    return true;
}

static void keep_to_plan(const StepContext *context, const IslandSolver *solver,
                         const Island *island)
{
    for (int i = 0; i < island->member_count; i++) {
        Flight *flight = &context->flights[island->members[i]];
        flight->mean = vec_step(flight->path.velocity, solver->planned[i], island->duration);
        flight->twist = 0;
        flight_move_by(flight, flight->mean, island->duration);
    }
    for (int i = 0; i < island->contact_count; i++)
        island->contacts[i].total = (Axes){0, 0, 0};
}

void rattle_cut(StepContext *context, IslandSolver *solver, Island *island)
{
    const double h = context->now - island->since;
    if (h < INSTANT || island->duration == 0)
        stand(context, island);
    else if (!ARRAY_RESERVE(solver->planned, solver->planned_capacity, island->member_count))
        context->out_of_memory = true;
    else if (fabs(h - island->duration) >= INSTANT && !retake(context, solver, island, h))
        keep_to_plan(context, solver, island);
    rattle_finish(context, solver, island);
}
