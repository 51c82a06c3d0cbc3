#include "physics/island/pile.h"

#include "physics/island/narrow_phase.h"
#include "physics/island/pile_contacts.h"
#include "physics/island/pile_correction.h"
#include "physics/island/pile_effort.h"
#include "physics/island/pile_joints.h"
#include "physics/island/position_correction.h"
#include "physics/island/sleep.h"
#include "physics/island/stall.h"

static const IntegratorId METHOD = INTEGRATOR_VELOCITY_VERLET;

static PileProblem problem_of(const IslandSolver *solver, const Island *island)
{
    PileRow *rows = island->row_count > 0 ? solver->rows.items + island->first_row : NULL;
    return (PileProblem){rows, island->row_count, island->members, island->member_count,
                         solver->scratch};
}

/* The members from `first` on that are integrated together. Unless they pull on each other these
 * are few, so that they stay in the processor's cache from one loop over them to the next. */
static BallGroup burst_of(const StepContext *context, const Island *island, int first)
{
    enum { BURST = 32 };
    BallGroup group = island_group(context, island, METHOD);
    group.feels_only_gravity = !forces_vary(&context->forces);
    group.members += first;
    group.count = int_min(group.count - first, group.feels_only_gravity ? BURST : group.count);
    return group;
}

static Squash fill_rows(const StepContext *context, const IslandSolver *solver,
                        const Island *island)
{
    const PileProblem problem = problem_of(solver, island);
    const float relaxation = island->contact_count > 0 ? 1 : pile_solver_relaxation(island->effort);
    return pile_contacts_fill(context, &problem, solver->pile_balls, island->duration,
                              island->duration / 2, relaxation);
}

/* Easing a squashed pile out moves its loads to other contacts. Unless the solver follows them, the
 * pile sinks by more than it was lifted. `overlap` is the mean, in radii. A pile with joints has
 * no use for this, since pile_joints.c chooses its sweeps. */
static void stiffen(const StepContext *context, const IslandSolver *solver, Island *island,
                    double overlap)
{
    const double more = lesser((overlap - SQUASHED_OVERLAP) / OVERLAP_PER_SWEEP, SQUASHED_SWEEPS);
    const float relaxation = pile_solver_relaxation(island->effort);
    island->effort.sweeps += (int)more / island->effort.rounds;
    if (pile_solver_relaxation(island->effort) > relaxation)
        fill_rows(context, solver, island);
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
    island->first_row = solver->rows.count;
    context->out_of_memory |= !pile_rows_add(&solver->rows, island->touches, count);
    island->row_count = solver->rows.count - island->first_row;
    const Squash squash = fill_rows(context, solver, island);
    island->is_squashed = squash.worst > SQUASHED_OVERLAP;
    if (squash.mean > SQUASHED_OVERLAP && island->contact_count == 0)
        stiffen(context, solver, island, squash.mean);
}

static void solve(StepContext *context, IslandSolver *solver, const Island *island)
{
    const PileProblem problem = problem_of(solver, island);
    if (island->contact_count > 0)
        pile_solve_with_joints(context, solver, island, &problem);
    else if (island->row_count > 0)
        pile_solver_solve(&problem, context->bodies, island->effort);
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
    if (joint->is_hinged && stall_by_depth(context, joint))
        context_stall(context, touch->other);
}

/* Gives each body the velocity that it would have if nothing touched it. */
static void move_freely(StepContext *context, IslandSolver *solver, Island *island)
{
    Depth depth = depth_of_nothing(context);
    for (int first = 0; first < island->member_count;) {
        const BallGroup group = burst_of(context, island, first);
        const int *end = group.members + group.count;
        for (const int *ball = group.members; ball < end; ball++)
            context_recall(context, *ball, island->duration);
        context->ledger.evaluations += integrator_move(&group, island->duration);
        for (const int *ball = group.members; ball < end; ball++) {
            context->bodies[*ball].velocity = context->flights[*ball].mean;
            solver->pile_balls[*ball] = pile_ball_of(context, *ball, &context->bodies[*ball]);
            depth_include(&depth, context->flights[*ball].path.start,
                          context->flights[*ball].radius);
        }
        first += group.count;
    }
    island->effort = pile_effort_for(context, &depth, island->member_count);
}

static void first_half(StepContext *context, IslandSolver *solver, Island *island)
{
    for (Contact *joint = island->contacts; joint < island->contacts + island->contact_count;
         joint++)
        start_joint(context, joint, island->duration);
    move_freely(context, solver, island);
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

static void set_lines(StepContext *context, Island *island)
{
    double work = 0;
    double fastest = 0;
    double smallest = INFINITY;
    for (const int *ball = island->members; ball < island->members + island->member_count; ball++) {
        const Body *body = &context->bodies[*ball];
        Flight *flight = &context->flights[*ball];
        work += contact_work(context, *ball, flight->mean);
        flight->path.velocity = body->velocity;
        flight->path.bend = (Vec2){0, 0};
        flight->spin = body->spin;
        context_check_speed(context, body->velocity);
        fastest = greater(fastest, vec_square(body->velocity));
        smallest = lesser(smallest, flight->radius);
    }
    island->work += work;
    island->fastest = sqrt(fastest);
    island->smallest = smallest;
}

void pile_plan(StepContext *context, IslandSolver *solver, Island *island)
{
    island->duration = greater(context->length - island->since, INSTANT);
    first_half(context, solver, island);
    if (must_stall(context, island)) {
        stall_all(context, island->members, island->member_count);
        first_half(context, solver, island);
    }
    set_lines(context, island);
}

void pile_cut(const StepContext *context, int ball)
{
    Flight *flight = &context->flights[ball];
    flight->angle += flight->spin * (context->now - flight->since);
    flight->end.position = flight_position_at(flight, context->now);
    flight->end.velocity = flight->path.velocity;
    flight_next_leg(flight, context->now);
}

/* The fixtures have the last word on where the balls end, and the forces there then act. */
static void kick_freely(StepContext *context, const Island *island)
{
    for (int first = 0; first < island->member_count;) {
        const BallGroup group = burst_of(context, island, first);
        correct_from_fixtures(context, group.members, group.count);
        context->ledger.evaluations += integrator_kick(&group, island->duration);
        for (const int *ball = group.members; ball < group.members + group.count; ball++) {
            context->bodies[*ball].velocity = context->flights[*ball].end.velocity;
            context->bodies[*ball].spin = context->flights[*ball].spin;
        }
        first += group.count;
    }
}

static void move_joints_to_end(StepContext *context, const Island *island)
{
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
    const PileProblem problem = problem_of(solver, island);
    const double calm_correction = sleep_calm_correction(island->is_squashed);
    pile_correct(context, solver, island, &problem);
    kick_freely(context, island);
    move_joints_to_end(context, island);
    solve(context, solver, island);
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        Flight *flight = &context->flights[ball];
        island->work += contact_work(context, ball, flight->end.velocity);
        flight->end.velocity = context->bodies[ball].velocity;
        flight->spin = context->bodies[ball].spin;
        context->ledger.lost += integrator_drag_loss(METHOD, &context->balls[ball], flight, h);
        context_check_speed(context, flight->end.velocity);
        const Vec2 eased =
            vec_sub(flight->end.position, flight_position_at(flight, context->length));
        island->is_easing |= vec_square(eased) > square(calm_correction * flight->radius);
        island->stir += squared_speed(&context->balls[ball], flight->end.velocity, flight->spin);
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
    pile_contacts_remember(&problem, context->length / 2, balls, caches);
}
