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

typedef struct {
    int ball;
    Partner partner;
    Separation apart;
    Vec2 relative_velocity;
    bool crowded;
} Touch;

static double touch_margin(const Flight *flight, bool crowded, double radius)
{
    return crowded ? PILE_MARGIN * radius : LONE_TOUCH_SLACKS * flight->slack;
}

static inline void add_if_sustained(Step *step, const Touch *touch)
{
    const double parting = vec_dot(touch->relative_velocity, touch->apart.normal);
    if (touch->crowded ? parting < -PILE_SPEED : fabs(parting) > LONE_STILL_SPEED)
        return;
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
    contact->ball = touch->ball;
    contact->partner = touch->partner;
    contact->normal = touch->apart.normal;
    /* Across a gap, a pile's balls may approach just fast enough to close it in this step. */
    contact->target = touch->crowded ? -greater(touch->apart.gap, 0) * step->world->rate : 0;
}

void support_find_fixtures(Step *step, int ball)
{
    Flight *flight = &step->flights[ball];
    const Stage *stage = step->world->stage;
    const double margin = touch_margin(flight, flight->crowded, flight->radius);
    const Box near = box_around(flight->path.start, flight->radius + margin);
    const int count = stage_search(stage, &near, step->found);
    for (int i = 0; i < count; i++) {
        const int index = step->found[i];
        const Separation apart =
            fixture_separation(&stage->fixtures[index], flight->path.start, flight->radius);
        if (apart.gap > margin)
            continue;
        flight->needs_easing |= apart.gap < -flight->slack / 2;
        add_if_sustained(step, &(Touch){ball, partner_fixture(index), apart, flight->path.velocity,
                                        flight->crowded});
    }
}

void support_find_pairs(Step *step)
{
    for (int i = 0; i < step->pair_count; i++) {
        const Pair pair = step->pairs[i];
        const Flight *a = &step->flights[pair.a];
        const Flight *b = &step->flights[pair.b];
        const bool crowded = a->crowded | b->crowded;
        const double reach = a->radius + b->radius;
        const double margin = touch_margin(a, crowded, lesser(a->radius, b->radius));
        const Vec2 offset = vec_sub(a->path.start, b->path.start);
        if (vec_square(offset) > square(reach + margin))
            continue;
        add_if_sustained(step, &(Touch){pair.a, pair.b, separation_of(offset, reach),
                                        vec_sub(a->path.velocity, b->path.velocity), crowded});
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
