#include "physics/island/sleep.h"

/* A motor that turns one way and has been stopped is then a steady load, like a weight. */
static bool is_stalled(const Body *body)
{
    return body->mount->turns && 2 * fabs(body->velocity.angle) < fabs(body->mount->spin);
}

/* Whether a motor, a belt or a force that alternates works on the body. */
static bool is_driven(const StepContext *context, int index)
{
    const Body *body = &context->bodies[index];
    const Stage *stage = context->in.stage;
    bool driven = body_has_motor(body) && !is_stalled(body);
    for (int at = context_first_link(context, index); at != NO_LINK;
         at = context_next_link(context, at, index))
        driven |= context->in.forces.links[at].frequency != 0;
    for (int i = 0; i < body->state.reaction_count; i++) {
        const Partner partner = context->in.store->items[body->state.first_reaction + i].partner;
        if (partner_kind(partner) == PARTNER_FIXTURE)
            driven |= stage->fixtures[partner_index(partner)].belt != 0;
        else if (partner_kind(partner) == PARTNER_PLANK)
            driven |= stage->fixtures[stage->mounts[partner_index(partner)].fixture].belt != 0;
    }
    return driven;
}

/* Returns whether they have all been calm for long enough. */
static bool count_calm_steps(const StepContext *context, const BodyGroup *group)
{
    enum { LONGEST = 1 << 30 };
    double stir = 0; /* m²/s² */
    for (int i = 0; i < group->count; i++)
        stir += body_squared_speed(group_body(group, i), group_body(group, i)->velocity);
    const double calm_speed =
        stir <= group->count * square(CALM_SPEED) ? RATTLING_SPEED : CALM_SPEED;
    int fewest = LONGEST;
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        const bool is_calm = body_squared_speed(body, body->velocity) < square(calm_speed);
        body->state.calm_steps = is_calm ? int_min(body->state.calm_steps + 1, LONGEST) : 0;
        body->state.asleep = false;
        fewest = int_min(fewest, body->state.calm_steps);
    }
    return fewest >= greater(CALM_TIME / context->in.length, FEWEST_CALM_STEPS);
}

/* As the step began. */
static MovingPlank former_motion(const StepContext *context, int index)
{
    if (index >= context->first_plank)
        return context->in.planks[index - context->first_plank];
    const Ball *ball = &context->in.balls[index];
    return (MovingPlank){vec3_of(ball->centre.position, ball->angle),
                         .velocity = vec3_of(ball->centre.velocity, ball->spin)};
}

/* A lone ball's contacts are solved to rounding, so it stops by itself, and may crawl for ever if
 * nothing stops it. A heap that is gathering speed is starting to topple, and one whose
 * forces are not yet in balance is ringing. */
static bool has_stopped(const StepContext *context, const BodyGroup *group, bool is_heap)
{
    bool is_still = true;
    double gain = 0;  /* J */
    double jolts = 0; /* m²/s² */
    for (int i = 0; i < group->count; i++) {
        const Body *body = group_body(group, i);
        const MovingPlank before = former_motion(context, group->members[i]);
        if (is_driven(context, group->members[i]))
            return false;
        is_still &= greater(body_squared_speed(body, before.velocity),
                            body_squared_speed(body, body->velocity)) <= square(STILL_SPEED) &&
                    body_squared_speed(body, vec3_sub(body->start, before.position)) <=
                        square(body_touch_gap(body));
        jolts += body_squared_speed(body, vec3_sub(body->velocity, before.velocity));
        gain += body_kinetic(body, body->velocity) - body_kinetic(body, before.velocity);
    }
    return is_still || (is_heap && gain <= 0 &&
                        jolts <= group->count * square(CALM_ACCELERATION * context->in.length));
}

bool sleep_review(const StepContext *context, const BodyGroup *group, bool is_heap)
{
    if (!count_calm_steps(context, group) || !has_stopped(context, group, is_heap))
        return false;
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        body->velocity = VEC3_ZERO;
        body->memory = KNOWS_NOTHING;
        body->state.asleep = true;
    }
    return true;
}
