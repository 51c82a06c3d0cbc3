#include "physics/island/pile.h"

#include "physics/island/narrow_phase.h"
#include "physics/island/pile_joints.h"
#include "physics/island/position_correction.h"
#include "physics/island/stall.h"

static const IntegratorId METHOD = INTEGRATOR_VELOCITY_VERLET;

static PileProblem problem_of(const IslandSolver *solver, const Island *island)
{
    PileRow *rows = island->row_count > 0 ? solver->piles.rows + island->first_row : NULL;
    return (PileProblem){rows, island->row_count, island->members, island->member_count};
}

static void fill_row(const StepContext *context, PileRow *row, double h)
{
    for (int lane = 0; lane < LANES; lane++) {
        const Touch touch = pile_row_touch(row, lane);
        if (touch.ball == NO_BALL)
            continue;
        const Separation apart = touch_nearest(context, &touch, AT_START);
        pile_row_set_normal(row, lane, apart.normal);
        pile_row_set_gap(row, lane, apart.gap, 1 / h);
        pile_row_set(row, lane, context->bodies, touch_surface(context, &touch),
                     axes_scale(cache_recall(context->caches, context->balls, &touch), h / 2));
    }
}

static int sweeps_for(const StepContext *context, const Island *island)
{
    const Vec2 gravity = context->forces.gravity;
    const double strength = vec_length(gravity);
    const Vec2 down = strength > 0 ? vec_scale(gravity, 1 / strength) : (Vec2){0, -1};
    double lowest = -INFINITY;
    double highest = INFINITY;
    double diameters = 0;
    for (int i = 0; i < island->member_count; i++) {
        const Flight *flight = &context->flights[island->members[i]];
        lowest = greater(lowest, vec_dot(flight->path.start, down));
        highest = lesser(highest, vec_dot(flight->path.start, down));
        diameters += 2 * flight->radius;
    }
    const double layers = (lowest - highest) * island->member_count / diameters;
    return int_max((int)clamp(layers / LAYERS_PER_SWEEP, PILE_SWEEPS, MOST_PILE_SWEEPS),
                   int_min(SHARED_SWEEPS / context->forces.ball_count, MOST_SHARED_SWEEPS));
}

static void make_rows(StepContext *context, IslandSolver *solver, Island *island)
{
    int count = island->touch_count;
    if (island->contact_count > 0) {
        count = 0;
        for (int i = 0; i < island->touch_count; i++) {
            if (!touch_is_jointed(context, &island->touches[i]))
                island->touches[count++] = island->touches[i];
        }
    }
    island->touch_count = count;
    island->first_row = solver->piles.count;
    context->out_of_memory |= !pile_solver_add(&solver->piles, island->touches, count);
    island->row_count = solver->piles.count - island->first_row;
    island->sweeps = sweeps_for(context, island);
    const float relaxation = island->contact_count > 0 ? 1 : pile_solver_relaxation(island->sweeps);
    for (int i = island->first_row; i < solver->piles.count; i++) {
        fill_row(context, &solver->piles.rows[i], island->duration);
        pile_row_weigh(&solver->piles.rows[i], relaxation);
    }
}

static void solve(StepContext *context, IslandSolver *solver, const Island *island)
{
    const PileProblem problem = problem_of(solver, island);
    if (island->contact_count > 0)
        pile_solve_with_joints(context, solver, island, &problem);
    else if (island->row_count > 0)
        pile_solver_solve(&solver->piles, &problem, context->bodies, island->sweeps);
    if (context->forces.link_count > 0)
        pile_steady_ropes(context, &problem, island->duration);
}

/* J; the work of the impulses that took the ball from `free` to its body's motion, while its
 * velocity went there from that of its line. */
static inline double contact_work(const StepContext *context, int ball, Vec2 free)
{
    const Flight *flight = &context->flights[ball];
    const Body *body = &context->bodies[ball];
    if (ball_is_driven(&context->balls[ball])) /* its work is added, and hides no loss */
        return -flight->path.velocity.x * (body->spin - flight->spin);
    const Vec2 midway = vec_mean(flight->path.velocity, body->velocity);
    return context->balls[ball].mass * vec_dot(vec_sub(body->velocity, free), midway) +
           ball_moment(&context->balls[ball]) * (square(body->spin) - square(flight->spin)) / 2;
}

static void aim_joint(Contact *joint, double h)
{
    joint->target.normal = joint->is_hinged ? -positive_part(joint->gap) / h : 0;
}

static void start_joint(StepContext *context, Contact *joint, double h)
{
    const Touch *touch = &joint->touch;
    aim_joint(joint, h);
    joint->total = axes_scale(cache_recall(context->caches, context->balls, touch), h / 2);
    if (joint->is_hinged && context_is_driving(context, touch->other) &&
        joint->gap < -STALL_DEPTH * context->flights[touch->ball].radius &&
        joint->lever * context->flights[touch->other].path.velocity.x > 0)
        context_stall(context, touch->other);
}

static void first_half(StepContext *context, IslandSolver *solver, Island *island)
{
    const double h = island->duration;
    const BallGroup group = island_group(context, island, METHOD);
    for (Contact *joint = island->contacts; joint < island->contacts + island->contact_count;
         joint++)
        start_joint(context, joint, h);
    for (int i = 0; i < island->member_count; i++)
        context_recall(context, island->members[i], h);
    context->ledger.evaluations += integrator_move(&group, h);
    for (int i = 0; i < island->member_count; i++)
        context->bodies[island->members[i]].velocity = context->flights[island->members[i]].mean;
    make_rows(context, solver, island);
    solve(context, solver, island);
}

static bool must_stall(const StepContext *context, const Island *island)
{
    if (!stall_is_possible(context, island->members, island->member_count))
        return false;
    for (const int *ball = island->members; ball < island->members + island->member_count; ball++)
        context->flights[*ball].twist = context->bodies[*ball].spin - context->flights[*ball].spin;
    return stall_by_force(context, island->members, island->member_count, island->duration);
}

void pile_plan(StepContext *context, IslandSolver *solver, Island *island)
{
    island->duration = greater(context->length - island->since, INSTANT);
    first_half(context, solver, island);
    if (must_stall(context, island)) {
        stall_all(context, island->members, island->member_count);
        first_half(context, solver, island);
    }
    for (int i = 0; i < island->member_count; i++) {
        const Body *body = &context->bodies[island->members[i]];
        Flight *flight = &context->flights[island->members[i]];
        island->work += contact_work(context, island->members[i], flight->mean);
        flight->path.velocity = body->velocity;
        flight->path.bend = (Vec2){0, 0};
        flight->spin = body->spin;
        context_check_speed(context, body->velocity);
    }
}

void pile_cut(const StepContext *context, int ball)
{
    Flight *flight = &context->flights[ball];
    flight->angle += flight->spin * (context->now - flight->since);
    flight->end.position = flight_position_at(flight, context->now);
    flight->end.velocity = flight->path.velocity;
    flight_next_leg(flight, context->now);
}

static void arrive(const StepContext *context, int ball)
{
    Flight *flight = &context->flights[ball];
    flight->angle += flight->spin * (context->length - flight->since);
    flight->end.position = flight_position_at(flight, context->length);
    flight->mean = flight->path.velocity;
    if (flight->jammed) {
        flight->stays_in_pile = true;
        flight->jammed = false;
        context->bodies[ball] = context_starting_body(context, ball);
    }
}

/* A ball stays in a pile while another presses on it, or two things hold it, as in a V. */
static void count_supports(const StepContext *context, const PileRow *row)
{
    for (int lane = 0; lane < LANES; lane++) {
        if (row->normal[lane] == 0 || row->partner[lane].kind == PARTNER_LINK)
            continue;
        Flight *flight = &context->flights[row->ball[lane]];
        flight->stays_in_pile |= ++flight->supports > 1;
        if (row->other[lane] != NO_BALL) {
            Flight *other = &context->flights[row->other[lane]];
            other->supports++;
            flight->stays_in_pile = other->stays_in_pile = true;
        }
    }
}

/* Corrects positions, and aims the row at the gaps that are left. Returns how many are ropes. */
static int correct_row(const StepContext *context, PileRow *row, double rate)
{
    int ropes = 0;
    for (int lane = 0; lane < LANES; lane++) {
        const Touch touch = pile_row_touch(row, lane);
        if (touch.partner.kind == PARTNER_BALL) {
            Flight *flights = context->flights;
            pile_row_set_gap(row, lane, correct_pair(&flights[touch.ball], &flights[touch.other]),
                             rate);
        } else if (touch.partner.kind != PARTNER_NONE) {
            const Separation apart = touch_nearest(context, &touch, AT_END);
            pile_row_set_normal(row, lane, apart.normal);
            pile_row_set_gap(row, lane, apart.gap, rate);
            if (touch.partner.kind == PARTNER_LINK) {
                correct_link(context, &touch, apart);
                ropes++;
            }
        }
    }
    return ropes;
}

static void correct_ropes(const StepContext *context, const PileProblem *problem)
{
    for (int i = 0; i < problem->row_count * LANES; i++) {
        const Touch touch = pile_row_touch(&problem->rows[i / LANES], i % LANES);
        if (touch.partner.kind == PARTNER_LINK)
            correct_link(context, &touch, touch_nearest(context, &touch, AT_END));
    }
}

static void correct(StepContext *context, IslandSolver *solver, const Island *island)
{
    const PileProblem problem = problem_of(solver, island);
    int ropes = 0;
    for (int i = 0; i < problem.row_count; i++)
        count_supports(context, &problem.rows[i]);
    for (int i = 0; i < problem.row_count; i++)
        ropes += correct_row(context, &problem.rows[i], 1 / context->length);
    for (int round = 1; ropes > 0 && round < ROPE_CORRECTION_ROUNDS; round++)
        correct_ropes(context, &problem);
    correct_joints(context, solver, island);
    for (int i = 0; i < island->member_count; i++) {
        Flight *flight = &context->flights[island->members[i]];
        if (!flight->is_hinge)
            correct_from_fixtures(context, flight);
        flight->stays_in_pile |= ropes > EXACT_CONTACTS; /* a net is always a pile */
    }
    for (Contact *joint = island->contacts; joint < island->contacts + island->contact_count;
         joint++) {
        Flight *flight = &context->flights[joint->touch.ball];
        flight->stays_in_pile |=
            joint->is_hinged && joint->total.normal > 0 && flight->supports > 0;
        joint->feature = touch_feature(context, &joint->touch, AT_END);
        contact_move_to_end(context, joint);
        contact_weigh(joint, &context->bodies[joint->touch.ball],
                      &context->bodies[joint->touch.other]);
        aim_joint(joint, context->length);
    }
}

/* The first guess is that the second half's impulses are the first's again. */
void pile_finish(StepContext *context, IslandSolver *solver, Island *island)
{
    const double h = island->duration;
    const BallGroup group = island_group(context, island, METHOD);
    for (int i = 0; i < island->member_count; i++)
        arrive(context, island->members[i]);
    correct(context, solver, island);
    context->ledger.evaluations += integrator_kick(&group, h);
    for (int i = 0; i < island->member_count; i++) {
        const Flight *flight = &context->flights[island->members[i]];
        context->bodies[island->members[i]].velocity = flight->end.velocity;
        context->bodies[island->members[i]].spin = flight->spin;
    }
    solve(context, solver, island);
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        Flight *flight = &context->flights[ball];
        island->work += contact_work(context, ball, flight->end.velocity);
        flight->end.velocity = context->bodies[ball].velocity;
        flight->spin = context->bodies[ball].spin;
        context->ledger.lost += integrator_drag_loss(METHOD, &context->balls[ball], flight, h);
        context_check_speed(context, flight->end.velocity);
    }
    /* A pile's contacts know only landings and friction, so the work that they take is their loss.
     * Any that they give is the solver's error, and is left to show as drift. */
    context->ledger.lost += positive_part(-island->work);
    for (Contact *joint = island->contacts; joint < island->contacts + island->contact_count;
         joint++)
        joint->total = axes_scale(joint->total, 2 / context->length);
}

/* An impulse in a short leg stopped a fall, so it too is spread over a whole half step. */
void pile_remember(const StepContext *context, const IslandSolver *solver, const Island *island,
                   Ball *balls, ContactCache *caches)
{
    const PileProblem problem = problem_of(solver, island);
    for (int i = 0; i < problem.row_count; i++) {
        const PileRow *row = &problem.rows[i];
        for (int lane = 0; lane < LANES; lane++) {
            const Touch touch = pile_row_touch(row, lane);
            const Axes impulse = {row->normal[lane], row->slide[lane], row->roll[lane]};
            if (impulse.normal > 0)
                cache_store(caches, balls, &touch, axes_scale(impulse, 2 / context->length));
        }
    }
}
