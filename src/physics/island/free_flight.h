/* The trivial island: one ball that touches nothing, and feels only gravity and drag. */
#ifndef PHYSICS_FREE_FLIGHT_H
#define PHYSICS_FREE_FLIGHT_H

#include "physics/island/context.h"

static inline bool free_flight_suits(const StepContext *context, const Body *body)
{
    return !body_is_plank(body) && body->ball->first_link == NO_LINK &&
           !forces_attract(&context->in.forces) &&
           (body->only_falls || !context->in.adapts ||
            body_damping(body, body->velocity) * context->in.length <= LEG_PHASE);
}

/* With drag, the integrator takes a leg of h seconds. */
static inline void free_flight_integrate(StepContext *context, int index, double h)
{
    Body *body = &context->bodies[index];
    if (h < INSTANT) {
        body_stand(body);
        body->drag_loss = 0;
        return;
    }
    Integration step = {context->in.integrator, context_group(context, &index, 1), body->since,
                        .h = h};
    context_recall(context, index, h);
    integrator_move(&step);
    integrator_kick(&step);
    body->drag_loss = integrator_work(&step).lost;
    context->ledger.evaluations += step.evaluations;
    context_check_speed(context, body->end_velocity);
}

/* Under gravity alone, all that tells the integrators apart is how much of it bends the path. The
 * Verlets evaluate it once more when they start afresh. */
ALWAYS_INLINE void free_flight_fall(StepContext *context, const Integrator *method, Body *body)
{
    const Duo pull = duo_of(context->in.forces.gravity) * body->ball->gravity_scale;
    context_check_speed(context, body->velocity);
    context->ledger.evaluations +=
        method->cost +
        (method->is_verlet && (body->legs > 0 || body->start_memory == KNOWS_NOTHING));
    body->pull = (Vec3){.xy = pull};
    body->bend = (Vec3){.xy = pull * method->bend_share};
    body->memory = method->is_verlet ? KNOWS_PULL : KNOWS_NOTHING;
}

/* Plans the leg to the end of the step. */
ALWAYS_INLINE void free_flight_plan(StepContext *context, int index)
{
    Body *body = &context->bodies[index];
    if (body->only_falls)
        free_flight_fall(context, &INTEGRATORS[context->in.integrator], body);
    else
        free_flight_integrate(context, index, context->in.length - body->since);
}

/* All that the ball may touch in the first so many seconds of its leg. */
static inline PackedBox free_flight_box(const Body *body, double duration)
{
    return packed_sweep(body->start.xy, body->velocity.xy, body->bend.xy, duration,
                        body->radius + body_touch_gap(body));
}

/* Ends the leg at `time`. The position is that on the path, for which an impact was timed; the
 * velocity is the integrator's, which is more exact than the path's slope. */
ALWAYS_INLINE void free_flight_end(StepContext *context, int index, double time)
{
    Body *body = &context->bodies[index];
    if (body->only_falls) {
        body->end = body_position_at(body, time);
        body->end_velocity = vec3_step(body->velocity, body->pull, time - body->since);
    } else if (time < context->in.length) {
        const Vec3 bend = body->bend;
        free_flight_integrate(context, index, time - body->since);
        body->bend = bend;
        body->end = body_position_at(body, time);
    }
    context->ledger.lost += body->only_falls ? 0 : body->drag_loss;
    context_advance(context, body, time);
}

/* m/s²; over the leg as it is planned. */
static inline Vec2 free_flight_acceleration(const StepContext *context, const Body *body)
{
    if (body->only_falls)
        return vec3_xy(body->pull);
    return vec_scale(vec3_xy(vec3_sub(body->end_velocity, body->velocity)),
                     1 / greater(context->in.length - body->since, INSTANT));
}

#endif
