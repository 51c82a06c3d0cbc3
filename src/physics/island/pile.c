#include "physics/island/pile.h"

#include <assert.h>
#include <stdlib.h>

#include "physics/collision/time_of_impact.h"
#include "physics/island/motor.h"
#include "physics/island/pace.h"

bool pile_init(Pile *pile, int bodies)
{
    *pile = (Pile){
        .members = array_new(bodies, sizeof(int)),
        .covered = array_new(bodies, sizeof(PackedBox)),
        .iteration.before = array_new(bodies, sizeof(Lanes)),
    };
    return pile->members && pile->covered && pile->iteration.before &&
           near_touches_init(&pile->near, bodies) && pile_rows_init(&pile->rows, bodies);
}

void pile_free(Pile *pile)
{
    free(pile->members);
    free(pile->covered);
    free(pile->iteration.before);
    near_touches_free(&pile->near);
    pile_rows_free(&pile->rows);
    *pile = (Pile){0};
}

static void add_member(Pile *pile, int body)
{
    pile->covered[pile->count] = PACKED_EMPTY;
    pile->members[pile->count++] = body;
}

void pile_begin(Pile *pile, const StepContext *context, const int *bodies, int count)
{
    const BodyGroup all = context_group(context, bodies, count);
    pile->listed = bodies;
    pile->listed_count = count;
    pile->count = pile->next_birth = 0;
    for (int i = 0; i < count; i++) {
        if (!context->bodies[bodies[i]].is_unborn)
            add_member(pile, bodies[i]);
    }
    near_touches_forget(&pile->near);
    pile->phase = PILE_START;
    pile->rows.is_jammed = false;
    pile->until = pile->step.since = pile->taken = 0;
    pile->pace = pace_of_group(&all, MOST_PILE_HALVINGS);
    pile->first_reaction = context->in.store->count;
}

/* ---- What the solves share ---- */

static inline void set_velocity(const Pile *pile, int member, Vec3 velocity)
{
    pile->rows.blocks.velocities[pile->members[member]] = lanes_of_vec3(velocity);
}

/* What a solve has added to the velocity that it was given. Only that is in single precision. */
static inline Vec3 gain_of(const Pile *pile, int member, Vec3 given)
{
    return vec3_of_lanes(pile->rows.blocks.velocities[pile->members[member]] -
                         lanes_of_vec3(given));
}

/* Rows may miss their targets by a small part of the give in so many seconds. */
static void begin_solve(Pile *pile, PilePhase phase, double duration, double length)
{
    pile->phase = phase;
    pile->iteration = (Iteration){
        &pile->rows.blocks,
        pile->members,
        pile->count,
        pile->iteration.before,
        .tolerance = phase == PILE_EASING
                         ? INFINITY
                         : CONVERGED_GAP * pile->kinetic * square(duration / length),
        .fair_tolerance =
            phase == PILE_EASING ? INFINITY : CONVERGED_GAP * (pile->kinetic + pile->settling),
        .most_miss = CONVERGED_GIVE * CONTACT_GIVE * pile->smallest / duration,
    };
}

/* Where no row holds a pile to anything else, what its solver's rounding has added to its momentum
 * is taken out again. Returns that as a velocity of the whole. `of_first_half` tells which it was
 * given. */
static Vec3 rounding_of(const Pile *pile, bool of_first_half)
{
    Vec2 momentum = {0, 0};
    double mass = 0;
    for (int i = 0; pile->rows.is_adrift && i < pile->count; i++) {
        const Body *body = group_body(&pile->step.group, i);
        if (body_is_plank(body))
            return (Vec3){0, 0, 0};
        const double weight =
            body->ball->mass * (of_first_half ? 1 : integrator_sluggishness(&pile->step, body));
        momentum = vec_step(
            momentum, vec3_xy(gain_of(pile, i, of_first_half ? body->mean : body->end_velocity)),
            weight);
        mass += weight;
    }
    return vec3_of(vec_scale(momentum, inverse_or_zero(mass)), 0);
}

/* Returns whether the leg is to be taken again. */
static bool goes_back(Pile *pile, StepContext *context, double strain)
{
    pile->strain = greater(pile->strain, strain);
    if (strain <= 1)
        return false;
    if (!pace_shorten(&pile->pace, lesser(strain, 4), MOST_PILE_HALVINGS)) {
        context->ledger.rough_steps |= strain > ROUGH_STRAIN;
        return false;
    }
    pile->phase = PILE_START;
    return true;
}

/* ---- 1. The rows ---- */

static void start_leg(Pile *pile, StepContext *context)
{
    const double since = pile->step.since;
    const double length = context->in.length;
    const BodyGroup group = context_group(context, pile->members, pile->count);
    const double quick = strain_of_forces(context, &group, 1); /* for each second of a leg */
    if (quick * pace_length(pile->pace, length) > 1)
        pace_shorten(&pile->pace, quick * pace_length(pile->pace, length), MOST_PILE_HALVINGS);
    pile->until = pace_leg_end(pile->pace, since, length);
    const double h = pile->until - since;
    pile->step = (Integration){INTEGRATOR_VELOCITY_VERLET, group, since, .h = h};
    pile->strain = quick * h;
    pile->work = (RowWork){0, 0, 0};
    pile->kinetic = pile->settling = 0;
    pile->smallest = INFINITY;
    motors_fit(context, &group);
    for (int i = 0; i < pile->count; i++) {
        const Body *body = group_body(&group, i);
        const Mover mover = context_mover_of(context, pile->members[i], body->velocity);
        context_recall(context, pile->members[i], h);
        set_velocity(pile, i, body->velocity);
        pile->rows.blocks.masses[pile->members[i]] = lanes_of_masses(&mover);
        pile->kinetic += body_kinetic(body, body->velocity);
        pile->settling +=
            body_mass(body) * vec_length(context->in.forces.gravity) * UNSEEN_BOUNCE * body->radius;
        pile->smallest = lesser(pile->smallest, body->radius);
    }
    integrator_move(&pile->step);
    near_touches_update(&pile->near, context, &group, h);
    pile->rows.strength = strength_of_links(context, &group);
    if (context->in.stage->has_belts)
        pile->rows.belt_grip = motors_belt_force(context, &group) * h;
    motors_brace(context, &pile->near.touches, h);
    pile_rows_make(&pile->rows, context, &pile->near.touches, h);
    for (int i = 0; i < pile->count; i++)
        set_velocity(pile, i, group_body(&group, i)->mean);
    pile_rows_warm_start(&pile->rows, context, h);
    begin_solve(pile, PILE_FIRST_HALF, h, context->in.length);
}

/* ---- 2. The move ---- */

/* m; at least how far the touch's two things have moved against each other. */
static double travel_of(const StepContext *context, const Touch *touch, double h)
{
    const Body *other = touch->b == NO_BODY ? NULL : &context->bodies[touch->b];
    const Vec3 mean = other ? other->mean : (Vec3){0, 0, 0};
    const double turning = other && body_is_plank(other) ? fabs(mean.angle) * other->radius : 0;
    return (vec_length(vec3_xy(vec3_sub(context->bodies[touch->a].mean, mean))) + turning) * h;
}

/* A row stands for a straight wall, which is true only of a short way. A touch may use up what is
 * left of its give, whether or not it was a row. */
static double strain_of_touch(const StepContext *context, const Touch *touch, double h)
{
    const PartnerKind kind = partner_kind(touch->partner);
    if (kind == PARTNER_MOTOR)
        return 0;
    const double give = touch_give(context, touch);
    const double gaps[] = {touch_gap(context, touch, AT_START), touch_gap(context, touch, AT_END)};
    const bool is_rod = kind == PARTNER_LINK &&
                        context->in.forces.links[partner_index(touch->partner)].kind == LINK_ROD;
    const double before = is_rod ? fabs(gaps[0]) : positive_part(-gaps[0]);
    const double after = is_rod ? fabs(gaps[1]) : positive_part(-gaps[1]);
    const double sinking = (after - before) / greater(give - before, LAST_GIVE * give);
    if (kind == PARTNER_STOP)
        return sinking;
    const double travel = travel_of(context, touch, h);
    const double most = kind == PARTNER_LINK ? LEG_TURN * give / LINK_GIVE
                                             : PILE_TRAVEL * context->bodies[touch->a].radius;
    return greater(sinking, gaps[0] < travel ? travel / most : 0);
}

/* The same for two balls, with no square root: near contact, d² - R² is 2 R times the gap. */
static inline double strain_of_pair(const Body *a, const Body *b, double h, double *travel_squared)
{
    const double reach = a->radius + b->radius;
    const Vec2 offset = vec3_xy(vec3_sub(a->start, b->start));
    const Vec2 move = vec_scale(vec3_xy(vec3_sub(a->mean, b->mean)), h);
    const double before = square(reach) - vec_square(offset);
    const double after = square(reach) - vec_square(vec_add(offset, move));
    const double give = 2 * reach * CONTACT_GIVE * a->radius;
    if (vec_square(move) > *travel_squared * square(reach) &&
        before + 2 * positive_part(-vec_dot(offset, move)) > 0)
        *travel_squared = vec_square(move) / square(reach);
    return after > 0 ? (after - positive_part(before)) /
                           greater(give - positive_part(before), LAST_GIVE * give)
                     : 0;
}

static double strain_of_touches(const Pile *pile, const StepContext *context)
{
    const Touches *near = &pile->near.touches;
    const double h = pile->step.h;
    double strain = 0;
    double travel_squared = 0;
    for (const Touch *touch = near->items; touch < near->items + near->count; touch++)
        strain =
            greater(strain, partner_kind(touch->partner) == PARTNER_BALL
                                ? strain_of_pair(&context->bodies[touch->a],
                                                 &context->bodies[touch->b], h, &travel_squared)
                                : strain_of_touch(context, touch, h));
    return greater(strain, sqrt(travel_squared) / PILE_TRAVEL);
}

/* When even the shortest leg is too long, a ball stops short rather than pass through a fixture. */
static void hold_back(const Pile *pile, const StepContext *context)
{
    const Touches *near = &pile->near.touches;
    for (const Touch *touch = near->items; touch < near->items + near->count; touch++) {
        if (partner_kind(touch->partner) != PARTNER_FIXTURE)
            continue;
        Body *body = &context->bodies[touch->a];
        const Fixture *fixture = &context->in.stage->fixtures[partner_index(touch->partner)];
        const Parabola path = {vec3_xy(body->start), vec3_xy(body->mean), {0, 0}};
        const double distance = lesser(fixture_separation(fixture, path.start, body->slack).gap,
                                       body->radius - touch_give(context, touch));
        const double time = toi_fixture(&path, distance, fixture, body->slack, pile->step.h);
        if (time < NEVER) {
            body->mean = vec3_scale(body->mean, time / pile->step.h);
            body_move_by(body, body->mean, pile->step.h);
        }
    }
}

/* Returns whether the leg may go on. */
static bool move(Pile *pile, StepContext *context)
{
    const BodyGroup *group = &pile->step.group;
    const double h = pile->step.h;
    const Vec3 rounding = rounding_of(pile, true);
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(group, i);
        const Vec3 gain = vec3_sub(gain_of(pile, i, body->mean), rounding);
        body->mean = vec3_add(body->mean, gain);
        body_move_by(body, body->mean, h);
        set_velocity(pile, i, vec3_step(body->velocity, gain, 0.5));
    }
    near_touches_update(&pile->near, context, group, h);
    const double strain = strain_of_touches(pile, context);
    if (goes_back(pile, context, strain))
        return false;
    if (strain > 1)
        hold_back(pile, context);
    pile_rows_book(&pile->rows, false, &pile->work);
    return true;
}

/* ---- 3. The rows again ---- */

static void begin_second_half(Pile *pile, StepContext *context)
{
    integrator_kick(&pile->step);
    for (int i = 0; i < pile->count; i++) {
        const Body *body = group_body(&pile->step.group, i);
        const double sluggishness = integrator_sluggishness(&pile->step, body);
        set_velocity(pile, i, body->end_velocity);
        if (sluggishness == 1)
            continue;
        Mover mover = context_mover_of(context, pile->members[i], body->mean);
        mover_slow(&mover, sluggishness, body_is_plank(body));
        pile->rows.blocks.masses[pile->members[i]] = lanes_of_masses(&mover);
    }
    if (goes_back(pile, context, pile_rows_move(&pile->rows, context, pile->step.h)))
        return;
    pile_rows_carry_on(&pile->rows);
    begin_solve(pile, PILE_SECOND_HALF, pile->step.h, context->in.length);
}

/* ---- 4. The books ---- */

/* Returns whether the leg is kept. Bounces that still give energy in the shortest leg are blocking
 * each other, as in a wedge. That is a jam, and the leg is taken again without them. */
static bool balance(Pile *pile, StepContext *context)
{
    const BodyGroup *group = &pile->step.group;
    const Vec3 rounding = rounding_of(pile, false);
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(group, i);
        const Vec3 gain = vec3_sub(gain_of(pile, i, body->end_velocity), rounding);
        set_velocity(pile, i, vec3_step(body->end_velocity, gain, 0.5));
        body->end_velocity = vec3_add(body->end_velocity, gain);
    }
    pile_rows_book(&pile->rows, true, &pile->work);
    double strain = strain_of_drift(
        group, positive_part(pile->work.contacts) + fabs(pile->work.rods), PILE_ERROR);
    if (context->in.adapts && forces_attract(&context->in.forces) && pile->rows.blocks.count == 0)
        strain = greater(strain, strain_of_orbits(group));
    if (strain > 1 && pile->pace.halvings == MOST_PILE_HALVINGS && !pile->rows.is_jammed) {
        pile->rows.is_jammed = true;
        pile->phase = PILE_START;
        return false;
    }
    if (goes_back(pile, context, strain))
        return false;
    pile->rows.is_jammed = false;
    context_book(context, integrator_work(&pile->step));
    pile->taken -= pile->work.contacts;
    context_book(context, (Work){0, pile->work.drives - motors_lent_energy(context, group)});
    context->ledger.evaluations += pile->step.evaluations;
    context->in.store->count = pile->first_reaction;
    for (int i = 0; i < pile->count; i++)
        group_body(group, i)->state.reaction_count = 0;
    pile_rows_keep(&pile->rows, context, pile->step.h, pile->until);
    return true;
}

/* ---- 5. Easing ---- */

/* Returns whether there is anything to ease; a pile that is moving on can wait for its last leg.
 * The solver's velocities stand for the moves. Where a body belongs has nothing to do with its
 * mass, so here all are alike, and heavy balls on light ones are no harder than any others. */
static bool begin_easing(Pile *pile, const StepContext *context)
{
    if (pile_rows_worst(&pile->rows, context) <=
        (pile->until < context->in.length ? 2 * EASED_FROM : EASED_FROM))
        return false;
    for (int i = 0; i < pile->count; i++) {
        const Body *body = group_body(&pile->step.group, i);
        const Mover mover = context_mover_of(context, pile->members[i], body->mean);
        const double mass = body_has_motor(body) ? 0 : body_mass(body);
        pile->rows.blocks.masses[pile->members[i]] = lanes_of_masses(&mover) * (float)mass;
        set_velocity(pile, i, (Vec3){0, 0, 0});
    }
    pile_rows_aim_at_easing(&pile->rows, context);
    begin_solve(pile, PILE_EASING, 1, context->in.length);
    return true;
}

/* A body that is being eased out is not yet calm. */
static void ease(const Pile *pile)
{
    const Vec3 still = {0, 0, 0};
    double excess = 1;
    for (int i = 0; i < pile->count; i++) {
        const Body *body = group_body(&pile->step.group, i);
        excess = greater(excess, body_squared_speed(body, gain_of(pile, i, still)) /
                                     square(MOST_CORRECTION * body->radius));
    }
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(&pile->step.group, i);
        const Vec3 move = vec3_scale(gain_of(pile, i, still), 1 / sqrt(excess));
        body->end = vec3_add(body->end, move);
        body->memory = KNOWS_NOTHING;
        if (body_squared_speed(body, move) > square(LAST_GIVE * CONTACT_GIVE * body->radius))
            body->state.calm_steps = 0;
    }
}

/* ---- Between legs ---- */

/* A ball whose time has come during the leg starts where it would have fallen to by now. */
static void give_births(Pile *pile, StepContext *context)
{
    for (; pile->next_birth < pile->listed_count; pile->next_birth++) {
        const int index = pile->listed[pile->next_birth];
        Body *body = &context->bodies[index];
        if (!body->is_unborn)
            continue;
        if (body->since > pile->until)
            return;
        const double late = pile->until - body->since;
        const Vec3 pull =
            vec3_of(vec_scale(context->in.forces.gravity, body->ball->gravity_scale), 0);
        body->start = vec3_step(body->start, vec3_step(body->velocity, pull, late / 2), late);
        body->velocity = vec3_step(body->velocity, pull, late);
        body->since = pile->until;
        body->legs++;
        bool is_blocked = false;
        for (int i = 0; i < pile->count && !is_blocked; i++)
            is_blocked = body_blocks_birth(context, pile->members[i], index);
        if (!is_blocked) {
            context_give_birth(context, index);
            add_member(pile, index);
        }
    }
}

static void end_leg(Pile *pile, StepContext *context)
{
    const BodyGroup *group = &pile->step.group;
    pace_keep(&pile->pace, &pile->step, pile->strain, true, context->in.length);
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(group, i);
        pile->covered[i] = packed_join(
            pile->covered[i], context_swept_box(context, body, body->since, pile->step.h, 0));
        context_advance(context, body, pile->until);
    }
    give_births(pile, context);
    pile->step.since = pile->until;
    pile->phase = pile->until < context->in.length ? PILE_START : PILE_DONE;
    if (pile->phase == PILE_DONE)
        context->ledger.lost += positive_part(pile->taken);
}

void pile_advance(Pile *pile, StepContext *context)
{
    assert(pile->phase != PILE_DONE);
    if (pile->phase == PILE_START) {
        start_leg(pile, context);
        return;
    }
    if (!iteration_advance(&pile->iteration))
        return;
    if (pile->phase == PILE_FIRST_HALF) {
        if (move(pile, context))
            begin_second_half(pile, context);
    } else if (pile->phase == PILE_EASING) {
        ease(pile);
        end_leg(pile, context);
    } else if (balance(pile, context)) {
        if (!begin_easing(pile, context))
            end_leg(pile, context);
    }
}
