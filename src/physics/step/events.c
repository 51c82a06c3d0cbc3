#include "physics/step/events.h"

#include <assert.h>

#include "physics/island/free_flight.h"
#include "physics/island/motor.h"
#include "physics/step/forecast.h"

/* ---- The cluster ---- */

static void enlist(Workspace *work, int index, Vec2 acceleration)
{
    const Body *body = &work->context.bodies[index];
    Cluster *cluster = &work->cluster;
    const bool is_borne = body->regime != REGIME_FREE && !body_is_plank(body);
    cluster->accelerations[cluster->list.count] =
        (Acceleration){acceleration, is_borne ? vec_scale(work->context.in.forces.gravity,
                                                          body->ball->gravity_scale)
                                              : acceleration};
    list_add(&cluster->list, index);
    cluster->place[index] = cluster->list.count;
}

static void add_island(Workspace *work, int index)
{
    StepContext *context = &work->context;
    Island *island = &work->islands.items[index];
    for (const int *member = island->members; member < island->members + island->member_count;
         member++)
        enlist(work, *member, rattle_acceleration(context, island, &context->bodies[*member]));
    if (rattle_end(context, &work->rattle, island, context->now))
        island_dissolve(&work->islands, context, index, REGIME_FREE);
    else
        workspace_demote(work, island->members[0]);
}

/* Cuts the body's leg short, with those of its island. A sleeper wakes, unless it is of a pile. */
static void add_to_cluster(Workspace *work, int index)
{
    StepContext *context = &work->context;
    Body *body = &context->bodies[index];
    if (work->cluster.place[index] || body->is_unborn)
        return;
    if (body->regime == REGIME_EXACT) {
        add_island(work, body->island);
    } else if (body->regime == REGIME_FREE) {
        enlist(work, index, free_flight_acceleration(context, body));
        free_flight_end(context, index, context->now);
    } else {
        enlist(work, index, (Vec2){0, 0});
    }
    if (body->regime != REGIME_ASLEEP)
        return;
    work->has_woken = true;
    list_add(&work->moving, index);
    body->regime = body->state.pile_steps > 0 ? REGIME_PILE : REGIME_FREE;
    body->state.calm_steps = 0;
    body->since = context->now;
    body->legs++;
}

/* Whether they fell asleep with a force between them. Position correction may have left a gap. */
static bool lean_together(const StepContext *context, int a, int b)
{
    const Touch touch = touch_of_bodies(context, a, b);
    return context->bodies[a].state.asleep && context->bodies[b].state.asleep &&
           store_find(context->in.store, &context->bodies[touch.a].state, touch.partner);
}

/* Leaves in the broad phase's `found` the bodies that touch this one or lean on it, and returns
 * their number. Adds its touches with the fixtures near it. */
static int find_touching(Workspace *work, int index)
{
    StepContext *context = &work->context;
    const Body *body = &context->bodies[index];
    const double margin =
        body_touch_gap(body) + body->state.asleep * MOST_CORRECTION * body->radius;
    const PackedBox near = context_swept_box(context, body, context->now, 0, margin);
    const int count = workspace_find_near(work, index, near);
    int touching = 0;
    for (const int *other = work->broad.found; other < work->broad.found + count; other++) {
        if (bodies_gap(context, index, *other, context->now) <= body_touch_gap(body) ||
            lean_together(context, index, *other))
            work->broad.found[touching++] = *other;
    }
    touches_add_fixtures(context, &work->touches, index, near);
    return touching;
}

void events_find_contacts(Workspace *work, int body)
{
    const int count = find_touching(work, body);
    for (const int *other = work->broad.found; other < work->broad.found + count; other++) {
        if (work->context.bodies[*other].regime == REGIME_FREE)
            touches_add(&work->context, &work->touches,
                        touch_of_bodies(&work->context, body, *other));
    }
}

/* Adds all that the cluster touches or is tied to, and lists its touches. False if some of it
 * belongs in a pile. */
static bool flood(Workspace *work)
{
    StepContext *context = &work->context;
    const BodyList *list = &work->cluster.list;
    bool has_stars = false;
    work->touches.count = 0;
    for (int i = 0; i < list->count; i++) {
        const int body = list->bodies[i];
        if (context->bodies[body].regime == REGIME_PILE)
            return false;
        const int count = find_touching(work, body);
        for (const int *other = work->broad.found; other < work->broad.found + count; other++) {
            add_to_cluster(work, *other);
            if (work->cluster.place[*other] > i + 1)
                touches_add(context, &work->touches, touch_of_bodies(context, body, *other));
        }
        for (int at = context_first_link(context, body); at != NO_LINK;
             at = context_next_link(context, at, body)) {
            const int far = link_far_ball(&context->in.forces.links[at], body);
            add_to_cluster(work, far == NO_BALL ? body : far);
        }
        if (context->in.forces.attraction == 0 || has_stars || body >= context->first_plank)
            continue;
        has_stars = true;
        for (int star = 0; star < context->first_plank; star++)
            add_to_cluster(work, star);
    }
    return true;
}

/* ---- Its impact ---- */

static Acceleration acceleration_of(const Workspace *work, int body)
{
    if (body == NO_BODY)
        return (Acceleration){0};
    return work->cluster.accelerations[work->cluster.place[body] - 1];
}

/* m/s²; how hard the two would be brought together again after a bounce, which may throw either of
 * them off its support. A stop has only gravity to go by. */
static double pressing_of(const Workspace *work, const Row *row)
{
    if (row->kind == ROW_STOP)
        return vec_length(work->context.in.forces.gravity);
    const Acceleration a = acceleration_of(work, row->touch.a);
    const Acceleration b = acceleration_of(work, row->touch.b);
    const double held[] = {vec_dot(a.held, row->normal), vec_dot(b.held, row->back)};
    return -lesser(held[0] + lesser(held[1], vec_dot(b.released, row->back)),
                   held[1] + vec_dot(a.released, row->normal));
}

/* m/s; a touch no faster than this lands. */
static inline double landing_speed_of(const StepContext *context, const Body *owner, const Row *row,
                                      const Mover *movers, double bounce, double pressing)
{
    const double flinging = row->curvature * square(row_speed_across(row, movers));
    return impact_landing_speed(bounce, pressing - flinging, owner->radius, context->in.length);
}

/* A path that would clear a round thing but for rounding only grazes it, as at a seam. */
static bool only_grazes(const StepContext *context, const Row *row, double slack)
{
    return row->start.normal < -LASTING_SPEED &&
           square(row->start.normal) <= 2 * row->curvature *
                                            square(row_speed_across(row, context->movers)) *
                                            (positive_part(row->gap) + slack);
}

static bool is_of_event(const StepContext *context, const Touch *touch, const Encounter *event)
{
    if (event->kind != ENCOUNTER_BODY && event->kind != ENCOUNTER_FIXTURE)
        return false;
    const Touch own = event->kind == ENCOUNTER_BODY
                          ? touch_of_bodies(context, event->body, event->partner)
                          : touch_of_fixture(event->body, event->partner);
    return touch_compare(touch, &own) == 0;
}

static void add_collision(Workspace *work, const Touch *touch, const Encounter *event)
{
    const StepContext *context = &work->context;
    const Body *owner = &context->bodies[touch_owner(touch)];
    Collision *collision = &work->impact.collisions[work->impact.count];
    Row *row = &collision->row;
    row_make(context, touch, AT_START, row);
    row->start = row_speeds(row, context->movers);
    if (row->kind == ROW_MOTOR ||
        (row->kind != ROW_ROD &&
         (row->gap > body_touch_gap(owner) ||
          (only_grazes(context, row, owner->slack) && !is_of_event(context, touch, event)))))
        return;
    row_weigh(row, context->movers);
    collision->bounce = row->kind == ROW_ROD ? 0 : touch_surface(context, touch).bounce;
    collision->landing_speed = landing_speed_of(context, owner, row, context->movers,
                                                collision->bounce, pressing_of(work, row));
    work->impact.count++;
}

/* A driven plank is immovable, and with `stalls` it has stopped. */
static void set_movers(const Workspace *work, bool stalls)
{
    for (const int *index = work->cluster.list.bodies;
         index < work->cluster.list.bodies + work->cluster.list.count; index++) {
        const Body *body = &work->context.bodies[*index];
        if (body_has_motor(body))
            work->context.movers[*index] = (Mover){.velocity = vec3_scale(body->velocity, !stalls)};
        else
            context_mover(&work->context, *index, body->velocity);
    }
}

/* A driven plank or a belt that would crush something stalls, and the impact is solved again. */
static ImpactResult solve(Workspace *work, const Encounter *event)
{
    StepContext *context = &work->context;
    const BodyGroup group =
        context_group(context, work->cluster.list.bodies, work->cluster.list.count);
    set_movers(work, false);
    for (int i = 0; i < work->touches.count; i++)
        add_collision(work, &work->touches.items[i], event);
    double belt = 0;
    for (int i = 0; i < work->impact.count; i++)
        belt = greater(belt, fabs(work->impact.collisions[i].row.belt));
    work->impact.lists_bounces = context->in.log != NULL;
    const double hardest = motors_hardest_blow(&group, belt);
    ImpactResult result =
        impact_solve(&work->impact, &work->rattle.direct, context->movers, hardest);
    if (result.jammed && hardest < INFINITY) {
        const int rounds = result.rounds;
        set_movers(work, true);
        for (int i = 0; i < work->impact.count; i++)
            work->impact.collisions[i].row.belt = 0;
        result = impact_solve(&work->impact, &work->rattle.direct, context->movers, INFINITY);
        result.is_inelastic = true;
        result.rounds += rounds;
    }
    return result;
}

/* Returns whether the cluster can go on without a pile. Each event costs as much as it has bodies.
 */
static bool collide(Workspace *work, const Encounter *event)
{
    StepContext *context = &work->context;
    const BodyList *list = &work->cluster.list;
    for (int i = 0; i < list->count; i++)
        touches_add_joints(context, &work->touches, list->bodies[i]);
    touches_sort(&work->touches, 0);
    context->out_of_memory |= !impact_reserve(&work->impact, work->touches.count);
    if (context->out_of_memory)
        return false;
    const ImpactResult result = solve(work, event);
    context_book(context, result.work);
    context->out_of_memory |= result.out_of_memory;
    work->work += (long long)(result.rounds + 1) * (list->count + work->touches.count);
    context->ledger.impacts += context->in.log ? 0 : result.bounces;
    for (int i = 0; context->in.log && !context->out_of_memory && i < result.bounces; i++) {
        const Bounce *bounce = &work->impact.bounces[i];
        context_count_impact(context, &work->impact.collisions[bounce->collision].row, context->now,
                             bounce->approach, bounce->impulse);
    }
    /* Its rounds count too, so that a second jam in one step makes a pile. */
    const int chatter = work->impact.count * (1 + result.rounds * (MOST_CHATTER / 2) / JAM_WORK);
    bool is_cheap = true;
    for (int i = 0; i < list->count; i++) {
        Body *body = &context->bodies[list->bodies[i]];
        body->velocity = context->movers[list->bodies[i]].velocity;
        if (context_first_link(context, list->bodies[i]) != NO_LINK)
            body->start_memory = KNOWS_NOTHING; /* a damper's pull goes by the velocity */
        body->chatter += result.is_inelastic ? chatter : 0;
        body->legs += list->count - 1;
        is_cheap &= body->chatter <= MOST_CHATTER && body->legs <= MOST_LEGS;
    }
    return is_cheap;
}

static void meet_together(Workspace *work, const Encounter *event)
{
    StepContext *context = &work->context;
    BodyList *list = &work->cluster.list;
    add_to_cluster(work, event->body);
    if (event->kind == ENCOUNTER_BODY)
        add_to_cluster(work, event->partner);
    const bool is_exact = flood(work) && collide(work, event);
    for (int i = 0; i < list->count; i++) {
        work->cluster.place[list->bodies[i]] = 0;
        if (!is_exact)
            workspace_demote(work, list->bodies[i]);
    }
    if (is_exact) {
        islands_build(&work->islands, context, list->bodies, list->count, &work->touches);
        workspace_plan_islands(work, list->bodies, list->count);
    }
    for (int i = 0; i < list->count && !context->out_of_memory; i++) {
        if (context->bodies[list->bodies[i]].regime == REGIME_FREE)
            free_flight_plan(context, list->bodies[i]);
    }
    for (int i = 0; i < list->count && !context->out_of_memory; i++)
        forecast_again(work, list->bodies[i]);
    list->count = 0;
}

/* ---- The short ways ---- */

static inline bool is_plain(const Body *body)
{
    return body->regime == REGIME_FREE && body->chatter < MOST_CHATTER && body->legs < MOST_LEGS;
}

/* Gives one ball or two their velocities. Returns the most things that either now touches. */
ALWAYS_INLINE int launch(Workspace *work, Touch touch, Vec3 a, Vec3 b)
{
    work->context.bodies[touch.a].velocity = a;
    free_flight_plan(&work->context, touch.a);
    if (touch.b == NO_BODY)
        return forecast_again(work, touch.a);
    work->context.bodies[touch.b].velocity = b;
    free_flight_plan(&work->context, touch.b);
    return forecast_parting(work, touch.a, touch.b);
}

/* Ends a free ball's leg now, and sets a mover for it. Returns the acceleration that it had. */
ALWAYS_INLINE Vec2 halt(Workspace *work, int ball, Mover *mover)
{
    StepContext *context = &work->context;
    const Vec2 acceleration = free_flight_acceleration(context, &context->bodies[ball]);
    broad_phase_fetch(&work->broad, ball);
    free_flight_end(context, ball, context->now);
    context_weigh(context, ball, mover);
    mover->velocity = context->bodies[ball].velocity;
    return acceleration;
}

/* The commonest event: a free ball bounces off one thing. Whether a third touches shows only in the
 * search that follows. That is so rare that it is quicker to take the bounce back then than to look
 * first. False if the event is more than that: it has then changed no ball's motion. */
static bool bounce_alone(Workspace *work, const Encounter *event)
{
    StepContext *context = &work->context;
    const bool is_pair = event->kind == ENCOUNTER_BODY;
    const Touch touch = is_pair ? touch_of_bodies(context, event->body, event->partner)
                                : touch_of_fixture(event->body, event->partner);
    Body *owner = &context->bodies[touch.a];
    if (!is_plain(owner) || (is_pair && !is_plain(&context->bodies[touch.b])))
        return false;
    Mover movers[2];
    movers[1] = context->movers[NO_BODY];
    Vec2 closing = vec_scale(halt(work, touch.a, &movers[0]), -1); /* m/s² */
    if (is_pair)
        closing = vec_add(closing, halt(work, touch.b, &movers[1]));
    Row row;
    row_make(context, &touch, AT_START, &row);
    row.touch.a = 0; /* among these movers, which are at hand */
    row.touch.b = 1;
    const Vec3 before[] = {movers[0].velocity, movers[1].velocity};
    row_weigh(&row, movers);
    row.start = row_speeds(&row, movers);
    const double bounce = touch_surface(context, &touch).bounce;
    if (bounce > 0 && row.gap <= body_touch_gap(owner) &&
        -row.start.normal >
            landing_speed_of(context, owner, &row, movers, bounce, vec_dot(closing, row.normal))) {
        const Work done = impact_solve_one(&row, movers, bounce);
        if (launch(work, touch, movers[0].velocity, movers[1].velocity) <= 1) {
            row.touch = touch;
            context_book(context, done);
            context_count_impact(context, &row, context->now, -row.start.normal, row.total.normal);
            if (is_pair && bounce < 1) {
                owner->chatter++;
                context->bodies[touch.b].chatter++;
            }
            return true;
        }
    }
    launch(work, touch, before[0], before[1]);
    return false;
}

/* The island goes on with those of its rows that have lasted. */
static void end_leg(Workspace *work, int body)
{
    StepContext *context = &work->context;
    Island *island = &work->islands.items[context->bodies[body].island];
    rattle_end(context, &work->rattle, island, context->now);
    island_renew(context, island);
    workspace_plan_islands(work, &body, 1);
    for (int i = 0; i < island->member_count; i++)
        forecast_again(work, island->members[i]);
}

/* Returns whether there was room for it. */
static bool give_birth(Workspace *work, int index)
{
    StepContext *context = &work->context;
    Body *body = &context->bodies[index];
    const PackedBox near = context_swept_box(context, body, body->since, 0, 0);
    const int count = broad_phase_search(&work->broad, sets_met_by(body), near);
    event_queue_cancel(&work->queue, index);
    body->legs++;
    for (int i = 0; i < count; i++) {
        if (body_blocks_birth(context, work->broad.found[i], index))
            return false;
    }
    context_give_birth(context, index);
    free_flight_plan(context, index);
    return true;
}

/* Impacts in order of time are all over the place, so all that one will read is
 * asked for at once, and not piece by piece. */
ALWAYS_INLINE void fetch_bodies(const Workspace *work, const Encounter *event)
{
    const StepContext *context = &work->context;
    const int bodies[] = {event->body,
                          event->kind == ENCOUNTER_BODY ? event->partner : event->body};
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        prefetch(&context->bodies[bodies[i]], sizeof(Body));
        __builtin_prefetch(&work->broad.filings[bodies[i]]);
        if (bodies[i] < context->first_plank) {
            __builtin_prefetch(&context->in.balls[bodies[i]].radius);
            __builtin_prefetch(&context->in.balls[bodies[i]].surface.rolling);
        }
    }
}

void events_take_next(Workspace *work)
{
    StepContext *context = &work->context;
    const Encounter event = work->queue.heap[1];
    assert(work->queue.count > 0 && event.time >= context->now);
    assert(context->bodies[event.body].regime == REGIME_FREE ||
           context->bodies[event.body].regime == REGIME_EXACT);
    fetch_bodies(work, &event);
    context->now = lesser(event.time, work->horizon);
    work->work += 2;
    if (event.kind == ENCOUNTER_LEG_END)
        end_leg(work, event.body);
    else if (event.kind == ENCOUNTER_BODY &&
             context->bodies[event.partner].legs != event.partner_legs)
        forecast_again(work, event.body);
    else if (event.kind == ENCOUNTER_BIRTH
                 ? give_birth(work, event.body)
                 : event.kind == ENCOUNTER_CHANGE || !bounce_alone(work, &event))
        meet_together(work, &event);
}
