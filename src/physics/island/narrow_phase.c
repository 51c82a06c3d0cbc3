#include "physics/island/narrow_phase.h"

#include "physics/collision/approach.h"

bool balls_can_collide(const StepContext *context, int a, int b)
{
    if (context->flights[a].is_hinge || context->flights[b].is_hinge)
        return context->flights[a].is_hinge != context->flights[b].is_hinge;
    if (context->flights[a].ghost || context->flights[b].ghost)
        return false;
    const Link *links = context->forces.links;
    if (context->forces.link_count == 0)
        return true;
    for (int at = context->balls[a].first_link; at != NO_LINK; at = link_next(&links[at], a)) {
        if (links[at].kind == LINK_ROD && link_far_ball(&links[at], a) == b)
            return false;
    }
    return true;
}

double gap_between(const StepContext *context, int a, int b)
{
    const Touch touch = touch_of_balls(context, a, b);
    const Flight *ball = &context->flights[touch.ball];
    const Flight *other = &context->flights[touch.other];
    const Vec2 centre = flight_position_at(ball, context->now);
    const Vec2 its_place = flight_position_at(other, context->now);
    if (!other->is_hinge)
        return vec_distance(centre, its_place) - ball->radius - other->radius;
    const Fixture plank = fixture_turned(touch_fixture(context, &touch),
                                         context_pivot(context, touch.other), its_place.x);
    return fixture_separation(&plank, centre, ball->radius).gap;
}

/* m/s */
static double parting_speed(const StepContext *context, const Touch *touch, Vec2 normal)
{
    Vec2 velocity = context->flights[touch->ball].path.velocity;
    if (touch->partner.kind == PARTNER_HINGE)
        velocity = vec_step(velocity, vec_left(touch_arm(context, touch, AT_START)),
                            -context->flights[touch->other].path.velocity.x);
    else if (touch->other != NO_BALL)
        velocity = vec_sub(velocity, context->flights[touch->other].path.velocity);
    return vec_dot(velocity, normal);
}

/* m/s */
static double fastest_parting(const StepContext *context, const Flight *flight)
{
    const double fall = sqrt(2 * vec_length(context->forces.gravity) * flight_touch_gap(flight));
    return greater(fall, PARTING_SPEED);
}

/* What the solver does not take is left to be found as an impact, and may bounce. */
bool touch_lasts(const StepContext *context, const Touch *touch)
{
    const Flight *flight = &context->flights[touch->ball];
    const bool in_pile = flight->regime == REGIME_PILE;
    const bool other_in_pile =
        touch->other == NO_BALL ? in_pile : context->flights[touch->other].regime == REGIME_PILE;
    const Separation apart = touch_nearest(context, touch, AT_START);
    const double parting = parting_speed(context, touch, apart.normal);
    if (!in_pile && !other_in_pile)
        return apart.gap <= flight_touch_gap(flight) && parting >= -LASTING_SPEED &&
               parting <= fastest_parting(context, flight);
    return apart.gap <= PILE_MARGIN * flight->radius &&
           ((in_pile && other_in_pile) || parting > -PILE_SPEED);
}

static bool spread_along(const StepContext *context, const Touch *touch)
{
    Flight *a = &context->flights[touch->ball];
    Flight *b = &context->flights[touch->other];
    if (touch->partner.kind != PARTNER_LINK &&
        !(balls_can_collide(context, touch->ball, touch->other) && touch_lasts(context, touch)))
        return false;
    a->regime = b->regime = REGIME_PILE;
    a->is_soft = b->is_soft = true;
    return true;
}

static bool spread_once(const StepContext *context, const Pairs *pairs)
{
    const Flight *flights = context->flights;
    bool spread = false;
    for (const Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if (flights[pair->a].regime != flights[pair->b].regime) {
            const Touch touch = touch_of_balls(context, pair->a, pair->b);
            spread |= spread_along(context, &touch);
        }
    }
    for (int i = 0; i < context->forces.link_count; i++) {
        const Touch touch = touch_of_link(context, i);
        if (touch.other != NO_BALL && flights[touch.ball].regime != flights[touch.other].regime)
            spread |= spread_along(context, &touch);
    }
    return spread;
}

void narrow_phase_spread_piles(const StepContext *context, const Pairs *pairs)
{
    for (int round = 0; round < SPREADING_ROUNDS && spread_once(context, pairs);)
        round++;
}

static inline bool is_plain_pile_ball(const Flight *flight)
{
    return flight->regime == REGIME_PILE && !flight->ghost && !flight->is_hinge;
}

/* Inside a pile, the solver also takes the gaps that would close during the step. */
ALWAYS_INLINE bool is_near_in_pile(const Flight *a, const Flight *b, double step_length)
{
    const Vec2 offset = vec_sub(a->path.start, b->path.start);
    const Vec2 velocity = vec_sub(a->path.velocity, b->path.velocity);
    const double closing = positive_part(-2 * vec_dot(offset, velocity)) * step_length;
    const double margin = PILE_MARGIN * lesser(a->radius, b->radius);
    return vec_square(offset) - closing <= square(a->radius + b->radius + margin);
}

/* Whether a pair is near is a coin toss, so each is written down, and then kept or not. */
int narrow_phase_inside_piles(StepContext *context, Pairs *pairs, Touches *touches)
{
    if (!ARRAY_RESERVE(touches->items, touches->capacity, touches->count + pairs->count + 1)) {
        context->out_of_memory = true;
        return 0;
    }
    const Flight *flights = context->flights;
    const bool has_links = context->forces.link_count > 0;
    Touch *next = touches->items + touches->count;
    Pair *others = pairs->items;
    for (Pair *place = others, *end = place + pairs->count; place < end; place++) {
        const Pair pair = *place;
        const Flight *a = &flights[pair.a];
        const Flight *b = &flights[pair.b];
        if (!is_plain_pile_ball(a) || !is_plain_pile_ball(b)) {
            *place = *others;
            *others++ = pair;
        } else if (!has_links || balls_can_collide(context, pair.a, pair.b)) {
            const int other = a->radius > b->radius ? pair.a : pair.b; /* as in touch_of_balls */
            *next = (Touch){pair.a + pair.b - other, other, {PARTNER_BALL, other}};
            next += is_near_in_pile(a, b, context->length);
        }
    }
    touches->count = (int)(next - touches->items);
    return (int)(others - pairs->items);
}

ALWAYS_INLINE Approach approach_of_pair(const Flight *flights, Pair pair)
{
    return approach_between(approach_of(&flights[pair.a].path), approach_of(&flights[pair.b].path));
}

/* m; the two are near each other, so their slacks are all but equal. */
ALWAYS_INLINE double reach_of_pair(const Flight *flights, Pair pair)
{
    return flights[pair.a].radius + flights[pair.b].radius + 2 * flight_touch_gap(&flights[pair.a]);
}

/* Swaps the pair at `place` with the one at `front`, and moves the front on if it is to be kept. */
ALWAYS_INLINE Pair *bring_forward(Pair *front, Pair *place, Pair pair, int is_kept)
{
    *place = *front;
    *front = pair;
    return front + is_kept;
}

int narrow_phase_sift(const StepContext *context, const Pairs *pairs)
{
    if (context->forces.hinge_count > 0 || pairs->count < 2)
        return pairs->count;
    const Flight *flights = context->flights;
    const double length = context->length;
    Pair *front = pairs->items + pairs->count % 2; /* an odd one is kept untested */
    for (Pair *place = front, *end = pairs->items + pairs->count; place < end; place += 2) {
        const Pair one = place[0];
        const Pair two = place[1];
        const Duo reach = {reach_of_pair(flights, one), reach_of_pair(flights, two)};
        const int near = approaches_within(approach_of_pair(flights, one),
                                           approach_of_pair(flights, two), reach, length);
        front = bring_forward(front, place, one, near & 1);
        front = bring_forward(front, place + 1, two, near >> 1);
    }
    return (int)(front - pairs->items);
}

void narrow_phase_pairs(StepContext *context, const Pairs *pairs, Touches *touches)
{
    for (int i = 0; i < pairs->count; i++) {
        const Pair pair = pairs->items[i];
        const Flight *a = &context->flights[pair.a];
        const Flight *b = &context->flights[pair.b];
        const double reach = a->radius + b->radius + greater(flight_margin(a), flight_margin(b));
        const bool inside = a->regime == REGIME_PILE && b->regime == REGIME_PILE && !b->is_hinge;
        if (inside
                ? !is_near_in_pile(a, b, context->length)
                : vec_square(vec_sub(a->path.start, b->path.start)) > square(reach) && !b->is_hinge)
            continue;
        const Touch touch = touch_of_balls(context, pair.a, pair.b);
        if (balls_can_collide(context, pair.a, pair.b) && (inside || touch_lasts(context, &touch)))
            touches_add(context, touches, touch);
    }
}

void narrow_phase_fixtures(StepContext *context, int ball, const Box *near, Touches *touches)
{
    const int count = context_search(context, ball, near);
    for (int i = 0; i < count; i++) {
        const Touch touch = touch_of_fixture(ball, context->found[i]);
        if (touch_lasts(context, &touch))
            touches_add(context, touches, touch);
    }
}

void contact_from_touch(const StepContext *context, const Touch *touch, Contact *contact)
{
    contact_between(context, touch, &context->bodies[touch->ball], &context->bodies[touch->other],
                    contact);
}

void contact_move_to_end(const StepContext *context, Contact *contact)
{
    contact_place(context, contact, AT_END);
}

/* A rope's jerk is logged at its ball's centre, and a plank that hits its stop at its pivot. */
void contact_record(StepContext *context, const Contact *contact, double approach, double impulse)
{
    ImpactLog *log = context->log;
    if (!ARRAY_RESERVE(log->items, log->capacity, log->count + 1)) {
        context->out_of_memory = true;
        return;
    }
    const Touch *touch = &contact->touch;
    const Flight *flight = &context->flights[touch->ball];
    const double radius = touch->partner.kind == PARTNER_LINK ? 0 : flight->radius;
    const int id = int_max(context->balls[touch->ball].id, 0);
    const int other = touch->other == NO_BALL ? 0 : int_max(context->balls[touch->other].id, 0);
    log->items[log->count++] = (ImpactRecord){
        .time = context->now,
        .ball = other > 0 ? int_min(id, other) : id,
        .other = other > 0 ? int_max(id, other) : 0,
        .point = flight->is_hinge ? context_pivot(context, touch->ball)
                                  : vec_step(flight->path.start, contact->normal, -radius),
        .approach = approach,
        .impulse = impulse,
    };
}
