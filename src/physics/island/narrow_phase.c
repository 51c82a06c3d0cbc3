#include "physics/island/narrow_phase.h"

bool balls_can_collide(const StepContext *context, int a, int b)
{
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

/* m/s */
static double parting_speed(const StepContext *context, const Touch *touch, Vec2 normal)
{
    Vec2 velocity = context->flights[touch->ball].path.velocity;
    if (touch->other != NO_BALL)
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
    if (touch->partner.kind == PARTNER_BALL &&
        !(touch_lasts(context, touch) && balls_can_collide(context, touch->ball, touch->other)))
        return false;
    a->regime = b->regime = REGIME_PILE;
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

void narrow_phase_pairs(StepContext *context, const Pairs *pairs, Touches *touches)
{
    for (int i = 0; i < pairs->count; i++) {
        const Pair pair = pairs->items[i];
        const Flight *a = &context->flights[pair.a];
        const Flight *b = &context->flights[pair.b];
        const Vec2 offset = vec_sub(a->path.start, b->path.start);
        const int in_pile = (a->regime == REGIME_PILE) + (b->regime == REGIME_PILE);
        const double margin =
            in_pile > 0 ? PILE_MARGIN * lesser(a->radius, b->radius) : flight_touch_gap(a);
        /* Inside a pile, the solver also takes the gaps that would close during the step. */
        const Vec2 velocity = vec_sub(a->path.velocity, b->path.velocity);
        const double closing =
            in_pile == 2 ? positive_part(-2 * vec_dot(offset, velocity)) * context->length : 0;
        if (vec_square(offset) - closing > square(a->radius + b->radius + margin))
            continue;
        const Touch touch = touch_of_balls(context, pair.a, pair.b);
        if ((in_pile == 2 || touch_lasts(context, &touch)) &&
            balls_can_collide(context, pair.a, pair.b))
            touches_add(context, touches, touch);
    }
}

void narrow_phase_fixtures(StepContext *context, int ball, const Box *near, Touches *touches)
{
    const int count = stage_search(context->stage, near, context->found);
    for (int i = 0; i < count; i++) {
        const Touch touch = touch_of_fixture(ball, context->found[i]);
        if (touch_lasts(context, &touch))
            touches_add(context, touches, touch);
    }
}

void contact_from_touch(const StepContext *context, const Touch *touch, Contact *contact)
{
    contact->touch = *touch;
    contact->total = contact->target = (Axes){0, 0, 0};
    contact->load = 0;
    contact->least = touch_is_rod(context, touch) ? -INFINITY : 0;
    contact->feature = touch_feature(context, touch, AT_START);
    contact_place(contact, touch_separation(context, touch, contact->feature, AT_START));
    contact_set_surface(contact, &context->bodies[touch->ball], &context->bodies[touch->other],
                        touch_surface(context, touch));
    contact->start = contact_speeds_in(contact, context->bodies);
}

void contact_move_to_end(const StepContext *context, Contact *contact)
{
    contact_place(contact, touch_separation(context, &contact->touch, contact->feature, AT_END));
}
