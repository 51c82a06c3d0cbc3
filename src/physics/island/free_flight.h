/* The trivial island: one ball that touches nothing. The integrator alone moves it. */
#ifndef PHYSICS_FREE_FLIGHT_H
#define PHYSICS_FREE_FLIGHT_H

#include "physics/island/context.h"
#include "physics/motion/ballistic.h"

/* All that is left to plan of a ballistic leg whose path is set. */
static inline void free_flight_check(StepContext *context, const Flight *flight)
{
    const Duo velocity = ballistic_velocity(flight, context->length - flight->since);
    context_check_speed(context, (Vec2){velocity[0], velocity[1]});
}

/* The forces count as evaluated at the end of the leg, and at its start unless they are known. */
static inline void free_flight_fall(StepContext *context, int ball)
{
    Flight *flight = &context->flights[ball];
    const Ball *traits = &context->balls[ball];
    flight->path.bend = vec_scale(context->forces.gravity, traits->gravity_scale / 2);
    context->ledger.evaluations += 1 + (flight->legs > 0 || traits->centre.memory == KNOWS_NOTHING);
    free_flight_check(context, flight);
}

static inline void free_flight_integrate(StepContext *context, int ball, double h)
{
    Flight *flight = &context->flights[ball];
    context_recall(context, ball, h);
    context->ledger.evaluations +=
        integrator_step_one(context->integrator, &context->forces, context->flights, ball, h);
    context_check_speed(context, flight->end.velocity);
    if (h != context->length)
        particle_forget_stride(&flight->end);
}

/* The first legs of several balls, which have just started. */
static inline void free_flight_plan_all(StepContext *context, const int *balls, int count)
{
    context->ledger.evaluations += integrator_step_each(
        context->integrator, &context->forces, context->flights, balls, count, context->length);
    for (int i = 0; i < count; i++)
        context_check_speed(context, context->flights[balls[i]].end.velocity);
}

static inline void free_flight_stand(Flight *flight)
{
    flight->path.bend = (Vec2){0, 0};
    flight->end = (Particle){.position = flight->path.start, .velocity = flight->path.velocity};
    flight->drag_work = 0;
}

static inline void free_flight_advance(StepContext *context, int ball, double h)
{
    if (h < INSTANT)
        free_flight_stand(&context->flights[ball]);
    else
        free_flight_integrate(context, ball, h);
}

/* Plans the leg to the end of the step. */
static inline void free_flight_plan(StepContext *context, int ball)
{
    if (context->flights[ball].only_falls)
        free_flight_fall(context, ball);
    else
        free_flight_advance(context, ball, context->length - context->flights[ball].since);
}

/* Books a leg that has lasted h seconds, and turns the ball. */
static inline void free_flight_book(StepContext *context, int ball, double h)
{
    Flight *flight = &context->flights[ball];
    flight->angle += flight->spin * h;
    context->ledger.lost +=
        integrator_drag_loss(context->integrator, &context->balls[ball], flight, h);
}

/* Ends the leg now. The position is that on the path, for which the impact was timed; the velocity
 * is the integrator's, which is more exact than the path's slope. Under gravity alone they all
 * agree on it. Returns the mean acceleration of the leg as it was planned, in m/s². */
ALWAYS_INLINE Vec2 free_flight_cut(StepContext *context, int ball)
{
    Flight *flight = &context->flights[ball];
    const Ball *traits = &context->balls[ball];
    const double h = context->now - flight->since;
    const Vec2 position = parabola_at(&flight->path, h);
    Vec2 acceleration = vec_scale(context->forces.gravity, traits->gravity_scale);
    if (!forces_vary(&context->forces) && traits->drag + traits->air == 0) {
        flight->end.velocity = vec_step(flight->path.velocity, acceleration, h);
    } else {
        acceleration = vec_scale(vec_sub(flight->end.velocity, flight->path.velocity),
                                 1 / greater(context->length - flight->since, INSTANT));
        free_flight_advance(context, ball, h);
    }
    free_flight_book(context, ball, h);
    flight->end.position = position;
    flight_next_leg(flight, context->now);
    return acceleration;
}

#endif
