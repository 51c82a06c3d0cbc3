#include "physics/step/cluster.h"

#include "physics/island/free_flight.h"
#include "physics/island/narrow_phase.h"
#include "physics/island/pile.h"
#include "physics/island/rattle.h"
#include "physics/step/forecast.h"

void cluster_clear(Cluster *cluster)
{
    while (cluster->list.count > 0)
        cluster->place[cluster->list.balls[--cluster->list.count]] = 0;
}

static void enlist(Workspace *work, int ball, Vec2 acceleration)
{
    const StepContext *context = &work->context;
    const Vec2 weight = vec_scale(context->forces.gravity, context->balls[ball].gravity_scale);
    const bool is_free = context->flights[ball].regime == REGIME_FREE;
    Cluster *cluster = &work->cluster;
    cluster->accelerations[cluster->list.count] = (Acceleration){
        acceleration, is_free || context->flights[ball].is_hinge ? acceleration : weight};
    cluster->list.balls[cluster->list.count++] = ball;
    cluster->place[ball] = cluster->list.count;
}

static void add_island(Workspace *work, Island *island)
{
    StepContext *context = &work->context;
    for (int i = 0; i < island->member_count; i++)
        enlist(work, island->members[i], rattle_acceleration(context, island, island->members[i]));
    rattle_cut(context, &work->solver, island);
    for (int i = 0; i < island->member_count; i++)
        flight_next_leg(&context->flights[island->members[i]], context->now);
    island_dissolve(context, island);
}

void cluster_add(Workspace *work, int ball)
{
    StepContext *context = &work->context;
    Flight *flight = &context->flights[ball];
    if (work->cluster.place[ball])
        return;
    switch (flight->regime) {
    case REGIME_FREE:
        enlist(work, ball, free_flight_cut(context, ball));
        break;
    case REGIME_EXACT:
        add_island(work, &work->islands.items[flight->island]);
        break;
    case REGIME_PILE:
        enlist(work, ball, (Vec2){0, 0});
        pile_cut(context, ball);
        break;
    case REGIME_ASLEEP:
        enlist(work, ball, (Vec2){0, 0});
        work->woken.balls[work->woken.count++] = ball;
        flight->regime = REGIME_FREE;
        flight->since = context->now;
        flight->legs++;
        break;
    }
}

static bool floods_into(const Workspace *work, Flood flood, int ball)
{
    const Flight *flight = &work->context.flights[ball];
    if (flood == FLOOD_IMPACT) /* a sleeping pile wakes only when it is hit itself */
        return flight->regime != REGIME_ASLEEP || !work->context.balls[ball].in_pile;
    if (flood == FLOOD_NEW_PILE)
        return !is_in_running_pile(flight);
    return flight->regime == REGIME_ASLEEP || work->cluster.place[ball];
}

/* Each pair is listed once, by the ball that comes first in the cluster. A running pile's balls
 * list nothing. */
static void flood_balls(Workspace *work, Flood flood, int ball, const Box *near)
{
    StepContext *context = &work->context;
    const Flight *flight = &context->flights[ball];
    const int count = broad_phase_search(&work->broad, box_pack(*near));
    for (int i = 0; i < count; i++) {
        const int other = work->broad.found[i];
        const Flight *its = &context->flights[other];
        const int place = work->cluster.place[other];
        if (place > 0 && place <= work->cluster.place[ball] && !is_in_running_pile(its))
            continue;
        const double margin = flood == FLOOD_IMPACT
                                  ? flight_touch_gap(flight)
                                  : PILE_MARGIN * lesser(flight->radius, its->radius);
        if (!balls_can_collide(context, ball, other) ||
            gap_between(context, ball, other) > margin || !floods_into(work, flood, other))
            continue;
        cluster_add(work, other);
        touches_add(context, &work->touches, touch_of_balls(context, ball, other));
    }
}

static void flood_fixtures(Workspace *work, int ball, const Box *near)
{
    StepContext *context = &work->context;
    const Flight *flight = &context->flights[ball];
    const int count = context_search(context, ball, near);
    for (int i = 0; i < count; i++) {
        const Touch touch = touch_of_fixture(ball, context->found[i]);
        if (touch_nearest(context, &touch, AT_START).gap <= flight_margin(flight))
            touches_add(context, &work->touches, touch);
    }
}

static void flood_forces(Workspace *work, int ball, int first)
{
    StepContext *context = &work->context;
    const Link *links = context->forces.links;
    for (int at = context->balls[ball].first_link; at != NO_LINK;
         at = link_next(&links[at], ball)) {
        if (link_far_ball(&links[at], ball) != NO_BALL)
            cluster_add(work, link_far_ball(&links[at], ball));
        if (links[at].ball == ball && context->balls[ball].tied)
            touches_add(context, &work->touches, touch_of_link(context, at));
    }
    if (context->forces.attraction != 0) {
        for (int other = 0; ball == first && other < context->forces.ball_count; other++)
            cluster_add(work, other);
        touches_add(context, &work->touches, touch_joining(ball, first));
    }
}

void cluster_flood(Workspace *work, Flood flood)
{
    StepContext *context = &work->context;
    work->touches.count = 0;
    for (int i = 0; i < work->cluster.list.count; i++) {
        const int ball = work->cluster.list.balls[i];
        Flight *flight = &context->flights[ball];
        if (is_in_running_pile(flight))
            continue;
        if (flood != FLOOD_IMPACT) {
            flight->regime = REGIME_PILE;
            flight->is_soft = flight->stays_in_pile = true;
            flight->knocks = 0;
            touches_add(context, &work->touches, touch_joining(ball, ball));
        }
        const Box near =
            box_around(flight->is_hinge ? context_pivot(context, ball) : flight->path.start,
                       flight->radius * (1 + PILE_MARGIN));
        flood_balls(work, flood, ball, &near);
        flood_fixtures(work, ball, &near);
        flood_forces(work, ball, work->cluster.list.balls[0]);
    }
    work->work += work->cluster.list.count + work->touches.count;
}

void cluster_regroup(Workspace *work)
{
    StepContext *context = &work->context;
    const BallList *list = &work->cluster.list;
    for (int i = islands_build(&work->islands, context, &work->touches); i < work->islands.count;
         i++)
        workspace_plan_island(work, &work->islands.items[i]);
    if (context->out_of_memory)
        return;
    for (int i = 0; i < list->count; i++) {
        if (context->flights[list->balls[i]].regime == REGIME_FREE)
            free_flight_plan(context, list->balls[i]);
    }
    for (int i = 0; i < list->count; i++)
        forecast_again(work, list->balls[i]);
}
