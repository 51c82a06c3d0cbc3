#include "physics/step/commit.h"

#include "physics/island/free_flight.h"
#include "physics/island/sleep.h"

static void load_plank(const StepContext *context, int index, bool afresh)
{
    const MovingPlank *plank = &context->in.planks[index - context->first_plank];
    Body *body = &context->bodies[index];
    body->mount = &context->in.stage->mounts[index - context->first_plank];
    body->start = plank->position;
    body->velocity = plank->velocity;
    body->radius = body->mount->reach;
    body->shape = SHAPE_PLANK;
    body->only_falls = false;
    body->state = plank->state;
    body->start_memory = KNOWS_NOTHING;
    commit_load_rest(context, body, afresh);
}

void commit_load(const StepContext *context, int index, bool afresh)
{
    if (index >= context->first_plank) {
        load_plank(context, index, afresh);
        return;
    }
    commit_load_ball(context, index, afresh);
    if (index >= context->in.ball_count) {
        context->bodies[index].is_unborn = true;
        context->bodies[index].since = context->in.births[index - context->in.ball_count].time;
    }
}

/* A plank with no stops keeps its whole turns apart, as they would cost its angle digits. */
static void write_plank(const StepContext *context, int index)
{
    const Body *body = &context->bodies[index];
    const Mount *mount = body->mount;
    MovingPlank *plank = &context->in.planks[index - context->first_plank];
    *plank = (MovingPlank){body->start, body->velocity, body->state, plank->wound};
    if (fabs(plank->position.angle) > 2 * PI &&
        (mount->mass == 0 || (isinf(mount->stops[0]) && isinf(mount->stops[1]))))
        plank->position.angle = fmod(plank->position.angle, 2 * PI);
    plank->wound += body->start.angle - plank->position.angle;
}

static inline void write_ball(const StepContext *context, int index, BodyState state)
{
    const Body *body = &context->bodies[index];
    Ball *ball = &context->in.balls[index];
    Particle *centre = &ball->centre;
    centre->position = vec3_xy(body->start);
    centre->velocity = vec3_xy(body->velocity);
    centre->pull = vec3_xy(body->pull);
    /* The stride of a shorter leg is no use. */
    centre->memory = body->memory == KNOWS_STRIDE && body->legs > 1 ? KNOWS_PULL : body->memory;
    if (centre->memory == KNOWS_STRIDE)
        centre->stride = vec3_xy(body->kick);
    ball->angle = body->start.angle;
    ball->spin = body->velocity.angle;
    ball->state = state;
    if (context->in.forces.attractor_count > 0)
        ball->well = body->well;
}

/* Most balls only fall, and are too fast to sleep. They go from their paths straight into the
 * world. False for any other. */
ALWAYS_INLINE bool commit_falling_ball(const StepContext *context, int index)
{
    Body *body = &context->bodies[index];
    const Vec3 position = body_position_at(body, context->in.length);
    const Vec3 velocity = vec3_step(body->velocity, body->pull, context->in.length - body->since);
    if (!body->only_falls || duo_dot(velocity.xy, velocity.xy) < square(CALM_SPEED))
        return false;
    body->state.reaction_count = 0;
    Ball *ball = &context->in.balls[index];
    ball->centre.position = vec3_xy(position);
    ball->centre.velocity = vec3_xy(velocity);
    ball->centre.pull = vec3_xy(body->pull);
    ball->centre.memory = body->memory;
    ball->angle = position.angle;
    ball->spin = velocity.angle;
    ball->state = (BodyState){.pile_steps = body->state.pile_steps, .knows_contacts = true};
    return true;
}

/* Returns whether it sleeps. */
static bool commit_free_ball(StepContext *context, int index)
{
    Body *body = &context->bodies[index];
    const BodyGroup group = context_group(context, &index, 1);
    free_flight_end(context, index, context->in.length);
    const bool is_calm = duo_dot(body->velocity.xy, body->velocity.xy) < square(CALM_SPEED);
    body->state = (BodyState){.calm_steps = is_calm ? body->state.calm_steps : 0,
                              .pile_steps = body->state.pile_steps,
                              .knows_contacts = true};
    const bool sleeps = is_calm && sleep_review(context, &group, false);
    write_ball(context, index, body->state);
    return sleeps;
}

/* What holds a group together. */
typedef struct {
    int pile_steps; /* for so many more steps they hold it in a pile */
    bool is_heap;   /* some of its balls press on each other */
} Bonds;

static Bonds bonds_of(const StepContext *context, const BodyGroup *group, bool in_pile)
{
    Bonds bonds = {0, false};
    int pressures = 0;
    int ropes = 0;
    for (int i = 0; i < group->count; i++) {
        const BodyState *state = &group_body(group, i)->state;
        for (int k = 0; k < state->reaction_count; k++) {
            const Reaction *reaction = &context->in.store->items[state->first_reaction + k];
            pressures += partner_is_body(reaction->partner) && reaction->normal > 0;
            bonds.is_heap |=
                partner_kind(reaction->partner) == PARTNER_BALL && reaction->normal > 0;
        }
        ropes += in_pile ? context_count_ropes(context, group->members[i]) : 0;
        if (in_pile && (2 * pressures > EXACT_CONTACTS || ropes > EXACT_CONTACTS))
            return (Bonds){PILE_STEPS, bonds.is_heap};
        bonds.pile_steps = int_max(bonds.pile_steps, state->pile_steps);
    }
    bonds.pile_steps = group->count > 1 ? bonds.pile_steps - in_pile : bonds.pile_steps / 2;
    return bonds;
}

/* A group stays in a pile while it is half as crowded as makes one, and for a while after. If it
 * sleeps there, it must wake there: its contacts are too loose for events to find. */
static void commit_group(const StepContext *context, const BodyGroup *group)
{
    const bool in_pile = group_body(group, 0)->regime == REGIME_PILE;
    const Bonds bonds = bonds_of(context, group, in_pile);
    const bool sleeps =
        sleep_review(context, group, bonds.is_heap || (in_pile && group->count > 1));
    for (int i = 0; i < group->count; i++) {
        Body *body = group_body(group, i);
        body->state.pile_steps =
            (unsigned char)int_max(bonds.pile_steps, sleeps && in_pile && group->count > 1);
        body->state.knows_contacts &= !in_pile;
        body->state.was_piled = in_pile;
        if (body_is_plank(body))
            write_plank(context, group->members[i]);
        else
            write_ball(context, group->members[i], body->state);
    }
}

/* For a list that is closed under what joins its bodies. Returns how many sleep. */
static int commit_joined(StepContext *context, int *bodies, int count)
{
    Components *components = &context->components;
    components_begin(components, bodies, count);
    context_join_tied(context, bodies, count);
    context_join_pressed(context, bodies, count);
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

Awake commit_bodies(Workspace *work)
{
    StepContext *context = &work->context;
    int *joined = work->cluster.list.bodies;
    int joined_count = 0;
    int born = work->moving.count;
    int sleepers = 0;
    const bool has_drains = context->in.stage->drain_count > 0;
    const StepContext copy = *context; /* which the compiler can keep in registers */
    for (const int *index = work->moving.bodies, *end = index + work->moving.count; index < end;
         index++) {
        const Body *body = &copy.bodies[*index];
        if (body->is_unborn)
            born--;
        else if (body->regime != REGIME_FREE)
            joined[joined_count++] = *index;
        else if (has_drains || !commit_falling_ball(&copy, *index))
            sleepers += commit_free_ball(context, *index);
    }
    sleepers += commit_joined(context, joined, joined_count);
    return sleepers == born ? NONE_AWAKE : sleepers > 0 ? SOME_AWAKE : ALL_AWAKE;
}
