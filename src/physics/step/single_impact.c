#include "physics/step/single_impact.h"

#include "physics/island/free_flight.h"
#include "physics/island/narrow_phase.h"
#include "physics/island/pile.h"
#include "physics/step/forecast.h"

/* The one or two balls in the impact. */
typedef struct {
    int balls[2];
    int count;
    int in_pile; /* how many of them are */
} Party;

ALWAYS_INLINE bool is_simple(const Workspace *work, Party *party)
{
    for (int i = 0; i < party->count; i++) {
        const Flight *flight = &work->context.flights[party->balls[i]];
        if (flight->regime == REGIME_PILE)
            party->in_pile++;
        else if (flight->regime != REGIME_FREE || flight->is_hinge || is_over_budget(work, flight))
            return false;
    }
    const bool has_hinge = work->context.flights[party->balls[party->count - 1]].is_hinge;
    return !has_hinge || party->in_pile == party->count;
}

/* Returns the acceleration that the ball had. */
ALWAYS_INLINE Vec2 cut(StepContext *context, int ball)
{
    if (context->flights[ball].regime == REGIME_FREE)
        return free_flight_cut(context, ball);
    pile_cut(context, ball);
    return (Vec2){0, 0};
}

/* Starts the balls' legs at the given velocities. */
ALWAYS_INLINE void launch(StepContext *context, const Party *party, const Body *bodies)
{
    for (int i = 0; i < party->count; i++) {
        Flight *flight = &context->flights[party->balls[i]];
        flight->path.velocity = bodies[i].velocity;
        flight->spin = bodies[i].spin;
        if (flight->regime == REGIME_FREE)
            free_flight_plan(context, party->balls[i]);
    }
}

/* A light ball between a heavy one and the floor would go back and forth about as often as their
 * ratio of masses, and a pile has no time for that. It stops only as it hits something immovable,
 * which can take its momentum. */
static void jam_if_trapped(StepContext *context, int ball, Body *body, const Body *other)
{
    Flight *flight = &context->flights[ball];
    if (body->inverse_mass == 0 || body->inverse_mass < other->inverse_mass ||
        ++flight->knocks <= JAMMED_KNOCKS || other->inverse_mass > 0)
        return;
    context->ledger.lost += ball_kinetic(&context->balls[ball], body->velocity, body->spin);
    flight->jammed = true;
    *body = (Body){.radius = body->radius};
}

ALWAYS_INLINE void count_knocks(StepContext *context, const Party *party, Body *bodies,
                                double bounce)
{
    for (int i = 0; i < party->count; i++) {
        Flight *flight = &context->flights[party->balls[i]];
        if (party->in_pile == party->count && (bounce == 0 || flight->knocks > LEAST_PATIENCE))
            flight->is_soft = flight->stays_in_pile = true;
        if (flight->regime == REGIME_PILE)
            jam_if_trapped(context, party->balls[i], &bodies[i], &bodies[1 - i]);
        else
            flight->knocks += party->count == 2 && bounce < 1;
    }
}

/* A ball of a pile that is knocked back at a driven plank again and again is being nipped. */
static void stall_at_nip(StepContext *context, const Touch *touch)
{
    if (context->flights[touch->ball].knocks > STALL_KNOCKS &&
        context_is_driving(context, touch->other))
        context_stall(context, touch->other);
}

ALWAYS_INLINE void book(StepContext *context, const Contact *contact, double lost, bool bounces)
{
    context->ledger.lost += lost;
    context->ledger.impacts += bounces;
    if (bounces && context->log)
        contact_record(context, contact, -contact->start.normal, contact->total.normal);
}

/* Whether a third thing touches shows only in the search that follows an impact. That is so rare
 * that it is quicker to take the impact back then than to look first. */
ALWAYS_INLINE bool take(Workspace *work, const Touch touch)
{
    StepContext *context = &work->context;
    const bool of_balls = touch.partner.kind != PARTNER_FIXTURE;
    Party party = {{touch.ball, touch.other}, of_balls ? 2 : 1, 0};
    if (!is_simple(work, &party))
        return false;
    Vec2 acceleration = cut(context, touch.ball);
    if (of_balls)
        acceleration = vec_sub(acceleration, cut(context, touch.other));

    const Body before[] = {context_starting_body(context, touch.ball),
                           of_balls ? context_starting_body(context, touch.other)
                                    : (Body){.radius = 0}};
    Contact contact;
    contact_between(context, &touch, &before[0], &before[1], &contact);
    Body after[] = {before[0], before[1]};
    const double bounce = touch_surface(context, &touch).bounce;
    const bool touches = contact.gap <= flight_touch_gap(&context->flights[touch.ball]);
    const double pressing = -vec_dot(acceleration, contact.normal);
    const double across = contact_speed_across(&contact, &before[0], &before[1]);
    const bool bounces =
        touches &&
        -contact.start.normal > landing_speed_of(context, &contact, across, bounce, pressing);
    if (party.in_pile < party.count && (!bounces || bounce == 0)) {
        launch(context, &party, before);
        return false;
    }
    const double lost =
        touches ? impact_solve_one(&contact, &after[0], &after[1], bounces ? bounce : 0) : 0;
    count_knocks(context, &party, after, bounces ? bounce : 0);
    launch(context, &party, after);
    if (contact.is_hinged)
        stall_at_nip(context, &touch);
    int touching = 0;
    for (int i = 0; i < party.count; i++)
        touching = int_max(touching, forecast_again(work, party.balls[i]));
    if (touching > 1 && party.in_pile == 0) {
        launch(context, &party, before);
        return false;
    }
    book(context, &contact, lost, bounces);
    work->work += party.count;
    return true;
}

static bool take_any(Workspace *work, Touch touch)
{
    return take(work, touch);
}

/* Two balls get a copy of their own, from which the compiler drops every other kind of partner. */
bool single_impact(Workspace *work, const Encounter *event)
{
    if (event->partner.kind != PARTNER_BALL)
        return take_any(work, touch_of_fixture(event->ball, event->partner.index));
    const Touch touch = touch_of_balls(&work->context, event->ball, event->partner.index);
    if (touch.partner.kind != PARTNER_BALL)
        return take_any(work, touch);
    return take(work, (Touch){touch.ball, touch.other, {PARTNER_BALL, touch.other}});
}
