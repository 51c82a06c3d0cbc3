#include "physics/step/commit.h"

#include "physics/island/free_flight.h"
#include "physics/island/sleep.h"

void commit_load(const StepContext *context, int index, bool afresh)
{
    const StepInput *in = &context->in;
    Body *body = &context->bodies[index];
    body->is_unborn = index >= in->ball_count && index < context->first_plank;
    body->since = body->is_unborn ? in->births[index - in->ball_count].time : 0;
    if (index < context->first_plank) {
        const Ball *ball = body->ball = &in->balls[index];
        body->start = vec3_of(ball->centre.position, ball->angle);
        body->velocity = vec3_of(ball->centre.velocity, ball->spin);
        body->radius = ball->radius;
        body->shape = ball->ghost ? SHAPE_GHOST : SHAPE_BALL;
        body->only_falls = ball->drag == 0 && ball->air == 0;
        body->state = ball->state;
    } else {
        const MovingPlank *plank = &in->planks[index - context->first_plank];
        body->mount = &in->stage->mounts[index - context->first_plank];
        body->start = plank->position;
        body->velocity = plank->velocity;
        body->radius = body->mount->reach;
        body->shape = SHAPE_PLANK;
        body->only_falls = false;
        body->state = plank->state;
    }
    body->bend = (Vec3){0, 0, 0};
    body->slack = greater(
        SLACK, SLACK_PER_METRE * (fabs(body->start.x) + fabs(body->start.y) + in->stage->extent));
    body->legs = body->knocks = 0;
    body->island = NO_ISLAND;
    body->drain = NO_DRAIN;
    body->regime = body->state.asleep ? REGIME_ASLEEP : REGIME_FREE;
    if (afresh) {
        body->is_demoted = false;
        body->straying = 0;
    }
}

/* A plank with no stops forgets its whole turns, which would cost its angle digits. */
static void write_plank(const StepContext *context, int index)
{
    const Body *body = &context->bodies[index];
    const Mount *mount = body->mount;
    MovingPlank *plank = &context->in.planks[index - context->first_plank];
    *plank = (MovingPlank){body->start, body->velocity, body->state};
    if (fabs(plank->position.angle) > 2 * PI &&
        (mount->mass == 0 || (isinf(mount->stops[0]) && isinf(mount->stops[1]))))
        plank->position.angle = fmod(plank->position.angle, 2 * PI);
}

static inline void write_ball(const StepContext *context, int index)
{
    const Body *body = &context->bodies[index];
    Ball *ball = &context->in.balls[index];
    ball->centre = (Particle){vec3_xy(body->start), vec3_xy(body->velocity), vec3_xy(body->kick),
                              vec3_xy(body->pull), body->memory};
    if (body->memory == KNOWS_STRIDE && body->legs > 1)
        ball->centre.memory = KNOWS_PULL; /* it was the stride of a shorter leg */
    ball->angle = body->start.angle;
    ball->spin = body->velocity.angle;
    ball->state = body->state;
    if (context->in.forces.attractor_count > 0)
        ball->well = body->well;
}

int commit_free_ball(StepContext *context, int index)
{
    Body *body = &context->bodies[index];
    const BodyGroup group = context_group(context, &index, 1);
    body->state.reaction_count = 0;
    body->state.pace = (Pace){0};
    body->state.knows_contacts = true;
    body->state.asleep = body->state.was_piled = false;
    const bool is_fast = vec_square(vec3_xy(body->velocity)) >= square(CALM_SPEED);
    if (is_fast)
        body->state.calm_steps = 0;
    else
        sleep_review(context, &group, false);
    write_ball(context, index);
    return body->state.asleep;
}

/* What holds a group together. */
typedef struct {
    int pressures, ropes;
    int pile_steps; /* the most of any member */
} Bonds;

static Bonds bonds_of(const StepContext *context, const BodyGroup *group)
{
    Bonds bonds = {0, 0, 0};
    for (int i = 0; i < group->count; i++) {
        const BodyState *state = &group_body(group, i)->state;
        for (int k = 0; k < state->reaction_count; k++) {
            const Reaction *reaction = &context->in.store->items[state->first_reaction + k];
            bonds.pressures +=
                partner_kind(reaction->partner) == PARTNER_BALL && reaction->normal > 0;
        }
        bonds.ropes += context_count_ropes(context, group->members[i]);
        bonds.pile_steps = int_max(bonds.pile_steps, state->pile_steps);
    }
    return bonds;
}

/* A group stays in a pile while it is half as crowded as makes one, and for a while after. If it
 * sleeps there, it must wake there: its contacts are too loose for events to find. */
static void commit_group(const StepContext *context, const BodyGroup *group)
{
    const Bonds bonds = bonds_of(context, group);
    const bool in_pile = group_body(group, 0)->regime == REGIME_PILE;
    const bool sleeps =
        sleep_review(context, group, bonds.pressures > 0 || (in_pile && group->count > 1));
    int pile_steps = group->count > 1 ? bonds.pile_steps - in_pile : bonds.pile_steps / 2;
    if (in_pile && (2 * bonds.pressures > EXACT_CONTACTS || bonds.ropes > EXACT_CONTACTS))
        pile_steps = PILE_STEPS;
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        body->state.pile_steps =
            (unsigned char)int_max(pile_steps, sleeps && in_pile && group->count > 1);
        body->state.knows_contacts = !in_pile;
        body->state.was_piled = in_pile;
        if (body_is_plank(body))
            write_plank(context, group->members[i]);
        else
            write_ball(context, group->members[i]);
    }
}

int commit_bodies(StepContext *context, int *bodies, int count)
{
    Components *components = &context->components;
    components_begin(components, bodies, count);
    context_join_tied(context, bodies, count);
    for (const int *body = bodies; body < bodies + count; body++) {
        const BodyState *state = &context->bodies[*body].state;
        for (int i = 0; i < state->reaction_count; i++) {
            const Touch touch = touch_of_partner(
                context, *body, context->in.store->items[state->first_reaction + i].partner);
            if (touch.b != NO_BODY)
                components_join(components, *body, touch.b);
        }
    }
    components_sort(components, bodies, count);
    int sleepers = 0;
    for (int first = 0; first < count;) {
        const BodyGroup group = context_group(
            context, bodies + first, components_run(components, bodies + first, count - first));
        commit_group(context, &group);
        sleepers += group_body(&group, 0)->state.asleep ? group.count : 0;
        first += group.count;
    }
    return sleepers;
}
