#include "physics/support.h"

#include "base/array.h"
#include "physics/tolerances.h"

enum {
    /* A heavy ball on a light one needs about as many sweeps as their ratio of masses. Small
     * problems can afford that; large ones converge over several steps, by warm starting. */
    SWEEP_BUDGET = 6000, /* contacts times sweeps */
    FEWEST_SWEEPS = 8,
    MOST_SWEEPS = 1000,
    /* Neighbours in the list share a ball, so each would wait for the one before. Taking turns
     * from several parts of the list lets the processor overlap them. */
    LANES = 4,
};

/* A sweep that changes the impulses by less than this share of their size has converged. */
static const double CONVERGED = 1e-13;

/* Successive over-relaxation: inside a pile each normal impulse overshoots by this factor. The slow
 * squashing of a deep pile then converges about w / (2 - w) times sooner, at no cost. */
static const double OVER_RELAXATION = 1.8;

/* How many of the things in a contact are crowded. A fixture counts as its ball does. */
typedef enum { BOTH_LONE, ONE_CROWDED, BOTH_CROWDED } Crowding;

/* What the solver does not take is left to be found as an impact, and may bounce. */
static bool is_sustained(Crowding crowding, double parting_speed)
{
    if (crowding == BOTH_LONE)
        return fabs(parting_speed) <= LONE_STILL_SPEED;
    return crowding == BOTH_CROWDED || parting_speed > -PILE_SPEED;
}

static inline void add_contact(Step *step, int ball, Partner partner, Separation apart,
                               Crowding crowding)
{
    if (step->contact_count == step->contact_capacity) {
        Contact *contacts = array_reserve(step->contacts, &step->contact_capacity,
                                          step->contact_count + 1, sizeof *contacts);
        if (!contacts) {
            step->status = WORLD_OUT_OF_MEMORY;
            return;
        }
        step->contacts = contacts;
    }
    Contact *contact = &step->contacts[step->contact_count++];
    contact->ball = ball;
    contact->partner = partner;
    contact->normal = apart.normal;
    /* Across a gap, a pile's balls may approach just fast enough to close it in this step. */
    contact->target = crowding == BOTH_LONE ? 0 : -positive_part(apart.gap) * step->world->rate;
}

bool support_find_fixtures(Step *step, int ball, const Box *near)
{
    Flight *flight = &step->flights[ball];
    const Stage *stage = step->world->stage;
    const Crowding crowding = flight->crowded ? BOTH_CROWDED : BOTH_LONE;
    const double margin = flight_margin(flight, flight->crowded, flight->radius);
    const int count = stage_search(stage, near, step->found);
    for (int i = 0; i < count; i++) {
        const int index = step->found[i];
        const Separation apart =
            fixture_separation(&stage->fixtures[index], flight->path.start, flight->radius);
        flight->needs_easing |= apart.gap < -flight->slack / 2;
        if (apart.gap <= margin &&
            is_sustained(crowding, vec_dot(flight->path.velocity, apart.normal)))
            add_contact(step, ball, partner_fixture(index), apart, crowding);
    }
    return count > 0;
}

void support_find_pairs(Step *step)
{
    for (int i = 0; i < step->pairs.count; i++) {
        const Pair pair = step->pairs.items[i];
        const Flight *a = &step->flights[pair.a];
        const Flight *b = &step->flights[pair.b];
        const Crowding crowding = (Crowding)(a->crowded + b->crowded);
        const Vec2 offset = vec_sub(a->path.start, b->path.start);
        const Vec2 velocity = vec_sub(a->path.velocity, b->path.velocity);
        const double reach = a->radius + b->radius;
        const double margin = flight_margin(a, crowding != BOTH_LONE, lesser(a->radius, b->radius));
        /* Inside a pile, the solver also takes the gaps that would close during the step. */
        const double closing = crowding == BOTH_CROWDED
                                   ? positive_part(-2 * vec_dot(offset, velocity)) * step->length
                                   : 0;
        if (vec_square(offset) - closing > square(reach + margin))
            continue;
        const Separation apart = separation_of(offset, reach);
        if (is_sustained(crowding, vec_dot(velocity, apart.normal)))
            add_contact(step, pair.a, pair.b, apart, crowding);
    }
}

static inline Body *body_of(const Step *step, Partner partner)
{
    return &step->bodies[1 + int_max(partner, -1)];
}

static Impulse recall(const World *world, const Contact *contact)
{
    int at = world->balls[contact->ball].first_load;
    while (at != NO_LOAD && world->loads[at].partner != contact->partner)
        at = world->loads[at].next;
    return at == NO_LOAD ? (Impulse){0, 0, 0} : world->loads[at].impulse;
}

static void warm_start(Step *step)
{
    step->bodies[0] = (Body){0};
    for (int ball = 0; ball < step->world->ball_count; ball++)
        *body_of(step, ball) = flight_end_body(step, ball);
    for (int i = 0; i < step->contact_count; i++) {
        Contact *contact = &step->contacts[i];
        Body *a = body_of(step, contact->ball);
        Body *b = body_of(step, contact->partner);
        contact_prepare(contact, a, b, step_surface(step, contact->ball, contact->partner));
        if (partner_is_ball(contact->partner) && step->world->balls[contact->ball].crowded)
            contact->mass.normal *= OVER_RELAXATION;
        contact->total = recall(step->world, contact);
        if (contact->rolling == 0)
            contact->total.roll = 0;
        contact_apply(contact, a, b, contact->total);
    }
}

/* Returns whether another sweep would help. */
static bool sweep(Step *step)
{
    const int count = step->contact_count;
    const int lane_length = (count + LANES - 1) / LANES;
    Contact *contacts = step->contacts;
    bool unsettled = false;
    for (int first = 0; first < lane_length; first++) {
        for (int i = first; i < count; i += lane_length) {
            Contact *contact = &contacts[i];
            const Impulse change = contact_relax(contact, body_of(step, contact->ball),
                                                 body_of(step, contact->partner));
            if (!unsettled)
                unsettled = fabs(change.normal) + fabs(change.slide) + fabs(change.roll) >
                            CONVERGED * contact->total.normal;
        }
    }
    return unsettled;
}

void support_note_pressure(Step *step, const Contact *contact)
{
    if (!partner_is_ball(contact->partner) ||
        contact->total.normal <= PRESSED_SPEED * contact->mass.normal)
        return;
    Flight *a = &step->flights[contact->ball];
    Flight *b = &step->flights[contact->partner];
    a->pressed = a->crowded = b->pressed = b->crowded = true;
}

static void push_flights(Step *step)
{
    for (int i = 0; i < step->contact_count; i++) {
        const Contact *contact = &step->contacts[i];
        if (contact->total.normal == 0)
            continue;
        step->flights[contact->ball].loaded_contacts++;
        if (partner_is_ball(contact->partner))
            step->flights[contact->partner].loaded_contacts++;
        support_note_pressure(step, contact);
    }
    for (int ball = 0; ball < step->world->ball_count; ball++) {
        if (step->flights[ball].loaded_contacts > 0)
            flight_support(step, ball, body_of(step, ball));
    }
}

void support_solve(Step *step)
{
    if (step->contact_count == 0)
        return;
    warm_start(step);
    int sweeps = int_clamp(SWEEP_BUDGET / step->contact_count, FEWEST_SWEEPS, MOST_SWEEPS);
    while (sweeps > 0 && sweep(step))
        sweeps--;
    push_flights(step);
}

void support_remember(const Step *step, World *world)
{
    world->load_count = 0;
    for (int i = 0; i < step->contact_count; i++) {
        const Contact *contact = &step->contacts[i];
        if (contact->total.normal == 0)
            continue;
        Ball *ball = &world->balls[contact->ball];
        world->loads[world->load_count] =
            (Load){contact->partner, ball->first_load, contact->total};
        ball->first_load = world->load_count++;
    }
}
