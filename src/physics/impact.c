#include "physics/impact.h"

#include "physics/forecast.h"
#include "physics/support.h"
#include "physics/tolerances.h"

enum {
    /* Legs in one step that show a ball to be jammed. Galperin's 31,415 impacts must fit. */
    JAMMED_LEGS = 50000,
    /* Once a step has had this many touches, plus so many per ball, it is far quicker to call a
     * ball jammed. That bounds the time of any step. */
    PATIENT_TOUCHES = 200000,
    PATIENT_TOUCHES_PER_BALL = 500,
    HASTILY_JAMMED_LEGS = 64,
    /* A light ball between a heavy one and the floor would go back and forth about as often as
     * their ratio of masses. After this many turns it is jammed, and the heavy one meets it as
     * part of the floor. */
    JAMMED_SQUEEZES = 32,
    /* For the support of a landing, in which rolling resistance and friction affect each other. */
    LANDING_SWEEPS = 4,
    /* An appointment with a wider gap than this many slacks was only a cautious guess. */
    TOUCHING_SLACKS = 1000,
};

/* A series of bounces at speed v under acceleration a dies out within 2 v / (a (1 - bounce)). If
 * that is under twice this many steps, the ball lands at once instead. */
static const double LANDING_STEPS = 10;
/* An elastic series never dies out; it lands if a bounce lasts under twice this share of a step. */
static const double ELASTIC_LANDING_STEPS = 0.01;

/* Radii. Past PILE_DEEPEST each touch still sinks by a slack, and a flurry of them adds up. */
static const double CRUSHED_DEPTH = PILE_DEEPEST + 0.02;

/* The cosine under which a kick counts as square to a ball's support. */
static const double SQUARE_COSINE = 1e-7;

/* The one or two balls in an impact. */
typedef struct {
    int balls[2];
    int count;
} Party;

static Separation separation_now(const Step *step, int ball, Partner partner)
{
    const Flight *a = &step->flights[ball];
    if (!partner_is_ball(partner))
        return fixture_separation(step_fixture(step, partner), a->path.start, a->radius);
    const Flight *b = &step->flights[partner];
    return separation_of(vec_sub(a->path.start, b->path.start), a->radius + b->radius);
}

/* A ball's support ends with a kick, or it would go on pushing from a distance and pump energy.
 * Only a smooth surface that the ball is kicked along carries on. A ball pressed by another keeps
 * its push too, since that one is taking the opposite push; but not in a step so long that a push
 * the size of its weight would throw it further than its radius. */
static bool keeps_support(const Step *step, const Flight *flight, const Body *after)
{
    if (!flight->supported)
        return true;
    if (flight->pressed &&
        vec_length(step->world->stage->gravity) * square(step->length) < flight->radius)
        return true;
    const Vec2 kick = vec_sub(after->velocity, flight->path.velocity);
    return flight->spin_push == 0 && after->spin == flight->spin &&
           square(vec_dot(kick, flight->push)) <
               square(SQUARE_COSINE) * vec_square(kick) * vec_square(flight->push);
}

static void strike(Step *step, int ball, const Body *after)
{
    if (!keeps_support(step, &step->flights[ball], after))
        flight_release(&step->flights[ball]);
    flight_kick(step, ball, after);
}

/* `squeezes` goes up at each touch of the other kind than the last: free, fixed, free, ... */
static void count_inelastic_touch(Flight *flight, const Body *other)
{
    flight->crowded |= ++flight->inelastic_touches > CROWDING_TOUCHES;
    const bool expects_fixed = flight->squeezes % 2 == 1;
    flight->squeezes += (other->inverse_mass == 0) == expects_fixed;
}

/* Has the contact carry the balls for the rest of the step. */
static void land(Step *step, const Party *party, Contact *contact, Surface surface)
{
    Body bodies[2] = {0};
    for (int i = 0; i < party->count; i++)
        bodies[i] = flight_end_body(step, party->balls[i]);
    contact->total = (Impulse){0, 0, 0};
    contact_prepare(contact, &bodies[0], &bodies[1], surface);
    for (int sweep = 0; sweep < (surface.rolling > 0 ? LANDING_SWEEPS : 1); sweep++)
        contact_relax(contact, &bodies[0], &bodies[1]);
    for (int i = 0; i < party->count; i++)
        flight_support(step, party->balls[i], &bodies[i]);
    support_note_pressure(step, contact);
}

/* m/s; a touch no faster than this lands. `pressing` is the acceleration into the contact. */
static double landing_speed(const Step *step, const Party *party, double bounce, double pressing)
{
    const double steps = LANDING_STEPS * (1 - bounce) + ELASTIC_LANDING_STEPS;
    const bool crowded = step->flights[party->balls[0]].crowded ||
                         step->flights[party->balls[party->count - 1]].crowded;
    return greater(steps * pressing * step->length, crowded ? PILE_SPEED : 0);
}

static void plan_party(Step *step, const Party *party)
{
    for (int i = 0; i < party->count; i++)
        flight_plan(step, party->balls[i]);
}

static void collide(Step *step, const Party *party, Contact *contact, Vec2 acceleration)
{
    Body bodies[2] = {0};
    for (int i = 0; i < party->count; i++)
        bodies[i] = flight_body(step, party->balls[i]);
    const Surface surface = step_surface(step, contact->ball, contact->partner);
    const double approach =
        vec_dot(vec_sub(bodies[1].velocity, bodies[0].velocity), contact->normal);
    const double pressing = -vec_dot(acceleration, contact->normal);
    const bool bounces = approach > landing_speed(step, party, surface.bounce, pressing);

    contact->target = bounces ? surface.bounce * approach : 0;
    contact_prepare(contact, &bodies[0], &bodies[1], surface);
    contact_relax(contact, &bodies[0], &bodies[1]);
    for (int i = 0; i < party->count; i++) {
        strike(step, party->balls[i], &bodies[i]);
        if (!bounces || surface.bounce < 1)
            count_inelastic_touch(&step->flights[party->balls[i]], &bodies[1 - i]);
    }
    plan_party(step, party);
    if (bounces)
        step->ledger.impacts++;
    else
        land(step, party, contact, surface);
}

/* Stops the balls that have been touched without end, or are being driven into a fixture. Returns
 * whether any can still move. */
static bool stop_jammed(Step *step, const Party *party, double gap)
{
    const long long patience =
        PATIENT_TOUCHES + (long long)PATIENT_TOUCHES_PER_BALL * step->world->ball_count;
    const int most_legs = ++step->touches > patience ? HASTILY_JAMMED_LEGS : JAMMED_LEGS;
    bool movable = false;
    for (int i = 0; i < party->count; i++) {
        Flight *flight = &step->flights[party->balls[i]];
        const bool crushed = party->count == 1 && gap < -CRUSHED_DEPTH * flight->radius;
        if (flight->legs > most_legs || flight->squeezes > JAMMED_SQUEEZES || crushed) {
            flight_kick(step, party->balls[i], &(Body){0});
            flight->jammed = true;
        }
        movable |= !flight->jammed;
    }
    return movable;
}

static void meet(Step *step, int ball, Partner partner)
{
    const Party party = {{ball, partner}, partner_is_ball(partner) ? 2 : 1};
    Vec2 acceleration = flight_acceleration(step, ball);
    if (partner_is_ball(partner))
        acceleration = vec_sub(acceleration, flight_acceleration(step, partner));
    for (int i = 0; i < party.count; i++)
        flight_cut(step, party.balls[i]);

    const Separation apart = separation_now(step, ball, partner);
    if (stop_jammed(step, &party, apart.gap) &&
        apart.gap < TOUCHING_SLACKS * step->flights[ball].slack) {
        Contact contact = {.ball = ball, .partner = partner, .normal = apart.normal};
        collide(step, &party, &contact, acceleration);
    } else {
        plan_party(step, &party);
    }
    for (int i = 0; i < party.count; i++)
        forecast_again(step, party.balls[i]);
}

/* Impacts in order of time are all over the place. This fetches the balls of the next one, and the
 * places in the grid of this one's. */
ALWAYS_INLINE void look_ahead(const Step *step, const Appointment *now, const Appointment *later)
{
    step_prefetch(step, later->ball);
    step_prefetch(step, later->partner);
    grid_prefetch(&step->grid, now->ball);
    if (partner_is_ball(now->partner))
        grid_prefetch(&step->grid, now->partner);
}

void impact_next(Step *step)
{
    const Appointment next = step->agenda.heap[1];
    if (step->prefetched_balls > 0)
        look_ahead(step, &next, agenda_runner_up(&step->agenda));
    step->now = lesser(next.time, step->horizon);
    if (partner_is_ball(next.partner) && step->flights[next.partner].legs != next.partner_legs)
        forecast_again(step, next.ball);
    else
        meet(step, next.ball, next.partner);
}
