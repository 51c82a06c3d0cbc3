#include "physics/step/events.h"

#include <assert.h>

#include "physics/island/narrow_phase.h"
#include "physics/island/stall.h"
#include "physics/step/cluster.h"
#include "physics/step/forecast.h"
#include "physics/step/single_impact.h"
#include "physics/step/smooth_impact.h"

static Acceleration acceleration_of(const Cluster *cluster, int ball)
{
    if (ball == NO_BALL)
        return (Acceleration){0};
    return cluster->accelerations[cluster->place[ball] - 1];
}

/* m/s²; how hard the two would be brought together again after a bounce, which may throw either of
 * them off its support. */
static double pressing_of(const Cluster *cluster, const Contact *contact)
{
    const Acceleration a = acceleration_of(cluster, contact->touch.ball);
    const Acceleration b =
        acceleration_of(cluster, contact->is_hinged ? NO_BALL : contact->touch.other);
    return greater(vec_dot(vec_sub(b.held, a.held), contact->normal),
                   greater(vec_dot(vec_sub(b.held, a.released), contact->normal),
                           vec_dot(vec_sub(b.released, a.held), contact->normal)));
}

/* A path that would clear a round thing but for rounding only grazes it, as at a seam. */
static bool only_grazes(const StepContext *context, const Contact *contact)
{
    const double across = contact_speed_across_in(contact, context->bodies);
    const double room = positive_part(contact->gap) + context->flights[contact->touch.ball].slack;
    return contact->start.normal < -LASTING_SPEED &&
           square(contact->start.normal) <= 2 * contact->curvature * square(across) * room;
}

static bool is_of_event(const Touch *touch, const Encounter *event)
{
    if (event->partner.kind == PARTNER_BALL)
        return (touch->ball == event->ball && touch->other == event->partner.index) ||
               (touch->other == event->ball && touch->ball == event->partner.index);
    return touch->ball == event->ball && partner_equals(touch->partner, event->partner);
}

static void add_collision(Workspace *work, const Touch *touch, const Encounter *event)
{
    const StepContext *context = &work->context;
    Collision *collision = &work->impact.collisions[work->impact.count];
    const Contact *contact = &collision->contact;
    contact_from_touch(context, touch, &collision->contact);
    if (!contact_is_rod(contact) &&
        (contact->gap > flight_touch_gap(&context->flights[touch->ball]) ||
         (only_grazes(context, contact) && !is_of_event(touch, event))))
        return;
    collision->bounce = touch_surface(context, touch).bounce;
    collision->landing_speed =
        landing_speed_of(context, contact, contact_speed_across_in(contact, context->bodies),
                         collision->bounce, pressing_of(&work->cluster, contact));
    work->impact.count++;
}

static bool nips_too_deep(const Workspace *work)
{
    for (int i = 0; i < work->impact.count; i++) {
        const Contact *contact = &work->impact.collisions[i].contact;
        if (contact->is_hinged && stall_by_depth(&work->context, contact))
            return true;
    }
    return false;
}

/* A driven plank that would crush something stalls, and the impact is solved again. */
static ImpactResult solve(Workspace *work)
{
    StepContext *context = &work->context;
    const BallList *list = &work->cluster.list;
    work->impact.lists_bounces = context->log != NULL;
    if (stall_is_possible(context, list->balls, list->count)) {
        if (!nips_too_deep(work)) {
            const ImpactResult result =
                impact_solve(&work->impact, &work->solver.direct, context->bodies, STALL_ROUNDS);
            if (!result.jammed && !stall_by_blow(context, list->balls, list->count))
                return result;
        }
        stall_all(context, list->balls, list->count);
    }
    return impact_solve(&work->impact, &work->solver.direct, context->bodies, 0);
}

static void record(Workspace *work, const ImpactResult *result)
{
    StepContext *context = &work->context;
    context->ledger.lost += result->lost;
    context->ledger.impacts += result->bounces;
    context->out_of_memory |= result->out_of_memory;
    work->work += result->work;
    for (int i = 0; context->log && !context->out_of_memory && i < result->bounces; i++) {
        const Bounce *bounce = &work->impact.bounces[i];
        contact_record(context, &work->impact.collisions[bounce->collision].contact,
                       bounce->approach, bounce->impulse);
    }
}

static ImpactResult collide(Workspace *work, const Encounter *event)
{
    StepContext *context = &work->context;
    const BallList *list = &work->cluster.list;
    if (!impact_reserve(&work->impact, work->touches.count)) {
        context->out_of_memory = true;
        return (ImpactResult){0};
    }
    for (int i = 0; i < list->count; i++)
        context->bodies[list->balls[i]] = context_starting_body(context, list->balls[i]);
    for (int i = 0; i < work->touches.count; i++) {
        if (touch_is_rigid(context, &work->touches.items[i]))
            add_collision(work, &work->touches.items[i], event);
    }
    const ImpactResult result = solve(work);
    record(work, &result);
    for (int i = 0; i < list->count; i++) {
        Flight *flight = &context->flights[list->balls[i]];
        flight->path.velocity = context->bodies[list->balls[i]].velocity;
        flight->spin = context->bodies[list->balls[i]].spin;
    }
    return result;
}

/* Counts the event against the cluster's balls. Returns whether that has made them too dear. */
static bool charge(Workspace *work, int knocks)
{
    bool too_dear = false;
    for (int i = 0; i < work->cluster.list.count; i++) {
        Flight *flight = &work->context.flights[work->cluster.list.balls[i]];
        if (is_in_running_pile(flight))
            continue;
        flight->knocks += knocks;
        too_dear |= is_over_budget(work, flight);
    }
    return too_dear;
}

static bool involves_pile(const StepContext *context, const Touch *touch)
{
    return is_in_running_pile(&context->flights[touch->ball]) ||
           (touch->other != NO_BALL && is_in_running_pile(&context->flights[touch->other]));
}

static bool lands_on_pile(const Workspace *work)
{
    for (int i = 0; i < work->impact.count; i++) {
        const Contact *contact = &work->impact.collisions[i].contact;
        if (involves_pile(&work->context, &contact->touch) &&
            contact_speeds_in(contact, work->context.bodies).normal <= LASTING_SPEED)
            return true;
    }
    return false;
}

/* Links and attraction always last. */
static void keep_lasting_touches(Workspace *work)
{
    const StepContext *context = &work->context;
    int kept = 0;
    for (int i = 0; i < work->touches.count; i++) {
        const Touch touch = work->touches.items[i];
        const bool lasts = touch.partner.kind == PARTNER_NONE || touch_link(context, &touch) ||
                           (!involves_pile(context, &touch) && touch_lasts(context, &touch));
        if (lasts)
            work->touches.items[kept++] = touch;
    }
    work->touches.count = kept;
}

static void meet_together(Workspace *work, const Encounter *event)
{
    cluster_clear(&work->cluster);
    cluster_add(work, event->ball);
    if (event->partner.kind == PARTNER_BALL)
        cluster_add(work, event->partner.index);
    cluster_flood(work, FLOOD_IMPACT);
    const ImpactResult result = collide(work, event);
    if (charge(work, result.knocks) || lands_on_pile(work)) {
        cluster_flood(work, FLOOD_NEW_PILE);
    } else {
        keep_lasting_touches(work);
        if (work->context.forces.attraction != 0 && work->cluster.list.count > EXACT_STARS)
            work->context.flights[event->ball].regime = REGIME_PILE; /* and so its whole island */
    }
    cluster_regroup(work);
}

static void wake_pile(Workspace *work, int ball)
{
    cluster_clear(&work->cluster);
    cluster_add(work, ball);
    cluster_flood(work, FLOOD_SLEEPERS);
    cluster_regroup(work);
}

void events_take_next(Workspace *work)
{
    StepContext *context = &work->context;
    assert(work->queue.count > 0);
    workspace_prefetch_events(work);
    const Encounter event = work->queue.heap[1];
    assert(event.time >= context->now && context->flights[event.ball].regime != REGIME_ASLEEP);
    context->now = lesser(event.time, work->broad.horizon);
    if (event.partner.kind == PARTNER_BALL) {
        const Flight *other = &context->flights[event.partner.index];
        if (other->regime == REGIME_ASLEEP && context->balls[event.partner.index].in_pile)
            wake_pile(work, event.partner.index);
        if (other->legs != event.partner_legs) {
            forecast_again(work, event.ball);
            return;
        }
        if (smooth_impact(work, event.ball, event.partner.index))
            return;
    }
    if (!single_impact(work, &event))
        meet_together(work, &event);
}
