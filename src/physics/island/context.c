#include "physics/island/context.h"

#include "physics/collision/time_of_impact.h"

void context_pass_drains(const StepContext *context, Body *body, double h)
{
    if (body->drain != NO_DRAIN || body_is_plank(body))
        return;
    const Stage *stage = context->in.stage;
    const Parabola path = body_path_from(body, body->since);
    const PackedBox way = packed_sweep(body->start.xy, body->velocity.xy, body->bend.xy, h, 0);
    const int count = grid_search(&stage->drain_index, way, context->found);
    double earliest = NEVER;
    for (const int *drain = context->found; drain < context->found + count; drain++) {
        const double time = toi_box(&path, &stage->drains[*drain].box, h);
        if (time < earliest || (time == earliest && *drain < body->drain)) {
            earliest = time;
            body->drain = *drain;
        }
    }
}

PackedBox context_plank_box(const StepContext *context, const Body *body, double time,
                            double duration, double margin)
{
    if (body->mount->turns)
        return centre_box(body, time, duration, body->radius + margin);
    const Vec2 axis = context->in.stage->fixtures[body->mount->fixture].axis;
    const Duo half = (Duo){fabs(axis.x), fabs(axis.y)} * body->radius;
    const PackedBox box = centre_box(body, time, duration, margin) - lanes_of_duos(half, half);
    return box - packed_error(box) - packed_error(lanes_of_duos(half, half));
}

void context_join_tied(StepContext *context, const int *bodies, int count)
{
    const Forces *forces = &context->in.forces;
    int first_ball = NO_BODY;
    if (forces->link_count == 0 && forces->attraction == 0)
        return;
    for (const int *body = bodies; body < bodies + count; body++) {
        for (int at = context_first_link(context, *body); at != NO_LINK;
             at = context_next_link(context, at, *body)) {
            if (forces->links[at].other == *body)
                components_join(&context->components, *body, forces->links[at].ball);
        }
        if (forces->attraction == 0 || *body >= context->first_plank)
            continue;
        first_ball = first_ball == NO_BODY ? *body : first_ball;
        components_join(&context->components, *body, first_ball);
    }
}

void context_join_pressed(const StepContext *context, const int *bodies, int count)
{
    const Components components = context->components;
    for (const int *body = bodies; body < bodies + count; body++) {
        const BodyState *state = &context->bodies[*body].state;
        for (int i = 0; i < state->reaction_count; i++) {
            const Partner partner = context->in.store->items[state->first_reaction + i].partner;
            const int other = partner_kind(partner) == PARTNER_BALL ? partner_index(partner)
                              : partner_kind(partner) == PARTNER_PLANK
                                  ? context->first_plank + partner_index(partner)
                                  : *body;
            if (context->bodies[other].regime == context->bodies[*body].regime)
                components_join(&components, *body, other);
        }
    }
}

void context_give_birth(StepContext *context, int index)
{
    const Forces *forces = &context->in.forces;
    Body *body = &context->bodies[index];
    const Vec2 place = vec3_xy(body->start);
    double energy =
        body_kinetic(body, body->velocity) -
        body->ball->mass * (body->ball->gravity_scale * vec_dot(forces->gravity, place) +
                            forces_well(forces, place));
    for (int i = 0; forces->attraction != 0 && i < context->first_plank; i++) {
        const Body *other = &context->bodies[i];
        if (!other->is_unborn)
            energy += forces_mutual_potential(
                forces, body->ball, other->ball,
                vec_distance(place, vec3_xy(body_position_at(other, body->since))));
    }
    context->ledger.added += energy;
    body->is_unborn = false;
}

/* A rope's jerk is logged at its ball's centre, and a plank that hits its stop at its position. */
void context_count_impact(StepContext *context, const Row *row, double time, double approach,
                          double impulse)
{
    ImpactLog *log = context->in.log;
    context->ledger.impacts++;
    if (!log)
        return;
    if (!ARRAY_RESERVE(log->items, log->capacity, log->count + 1)) {
        context->out_of_memory = true;
        return;
    }
    const Vec3 place = body_position_at(&context->bodies[touch_owner(&row->touch)], time);
    log->items[log->count++] = (ImpactRecord){
        time,
        row->touch.a,
        row->touch.b,
        vec_step(vec3_xy(place), row->normal, -row->arm),
        approach,
        impulse,
        0,
    };
}
