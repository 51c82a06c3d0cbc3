#undef NDEBUG /* the callers ask VALIDATING */
#include "physics/step/validate.h"

#include <assert.h>

#include "physics/island/narrow_phase.h"
#include "physics/step/forecast.h"

/* Every pair is tried, so larger worlds are left out. */
enum { MOST_BALLS = 48, MOST_FIXTURES = 100 };

/* Radii; an exact island's path is only close to where a leg that is cut short ends. */
static const double MOST_SINKING = 0.02;

static bool is_small(const StepContext *context)
{
    return context->forces.ball_count <= MOST_BALLS &&
           context->stage->fixture_count <= MOST_FIXTURES;
}

static int fixtures_and_walls(const Stage *stage)
{
    return stage->fixture_count + (stage->walls ? WALL_COUNT : 0);
}

static void validate_island(const Workspace *work, int index)
{
    const Island *island = &work->islands.items[index];
    const Flight *flights = work->context.flights;
    for (int i = 0; i < island->member_count; i++) {
        const Flight *flight = &flights[island->members[i]];
        assert(flight->island == index && flight->regime == island->regime);
        assert(island->regime == REGIME_PILE || flight->since == island->since);
    }
    for (int i = 0; i < island->contact_count; i++) {
        const Contact *contact = &island->contacts[i];
        assert(flights[contact->touch.ball].island == index);
        assert(contact->touch.other == NO_BALL || flights[contact->touch.other].island == index);
        assert(contact->total.normal >= contact->least);
    }
}

static void validate_membership(const Workspace *work)
{
    int members = 0;
    for (int i = 0; i < work->islands.count; i++) {
        if (work->islands.items[i].regime != REGIME_FREE) {
            validate_island(work, i);
            members += work->islands.items[i].member_count;
        }
    }
    for (int ball = 0; ball < work->context.forces.ball_count; ball++) {
        const Flight *flight = &work->context.flights[ball];
        const bool in_island = flight->regime == REGIME_EXACT || flight->regime == REGIME_PILE;
        assert(in_island == (flight->island != NO_ISLAND));
        assert(flight->regime != REGIME_FREE || !work->context.balls[ball].tied);
        members -= in_island;
    }
    assert(members == 0);
}

/* m */
static double gap_at(const StepContext *context, int ball, Partner partner, double time)
{
    const Flight *flight = &context->flights[ball];
    const Vec2 centre = flight_position_at(flight, time);
    if (partner.kind != PARTNER_BALL)
        return fixture_separation(&context->stage->fixtures[partner.index], centre, flight->radius)
            .gap;
    const Flight *other = &context->flights[partner.index];
    return vec_distance(centre, flight_position_at(other, time)) - flight->radius - other->radius;
}

/* The queue may be late by the time that it takes to sink through the slack, or back into an
 * overlap that a pile has left. */
static void validate_meeting(const Workspace *work, int ball, Partner partner, double earliest)
{
    const StepContext *context = &work->context;
    const Flight *flight = &context->flights[ball];
    const double time = forecast_meeting(work, ball, partner);
    if (time >= earliest || flight->regime == REGIME_PILE ||
        (partner.kind == PARTNER_BALL && context->flights[partner.index].regime == REGIME_PILE))
        return;
    const double until = lesser(earliest, work->broad.horizon);
    assert(gap_at(context, ball, partner, time) - gap_at(context, ball, partner, until) <=
           MOST_SINKING * flight->radius);
}

void validate_events(const Workspace *work)
{
    const StepContext *context = &work->context;
    if (!is_small(context) || context->diverged || context->out_of_memory)
        return;
    validate_membership(work);
    const double earliest = work->queue.count > 0 ? work->queue.heap[1].time : INFINITY;
    for (int ball = 0; ball < context->forces.ball_count; ball++) {
        assert(event_queue_time(&work->queue, ball) >= earliest);
        if (context->flights[ball].regime == REGIME_ASLEEP || context->flights[ball].is_hinge)
            continue;
        for (int other = 0; other < first_hinge(&context->forces); other++) {
            if (other != ball)
                validate_meeting(work, ball, (Partner){PARTNER_BALL, other}, earliest);
        }
        for (int fixture = 0; fixture < fixtures_and_walls(context->stage); fixture++) {
            if (context->stage->fixtures[fixture].kind != FIXTURE_HINGED)
                validate_meeting(work, ball, (Partner){PARTNER_FIXTURE, fixture}, earliest);
        }
    }
}

static bool is_exact(const Flight *flight)
{
    return flight->regime == REGIME_FREE || flight->regime == REGIME_EXACT;
}

/* This looks at the ends of the paths. Easing an old overlap out may make a new one after that. */
static void validate_gaps(const StepContext *context, int ball)
{
    const Flight *flight = &context->flights[ball];
    const Vec2 start = context->balls[ball].centre.position;
    const double most = MOST_SINKING * flight->radius;
    for (int i = 0; i < fixtures_and_walls(context->stage); i++) {
        const Fixture *fixture = &context->stage->fixtures[i];
        assert(fixture->kind == FIXTURE_HINGED ||
               gap_at(context, ball, (Partner){PARTNER_FIXTURE, i}, context->length) >=
                   lesser(fixture_separation(fixture, start, flight->radius).gap, 0) - most);
    }
    for (int i = 0; i < ball; i++) {
        const Flight *other = &context->flights[i];
        if (!is_exact(other) || !balls_can_collide(context, ball, i))
            continue;
        const double reach = flight->radius + other->radius;
        assert(gap_at(context, ball, (Partner){PARTNER_BALL, i}, context->length) >=
               lesser(vec_distance(start, context->balls[i].centre.position) - reach, 0) -
                   MOST_SINKING * reach);
    }
}

void validate_result(const Workspace *work)
{
    const StepContext *context = &work->context;
    assert(context->ledger.lost >= 0 && context->ledger.impacts >= 0);
    if (!is_small(context))
        return;
    validate_membership(work);
    for (int ball = 0; ball < first_hinge(&context->forces); ball++) {
        if (is_exact(&context->flights[ball]))
            validate_gaps(context, ball);
    }
}
