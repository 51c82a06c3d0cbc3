#include "physics/island/pile.h"

#include <assert.h>
#include <stdlib.h>

#include "physics/collision/time_of_impact.h"
#include "physics/island/motor.h"
#include "physics/island/pace.h"
#include "physics/solver/impact.h"

/* m/s; the target of a row that is to give no impulse. */
static const float IDLE = -1e30F;

bool pile_init(Pile *pile, int bodies)
{
    *pile = (Pile){
        .members = array_new(bodies, sizeof(int)),
        .covered = array_new(bodies, sizeof(PackedBox)),
        .iteration.headings = array_new(bodies, sizeof(Heading)),
    };
    return pile->members && pile->covered && pile->iteration.headings &&
           near_touches_init(&pile->near, bodies);
}

void pile_free(Pile *pile)
{
    free(pile->members);
    free(pile->covered);
    free(pile->iteration.headings);
    free(pile->iteration.rows);
    free(pile->notes);
    near_touches_free(&pile->near);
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
    pile->until = pile->step.since = 0;
    pile->pace = pace_of_group(&all, MOST_PILE_HALVINGS);
    pile->first_reaction = context->in.store->count;
}

/* ---- What the solves share ---- */

static Vec3 *velocity_of(const Pile *pile, int member)
{
    return &pile->iteration.movers[pile->members[member]].velocity;
}

static void apply(const Pile *pile, int index, Axes impulse)
{
    Row row;
    row_widen(&row, &pile->iteration.rows[index]);
    row_apply(&row, pile->iteration.movers, impulse);
}

static Axes speeds_of(const Pile *pile, int index)
{
    Row row;
    row_widen(&row, &pile->iteration.rows[index]);
    return row_speeds(&row, pile->iteration.movers);
}

/* Rows may miss their targets by a small part of the give in so many seconds. */
static void begin_solve(Pile *pile, PilePhase phase, double duration)
{
    double kinetic = 0;
    double smallest = INFINITY;
    for (int i = 0; i < pile->count; i++) {
        const Body *body = group_body(&pile->step.group, i);
        kinetic += body_kinetic(body, body->velocity);
        smallest = lesser(smallest, body->radius);
    }
    pile->phase = phase;
    pile->iteration.member_count = pile->count;
    pile->iteration.tolerance = phase == PILE_EASING ? INFINITY : CONVERGED_GAP * kinetic;
    pile->iteration.most_miss = CONVERGED_GIVE * CONTACT_GIVE * smallest / duration;
    pile->iteration.sweeps = 0;
    pile->iteration.beta = pile->iteration.last_norm = 0;
}

/* Books one half's impulses, with the movers at the velocities u. */
static void book_half(Pile *pile, double share_of_first, double share_of_total)
{
    for (int i = 0; i < pile->iteration.count; i++) {
        const ShortRow *row = &pile->iteration.rows[i];
        const Axes impulse = axes_step(axes_scale(axes_widen(pile->notes[i].first), share_of_first),
                                       axes_widen(row->total), share_of_total);
        if (impulse.normal == 0)
            continue;
        const double work = axes_dot(impulse, speeds_of(pile, i));
        pile->drive_work += impulse.slide * row->belt;
        if (row->kind == ROW_MOTOR)
            pile->drive_work += work;
        else if (row->kind == ROW_ROD)
            pile->rod_work += work;
        else
            pile->contact_work += work;
    }
}

/* Returns whether the leg is to be taken again. */
static bool goes_back(Pile *pile, StepContext *context, double strain)
{
    pile->strain = greater(pile->strain, strain);
    if (strain <= 1)
        return false;
    if (!pace_shorten(&pile->pace, lesser(strain, 4), MOST_PILE_HALVINGS)) {
        context->ledger.rough_steps = 1;
        return false;
    }
    pile->phase = PILE_START;
    return true;
}

/* ---- 1. The rows ---- */

/* Whether two balls plainly stay further apart than the margin, on their free paths. */
static inline bool stay_apart(const Body *a, const Body *b, double margin, double h)
{
    const Vec2 offset = vec3_xy(vec3_sub(a->start, b->start));
    const double closing = positive_part(-2 * vec_dot(offset, vec3_xy(vec3_sub(a->mean, b->mean))));
    return vec_square(offset) - closing * h > square(a->radius + b->radius + margin);
}

/* With the movers as the bodies start. False if it need not be a row. */
static bool make_row(const StepContext *context, const Touch *touch, double h, Row *row)
{
    const Body *bodies = context->bodies;
    const double margin = PILE_MARGIN * touch_give(context, touch);
    const bool of_balls = partner_kind(touch->partner) == PARTNER_BALL;
    if (of_balls && stay_apart(&bodies[touch->a], &bodies[touch->b], margin, h))
        return false;
    row_make(context, touch, AT_START, row);
    const Vec3 still = {0, 0, 0};
    const double parting = row_speeds_at(row, touch->a == NO_BODY ? still : bodies[touch->a].mean,
                                         touch->b == NO_BODY ? still : bodies[touch->b].mean)
                               .normal;
    if (!of_balls && row->kind != ROW_ROD && row->gap + lesser(parting, 0) * h > margin)
        return false;
    row_weigh(row, context->movers);
    if (row_is_curved(row))
        row->target.normal = row_chord_speed(row, context->movers, h);
    if (row->kind == ROW_MOTOR)
        motor_aim(context, row, h, AT_START, h / 2);
    else if (row->kind != ROW_ROD)
        row->target.normal -= positive_part(row->gap) / h;
    row->total = axes_scale(
        store_recall(context->in.store, &bodies[touch_owner(touch)].state, touch->partner), h / 2);
    return true;
}

/* m/s; of a row that carried nothing before, if a bounce at that speed would be seen. A row that is
 * parting has a negative one: were it to bounce too, and stop dead, energy would be gained. */
static double approach_of(const StepContext *context, const Row *row)
{
    if (row->total.normal != 0 || row->kind == ROW_ROD || row->kind == ROW_MOTOR)
        return 0;
    const double approach = -row_speeds(row, context->movers).normal;
    if (fabs(approach) <= CALM_SPEED)
        return 0;
    const double unseen = impact_unseen_speed(touch_surface(context, &row->touch).bounce,
                                              vec_length(context->in.forces.gravity),
                                              context->bodies[touch_owner(&row->touch)].radius);
    return fabs(approach) > unseen ? approach : 0;
}

static void make_rows(Pile *pile, StepContext *context)
{
    Iteration *iteration = &pile->iteration;
    const Touches *near = &pile->near.touches;
    iteration->count = 0;
    for (const Touch *touch = near->items; touch < near->items + near->count; touch++) {
        Row row;
        if (!make_row(context, touch, pile->step.h, &row))
            continue;
        if (!ARRAY_RESERVE(iteration->rows, pile->row_capacity, iteration->count + 1) ||
            !ARRAY_RESERVE(pile->notes, pile->note_capacity, iteration->count + 1)) {
            context->out_of_memory = true;
            return;
        }
        pile->notes[iteration->count] =
            (RowNote){.approach = (float)approach_of(context, &row), .gap = (float)row.gap};
        iteration->rows[iteration->count++] = row_shorten(&row);
    }
}

/* A ball that falls across its gap arrives faster than it starts. With the first guesses applied,
 * the movers tell how hard the two are drawn together. */
static void foresee_arrivals(const Pile *pile, double gravity)
{
    for (int i = 0; i < pile->iteration.count; i++) {
        RowNote *note = &pile->notes[i];
        if (note->approach <= 0 || note->gap <= 0)
            continue;
        const double pressing = 2 * (-speeds_of(pile, i).normal - note->approach) / pile->step.h;
        note->approach = (float)sqrt(positive_part(
            square(note->approach) + 2 * clamp(pressing, -gravity, gravity) * note->gap));
    }
}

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
    pile->contact_work = pile->rod_work = pile->drive_work = 0;
    pile->iteration.movers = context->movers;
    pile->iteration.members = pile->members;
    motors_fit(context, &group);
    for (int i = 0; i < pile->count; i++) {
        context_recall(context, pile->members[i], h);
        context_mover(context, pile->members[i], group_body(&group, i)->velocity);
    }
    integrator_move(&pile->step);
    near_touches_update(&pile->near, context, &group, h);
    make_rows(pile, context);
    for (int i = 0; i < pile->count; i++)
        *velocity_of(pile, i) = group_body(&group, i)->mean;
    for (int i = 0; i < pile->iteration.count; i++)
        apply(pile, i, axes_widen(pile->iteration.rows[i].total));
    foresee_arrivals(pile, vec_length(context->in.forces.gravity));
    begin_solve(pile, PILE_FIRST_HALF, h);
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
    const double most =
        kind == PARTNER_LINK
            ? LEG_TURN * give / LINK_GIVE
            : PILE_TRAVEL * (context->bodies[touch->a].radius +
                             (kind == PARTNER_BALL ? context->bodies[touch->b].radius : 0));
    return greater(sinking, gaps[0] < travel ? travel / most : 0);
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
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(group, i);
        const Vec3 free_mean = body->mean;
        body->mean = *velocity_of(pile, i);
        body_move_by(body, body->mean, h);
        *velocity_of(pile, i) = vec3_step(body->velocity, vec3_sub(body->mean, free_mean), 0.5);
    }
    near_touches_update(&pile->near, context, group, h);
    double strain = 0;
    for (int i = 0; i < pile->near.touches.count; i++)
        strain = greater(strain, strain_of_touch(context, &pile->near.touches.items[i], h));
    if (goes_back(pile, context, strain))
        return false;
    if (strain > 1)
        hold_back(pile, context);
    book_half(pile, 0, 1);
    return true;
}

/* ---- 3. The rows again ---- */

/* The first guess is that a lasting force stays as it was. Returns the row's strain. */
static double aim_at_end(Pile *pile, const StepContext *context, int index)
{
    ShortRow *packed = &pile->iteration.rows[index];
    RowNote *note = &pile->notes[index];
    const double h = pile->step.h;
    Row row;
    row_make(context, &packed->touch, AT_END, &row);
    row_weigh(&row, context->movers);
    note->first = packed->total;
    note->gap = (float)row.gap;
    row.total = axes_scale(axes_widen(note->first), note->approach == 0 ? 2 : 1);
    if (row.kind == ROW_MOTOR)
        motor_aim(context, &row, h, AT_END, h);
    else if (row.kind != ROW_ROD && note->first.normal == 0 && row.gap > 0)
        row.target.normal = IDLE;
    else if (note->approach != 0)
        row.target.normal = touch_surface(context, &row.touch).bounce * note->approach;
    *packed = row_shorten(&row);
    return partner_kind(row.touch.partner) == PARTNER_LINK
               ? strain_of_row(&row, context->movers, 2 * note->first.normal / h, h)
               : 0;
}

static void begin_second_half(Pile *pile, StepContext *context)
{
    const BodyGroup *group = &pile->step.group;
    integrator_kick(&pile->step);
    for (int i = 0; i < pile->count; i++) {
        const Body *body = group_body(group, i);
        mover_slow(context_mover(context, pile->members[i], body->mean),
                   integrator_sluggishness(&pile->step, body), body_is_plank(body));
    }
    double strain = 0;
    for (int i = 0; i < pile->iteration.count; i++)
        strain = greater(strain, aim_at_end(pile, context, i));
    if (goes_back(pile, context, strain))
        return;
    for (int i = 0; i < pile->count; i++)
        *velocity_of(pile, i) = group_body(group, i)->end_velocity;
    for (int i = 0; i < pile->iteration.count; i++) {
        if (pile->notes[i].approach == 0)
            apply(pile, i, axes_widen(pile->notes[i].first));
    }
    begin_solve(pile, PILE_SECOND_HALF, pile->step.h);
}

/* ---- 4. The books ---- */

/* Returns whether the leg is kept. */
static bool balance(Pile *pile, StepContext *context)
{
    const BodyGroup *group = &pile->step.group;
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(group, i);
        const Vec3 free_velocity = body->end_velocity;
        body->end_velocity = *velocity_of(pile, i);
        *velocity_of(pile, i) = vec3_mean(body->end_velocity, free_velocity);
    }
    book_half(pile, -1, 1);
    double strain = strain_of_drift(group, positive_part(pile->contact_work) + fabs(pile->rod_work),
                                    PILE_ERROR);
    if (context->in.adapts && forces_attract(&context->in.forces) && pile->iteration.count == 0)
        strain = greater(strain, strain_of_orbits(group));
    if (goes_back(pile, context, strain))
        return false;
    context_book(context, integrator_work(&pile->step));
    context_book(context, (Work){positive_part(-pile->contact_work),
                                 pile->drive_work - motors_lent_energy(context, group)});
    context->ledger.evaluations += pile->step.evaluations;
    return true;
}

/* A bounce is counted, and leaves no force behind. */
static void keep_reactions(const Pile *pile, StepContext *context)
{
    Store *store = context->in.store;
    if (!ARRAY_RESERVE(store->items, store->capacity,
                       pile->first_reaction + pile->iteration.count)) {
        context->out_of_memory = true;
        return;
    }
    store->count = pile->first_reaction;
    for (int i = 0; i < pile->count; i++)
        group_body(&pile->step.group, i)->state.reaction_count = 0;
    for (int i = 0; i < pile->iteration.count; i++) {
        const ShortRow *packed = &pile->iteration.rows[i];
        if (packed->total.normal == 0 || pile->notes[i].approach < 0)
            continue;
        if (pile->notes[i].approach == 0) {
            store_put(store, &context->bodies[touch_owner(&packed->touch)].state,
                      packed->touch.partner,
                      axes_scale(axes_widen(packed->total), 1 / pile->step.h));
            continue;
        }
        Row row;
        row_widen(&row, packed);
        context_count_impact(context, &row, pile->until, pile->notes[i].approach, row.total.normal);
    }
}

/* ---- 5. Easing ---- */

/* m; by how much a row is violated. */
static double violation_of(const Pile *pile, int index)
{
    const double gap = pile->notes[index].gap;
    return pile->iteration.rows[index].kind == ROW_ROD ? fabs(gap) : -gap;
}

/* The solver's velocities stand for the moves, as if they took a second. Returns whether there is
 * anything to ease. A pile that is moving on can wait for its last leg. */
static bool begin_easing(Pile *pile, const StepContext *context)
{
    const double from = pile->until < context->in.length ? 2 * EASED_FROM : EASED_FROM;
    bool is_due = false;
    for (int i = 0; i < pile->iteration.count && !is_due; i++)
        is_due = violation_of(pile, i) > from * touch_give(context, &pile->iteration.rows[i].touch);
    for (int i = 0; is_due && i < pile->iteration.count; i++) {
        ShortRow *row = &pile->iteration.rows[i];
        const double excess = violation_of(pile, i) - EASED_TO * touch_give(context, &row->touch);
        row->total = row->direction = row->change = (ShortAxes){0, 0, 0};
        row->friction = row->rolling = row->belt = 0;
        row->least = row->least < 0 ? -INFINITY : 0;
        row->target =
            (float)(row->least < 0 ? copysign(positive_part(excess), -pile->notes[i].gap) : excess);
    }
    for (int i = 0; is_due && i < pile->count; i++)
        *velocity_of(pile, i) = (Vec3){0, 0, 0};
    if (is_due)
        begin_solve(pile, PILE_EASING, 1);
    return is_due;
}

/* A body that is being eased out is not yet calm. */
static void ease(const Pile *pile)
{
    double excess = 1;
    for (int i = 0; i < pile->count; i++) {
        const Body *body = group_body(&pile->step.group, i);
        excess = greater(excess, body_squared_speed(body, *velocity_of(pile, i)) /
                                     square(MOST_CORRECTION * body->radius));
    }
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(&pile->step.group, i);
        const Vec3 move = vec3_scale(*velocity_of(pile, i), 1 / sqrt(excess));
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
    pace_keep(&pile->pace, group, pile->strain, pile->step.since, pile->until, context->in.length);
    for (int i = 0; i < pile->count; i++) {
        Body *body = group_body(group, i);
        pile->covered[i] = packed_join(
            pile->covered[i], context_swept_box(context, body, body->since, pile->step.h, 0));
        context_advance(context, body, pile->until);
    }
    give_births(pile, context);
    pile->step.since = pile->until;
    pile->phase = pile->until < context->in.length ? PILE_START : PILE_DONE;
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
        keep_reactions(pile, context);
        if (!begin_easing(pile, context))
            end_leg(pile, context);
    }
}
