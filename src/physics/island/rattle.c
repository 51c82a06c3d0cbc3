#include "physics/island/rattle.h"

#include <stdlib.h>

#include "physics/island/motor.h"
#include "physics/island/pace.h"

/* One trial of one leg. */
typedef struct {
    StepContext *context;
    Rattle *rattle;
    Island *island;
    Integration step;
    Problem copy; /* of the rows, without friction; see rattle_copy_rows */
} Leg;

void rattle_free(Rattle *rattle)
{
    direct_solver_free(&rattle->direct);
    free(rattle->copies);
    free(rattle->planned);
    *rattle = (Rattle){0};
}

/* ---- Solves on the side ---- */

Problem rattle_copy_rows(StepContext *context, Rattle *rattle, const Island *island)
{
    Problem problem = {.movers = context->movers, .mode = SOLVE_FIXED_LOAD};
    if (!ARRAY_RESERVE(rattle->copies, rattle->copy_capacity, island->row_count)) {
        context->out_of_memory = true;
        return problem;
    }
    for (int i = 0; i < island->member_count; i++)
        context_mover(context, island->members[i], VEC3_ZERO);
    problem.rows = rattle->copies;
    problem.count = island->row_count;
    for (int i = 0; i < problem.count; i++) {
        Row *copy = &problem.rows[i];
        *copy = island->rows[i];
        copy->total = copy->target = (Axes){0, 0, 0};
        copy->load = copy->friction = copy->rolling = 0;
        copy->least = row_is_two_way(copy) ? -INFINITY : 0;
        row_weigh(copy, context->movers);
    }
    return problem;
}

/* For the methods that know only the forces at the start. Finds the impulses that would keep the
 * bodies on their rods and loaded contacts if they coasted, and leaves each in its row's
 * `centripetal`. Under Euler, whose move is x + v h, the bodies then go that way. */
static void coast(const Leg *leg)
{
    const BodyGroup *group = &leg->step.group;
    Row *rows = leg->island->rows;
    Problem problem = rattle_copy_rows(leg->context, leg->rattle, leg->island);
    problem.chord_time = leg->step.h;
    for (int i = 0; i < problem.count; i++) {
        if (rows[i].total.normal > 0)
            problem.rows[i].least = -INFINITY;
        if (rows[i].kind == ROW_MOTOR)
            problem.rows[i].target.normal =
                row_speeds_at(&rows[i], VEC3_ZERO, group->bodies[rows[i].touch.b].mean).normal;
    }
    for (int i = 0; i < group->count; i++)
        problem.movers[group->members[i]].velocity = group_body(group, i)->velocity;
    if (!exact_solve(&leg->rattle->direct, &problem))
        return;
    for (int i = 0; i < problem.count; i++)
        rows[i].centripetal = problem.rows[i].total.normal;
    for (int i = 0; leg->context->in.integrator == INTEGRATOR_EULER && i < group->count; i++)
        body_move_by(group_body(group, i), problem.movers[group->members[i]].velocity, leg->step.h);
}

/* m/s²; a link that turns at ω needs the centripetal acceleration ω² r. Runge-Kutta's stages stray
 * from its length; taking ω from that length, and r as it is, keeps the error of fifth order small.
 */
static double centripetal_acceleration(const StepContext *context, const Row *row)
{
    if (row->kind == ROW_PULLEY)
        return -row->curvature *
                   square(vec_cross(row->normal, vec3_xy(context->movers[row->touch.a].velocity))) -
               row->far_curvature *
                   square(vec_cross(row->back, vec3_xy(context->movers[row->touch.b].velocity)));
    const double length = context->in.forces.links[partner_index(row->touch.partner)].length;
    return square(row_speed_across(row, context->movers) / length) * (length - row->gap);
}

/* For Runge-Kutta: the problem of velocities again, with accelerations in their place. */
static void add_tension(void *own)
{
    const Leg *leg = own;
    const BodyGroup *group = &leg->step.group;
    Mover *movers = leg->context->movers;
    for (int i = 0; i < group->count; i++)
        movers[group->members[i]].velocity = group_body(group, i)->end_velocity;
    for (Row *row = leg->copy.rows; row < leg->copy.rows + leg->copy.count; row++) {
        row_place(leg->context, row, AT_END);
        row->total.normal = 0;
        row->target.normal = centripetal_acceleration(leg->context, row);
    }
    for (int i = 0; i < group->count; i++)
        movers[group->members[i]].velocity = group_body(group, i)->pull;
    exact_solve(&leg->rattle->direct, &leg->copy);
    for (int i = 0; i < group->count; i++)
        group_body(group, i)->pull = movers[group->members[i]].velocity;
}

/* ---- The two halves ---- */

/* Euler's first half applies no force, so it would find no loads; Taylor's finds them, and has the
 * same velocities. Friction is not smooth enough for Runge-Kutta's stages. */
static IntegratorId method_of(const StepContext *context, const Island *island)
{
    const IntegratorId integrator = context->in.integrator;
    if (integrator == INTEGRATOR_EULER && island->row_count > 0)
        return INTEGRATOR_TAYLOR;
    for (int i = 0; integrator == INTEGRATOR_RK4 && i < island->row_count; i++) {
        if (partner_kind(island->rows[i].touch.partner) != PARTNER_LINK)
            return INTEGRATOR_VELOCITY_VERLET;
    }
    return integrator;
}

static Leg leg_of(StepContext *context, Rattle *rattle, Island *island, double h)
{
    return (Leg){
        context, rattle, island,
        .step = {method_of(context, island), island_group(context, island), island->since, .h = h}};
}

static bool solve(const Leg *leg, double chord_time)
{
    Island *island = leg->island;
    DirectSolver *direct = &leg->rattle->direct;
    const Problem problem = {leg->context->movers, island->rows, island->row_count, SOLVE_COULOMB,
                             chord_time};
    const unsigned before = direct->blocks;
    const bool solved = exact_solve(direct, &problem);
    island->is_costly |= direct->blocks - before > COSTLY_BLOCKS &&
                         rows_pressures(problem.rows, problem.count) > FEW_CONTACTS;
    return solved;
}

/* Friction can lock any force into a wedge, and warm starting would keep it there. So an island
 * with a huge one finds all its forces afresh. */
static bool may_be_locked(const Leg *leg)
{
    double most = 0;
    for (const Row *row = leg->island->rows; row < leg->island->rows + leg->island->row_count;
         row++)
        most = greater(most, row_is_rough(row) ? row->force.normal : 0);
    return most > 0 && most > greatest_load(leg->context, &leg->step.group);
}

/* Friction aims to end the slip at the end of the leg, with a steady force; so by the mean velocity
 * only `share` of the slip has gone. On a flat surface the two halves are then alike, and exact.
 * But a row that is parting or closing may have to stop doing so, and then some slip could be out
 * of reach; in a rough wedge, the impulses that sought it would have no bound. Runge-Kutta has had
 * the tension already. Each link is credited with its share of that, so that a rope may take it
 * back. */
static void aim_at_start(const Leg *leg)
{
    const double share = INTEGRATORS[leg->step.method].bend_share;
    const double h = leg->step.h;
    Row *rows = leg->island->rows;
    const double guessed_time = may_be_locked(leg) ? 0 : share * h;
    bool is_steady = true;
    for (int i = 0; i < leg->island->row_count; i++)
        is_steady &= rows[i].kind == ROW_MOTOR || fabs(rows[i].start.normal) <= STEADY_SPEED;
    for (int i = 0; i < leg->island->row_count; i++) {
        Row *row = &rows[i];
        row_weigh(row, leg->context->movers);
        row->target = axes_scale(row->start, is_steady ? 1 - share : 0);
        row->target.normal = row->centripetal = 0;
        if (row->kind == ROW_MOTOR)
            motor_aim(leg->context, row, h, AT_START, share * h);
        if (row->belt != 0)
            row->most_grip = motors_belt_force(leg->context, &leg->step.group) * share * h;
        if (i < leg->copy.count) {
            row->total = axes_scale(leg->copy.rows[i].total, h / 2);
            continue;
        }
        row->total = axes_scale(row->force, guessed_time);
        row->total.slide = row->friction > 0 ? row->total.slide : 0;
        row->total.roll = row->rolling > 0 ? row->total.roll : 0;
        row_give(row, leg->context->movers, row->total);
    }
}

/* The rows must be at the start. Returns whether it is solved. */
static bool first_half(Leg *leg)
{
    StepContext *context = leg->context;
    const Island *island = leg->island;
    const BodyGroup *group = &leg->step.group;
    for (int i = 0; i < group->count; i++)
        context_recall(context, group->members[i], leg->step.h);
    if (leg->step.method == INTEGRATOR_RK4 && island->row_count > 0) {
        leg->copy = rattle_copy_rows(context, leg->rattle, island);
        leg->step.add_tension = add_tension;
        leg->step.linkage = leg;
    }
    integrator_move(&leg->step);
    if (island->row_count == 0)
        return true;
    for (int i = 0; i < group->count; i++)
        context_mover(context, group->members[i], group_body(group, i)->mean);
    aim_at_start(leg);
    const bool solved = solve(leg, leg->step.h);
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        const Vec3 mean = context->movers[group->members[i]].velocity;
        if (leg->step.method == INTEGRATOR_RK4) /* its correction only moves the body */
            body->kick = vec3_add(body->kick, vec3_sub(body->mean, mean));
        body->mean = mean;
        body_move_by(body, mean, leg->step.h);
    }
    return solved;
}

/* The first guess is that the force stays as it was in the first half. */
static void aim_at_end(const Leg *leg, Row *row)
{
    const StepContext *context = leg->context;
    const IntegratorId method = leg->step.method;
    const double share = INTEGRATORS[method].bend_share;
    const double starting_gap = row->gap;
    Axes guess = axes_scale(row->total, method == INTEGRATOR_RK4 ? 0 : 1 / share - 1);
    if (method == INTEGRATOR_TAYLOR) {
        /* It knows only the forces at the start. Were the centripetal force among those, anything
         * that turns would speed itself up without bound. */
        guess.normal -= row->centripetal;
        row_give(row, context->movers, guess);
        guess = (Axes){row->centripetal, 0, 0};
    }
    row_place(context, row, AT_END);
    const bool touches =
        row->total.normal != 0 || row_is_two_way(row) ||
        row->gap <= starting_gap + body_touch_gap(&context->bodies[touch_owner(&row->touch)]);
    row->target = (Axes){touches ? 0 : -INFINITY, 0, 0};
    if (row->kind == ROW_MOTOR)
        motor_aim(context, row, leg->step.h, AT_END, leg->step.h);
    row_weigh(row, context->movers);
    row_give(row, context->movers, guess);
    row->total = axes_scale(row->total, 1 / share);
    row->most_grip /= share;
}

/* J; of friction, belts and motors. */
static Work work_of_rows(const Leg *leg)
{
    Work work = {0, -motors_lent_energy(leg->context, &leg->step.group)};
    for (const Row *row = leg->island->rows; row < leg->island->rows + leg->island->row_count;
         row++) {
        if (!row_is_rough(row) && row->kind != ROW_MOTOR)
            continue;
        const Axes end = row_speeds(row, leg->context->movers);
        work.lost += row_friction_loss(row, end);
        work.added += row->total.slide * row->belt;
        if (row->kind == ROW_MOTOR)
            work.added += row->total.normal * (row->start.normal + end.normal) / 2;
    }
    work.lost = positive_part(work.lost);
    return work;
}

/* Returns whether it is solved. */
static bool second_half(Leg *leg)
{
    StepContext *context = leg->context;
    Island *island = leg->island;
    const BodyGroup *group = &leg->step.group;
    if (leg->step.method == INTEGRATOR_TAYLOR && island->row_count > 0)
        coast(leg);
    integrator_kick(&leg->step);
    context->ledger.evaluations += leg->step.evaluations;
    bool solved = true;
    island->work = (Work){0, 0};
    if (island->row_count > 0) {
        for (int i = 0; i < group->count; i++) {
            const Body *body = group_body(group, i);
            mover_slow(context_mover(context, group->members[i], body->end_velocity),
                       integrator_sluggishness(&leg->step, body), body_is_plank(body));
        }
        for (int i = 0; i < island->row_count; i++)
            aim_at_end(leg, &island->rows[i]);
        solved = solve(leg, 0);
        for (int i = 0; i < group->count; i++)
            group_body(group, i)->end_velocity = context->movers[group->members[i]].velocity;
        island->work = work_of_rows(leg);
    }
    const Work work = integrator_work(&leg->step);
    island->work = (Work){island->work.lost + work.lost, island->work.added + work.added};
    return solved;
}

/* ---- Planning ---- */

static double strain_of_rows(const Leg *leg)
{
    const double h = leg->step.h;
    const double pushing_time = INTEGRATORS[leg->step.method].bend_share * h;
    double strain = 0;
    for (const Row *row = leg->island->rows; row < leg->island->rows + leg->island->row_count;
         row++)
        strain = greater(
            strain, strain_of_row(row, leg->context->movers, row->total.normal / pushing_time, h));
    return strain;
}

/* Drift is the rows' fault only if the forces are integrated well. That of a first-order method, or
 * of a spring that is too stiff for a plain step, is there to be seen. */
static double strain_of_errors(const Leg *leg)
{
    const StepInput *in = &leg->context->in;
    const BodyGroup *group = &leg->step.group;
    if (forces_attract(&in->forces))
        return in->adapts ? strain_of_orbits(group) : 0;
    if (leg->island->row_count == 0)
        return in->adapts ? strain_of_springs(group, LEG_ERROR) : 0;
    if (INTEGRATORS[in->integrator].order == 1 ||
        (!in->adapts && forces_quickness(group) * leg->step.h > LEG_PHASE))
        return 0;
    double drift = forces_stored(group) + leg->island->work.lost - leg->island->work.added;
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        drift += body_kinetic(body, body->end_velocity) - body_kinetic(body, body->velocity);
    }
    return strain_of_drift(drift,
                           (in->adapts ? LEG_ERROR : PLAIN_LEG_ERROR) * energy_in_play(group));
}

/* With no rows and a plain step nothing can fault a leg, so its second half waits until it is known
 * where it ends. That spares a crowd of stars one sum of their pulls at every impact. */
static bool is_foregone(const StepContext *context, const Island *island)
{
    return island->row_count == 0 && !context->in.adapts &&
           INTEGRATORS[context->in.integrator].is_verlet;
}

/* Takes a leg on trial, and returns its strain; or a negative one if the solver fails. */
static double try_leg(StepContext *context, Rattle *rattle, Island *island)
{
    Leg leg = leg_of(context, rattle, island, island->until - island->since);
    if (!first_half(&leg))
        return -1;
    const double strain = strain_of_rows(&leg);
    if (strain > 1 || is_foregone(context, island))
        return strain;
    return second_half(&leg) ? greater(strain, strain_of_errors(&leg)) : -1;
}

static void stand(const StepContext *context, Island *island)
{
    island->work = (Work){0, 0};
    island->strain = 0;
    for (int i = 0; i < island->member_count; i++)
        body_stand(&context->bodies[island->members[i]]);
}

/* Notes the speeds that the leg starts with. Returns whether a rod is jerked, as by a ball that is
 * launched along it: that is an impact there and then. */
static bool start_rows(const StepContext *context, const Island *island)
{
    bool is_jerked = false;
    for (Row *row = island->rows; row < island->rows + island->row_count; row++) {
        if (row->kind == ROW_MOTOR) /* it may have turned round */
            row_place(context, row, AT_START);
        row->start = row_starting_speeds(context, row);
        is_jerked |= row->kind == ROW_ROD && fabs(row->start.normal) > LASTING_SPEED;
    }
    return is_jerked;
}

/* After a trial, which leaves them at its end. */
static void rewind_rows(const StepContext *context, const Island *island)
{
    for (int i = 0; i < island->row_count; i++)
        row_place(context, &island->rows[i], AT_START);
}

/* A rope costs an event whenever it snaps taut. */
static bool has_many_ropes(const StepContext *context, const Island *island)
{
    int ropes = 0;
    for (int i = 0; i < island->member_count; i++)
        ropes += context_count_ropes(context, island->members[i]);
    return ropes > EXACT_CONTACTS;
}

/* After a trial. Whether a link holds far more than the forces and the motion can account for, as
 * one of a straight chain does. It must give way, which it can only in a pile; see Strength. */
static bool is_drawn_straight(const StepContext *context, const Island *island)
{
    const BodyGroup group = island_group(context, island);
    const Strength strength = strength_of_links(context, &group);
    const double most = STRAIGHT_OVERLOAD * strength.force + strength.energy / STRAIGHT_LENGTH;
    for (const Row *row = island->rows; row < island->rows + island->row_count; row++) {
        if ((row->kind == ROW_ROD || row->kind == ROW_ROPE) &&
            row->total.normal > most * (island->until - island->since))
            return true;
    }
    return false;
}

bool rattle_plan(StepContext *context, Rattle *rattle, Island *island)
{
    const double length = context->in.length;
    const BodyGroup group = island_group(context, island);
    if (has_many_ropes(context, island))
        return false;
    motors_fit(context, &group);
    const double quick = island->quick = strain_of_forces(context, &group, 1);
    if (quick * pace_length(island->pace, length) > 1)
        pace_shorten(&island->pace, quick * pace_length(island->pace, length), MOST_HALVINGS);
    island->is_jerked = start_rows(context, island);
    for (int failures = 0; failures < SOLVER_FAILURES;) {
        island->until =
            island->is_jerked ? island->since : pace_leg_end(island->pace, island->since, length);
        if (island->until - island->since < INSTANT) {
            stand(context, island);
            return true;
        }
        const double strain = try_leg(context, rattle, island);
        const int pressures = rows_pressures(island->rows, island->row_count);
        if (pressures > EXACT_CONTACTS || (strain > 1 && is_drawn_straight(context, island)) ||
            (strain < 0 && pressures > 1 && island->pace.halvings + 1 >= SOLVER_FAILURES))
            return false;
        island->strain = greater(strain, quick * (island->until - island->since));
        if (strain >= 0 && island->strain <= 1)
            return true;
        failures += strain < 0;
        if (!pace_shorten(&island->pace, lesser(strain, 4), MOST_HALVINGS)) {
            context->ledger.rough_steps |= island->row_count == 0;
            return island->row_count == 0;
        }
        rewind_rows(context, island);
    }
    return false;
}

Vec2 rattle_acceleration(const StepContext *context, const Island *island, const Body *body)
{
    if (is_foregone(context, island))
        return vec_scale(vec3_xy(body->bend), 2);
    return vec_scale(vec3_xy(vec3_sub(body->end_velocity, body->velocity)),
                     1 / greater(island->until - island->since, INSTANT));
}

/* Events were timed for the planned paths, so a shorter leg must end near them. It does, unless the
 * solver fails or friction has a second solution. With no rows to keep to, it ends right on them.
 */
static bool retake(StepContext *context, Rattle *rattle, Island *island, double h)
{
    Leg leg = leg_of(context, rattle, island, h);
    const BodyGroup *group = &leg.step.group;
    if (!ARRAY_RESERVE(rattle->planned, rattle->planned_capacity, group->count)) {
        context->out_of_memory = true;
        return false;
    }
    for (int i = 0; i < group->count; i++)
        rattle->planned[i] = group_body(group, i)->bend;
    rewind_rows(context, island);
    bool is_near = first_half(&leg) && second_half(&leg);
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        if (island->row_count == 0 && island->until - island->since - h >= INSTANT)
            body_move_by(body, vec3_step(body->velocity, rattle->planned[i], h), h);
        const Vec3 straying = body_dragged(body, vec3_sub(body->bend, rattle->planned[i]));
        is_near &= island->row_count == 0 || body_squared_speed(body, straying) * square(h * h) <=
                                                 square(MOST_STRAYING * body->radius);
    }
    return is_near;
}

bool rattle_end(StepContext *context, Rattle *rattle, Island *island, double time)
{
    const double h = time - island->since;
    const BodyGroup group = island_group(context, island);
    const double strain = island->strain * h * inverse_or_zero(island->until - island->since);
    if (h < INSTANT)
        stand(context, island);
    else if ((island->until - time >= INSTANT || is_foregone(context, island)) &&
             !retake(context, rattle, island, h))
        return false;
    for (int i = 0; h >= INSTANT && i < island->row_count; i++)
        island->rows[i].force = axes_scale(island->rows[i].total, 1 / h);
    context_book(context, island->work);
    island->pace.was_cut |= time < island->until;
    pace_keep(&island->pace,
              &(KeptLeg){island->since, h, strain, island->quick, island->row_count > 0},
              context->in.length);
    for (int i = 0; i < group.count; i++) {
        Body *body = group_body(&group, i);
        if (island->row_count > 0 && body->memory == KNOWS_STRIDE)
            body->memory = KNOWS_PULL;
        body->state.pace = island->pace;
        context_advance(context, body, time);
    }
    island->since = time;
    return true;
}
