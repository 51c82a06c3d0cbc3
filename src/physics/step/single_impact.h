/* The short way through the commonest event: a ball that is free or in a pile hits one thing. */
#ifndef PHYSICS_SINGLE_IMPACT_H
#define PHYSICS_SINGLE_IMPACT_H

#include "physics/step/workspace.h"

/* False if the event is more than that: it has then changed no ball's motion. */
bool single_impact(Workspace *work, const Encounter *event);

/* These two rules hold for every impact, single or not. */

/* m/s; a touch no faster than this lands. `across` is the ball's speed past the other, and
 * `pressing` the acceleration into the contact. */
static inline double landing_speed_of(const StepContext *context, const Contact *contact,
                                      double across, double bounce, double pressing)
{
    const Touch *touch = &contact->touch;
    if (context->flights[touch->ball].is_soft ||
        (touch->other != NO_BALL && context->flights[touch->other].is_soft))
        return PILE_SPEED;
    const double flinging = contact->curvature * square(across);
    return impact_landing_speed(bounce, pressing - flinging, context->length);
}

/* Whether the ball has had so many events in this step that it should be part of a pile. */
static inline bool is_over_budget(const Workspace *work, const Flight *flight)
{
    const StepContext *context = &work->context;
    if (flight->knocks > context_patience(context) || flight->legs > EVENTS_PER_BALL)
        return true;
    return flight->legs > HURRIED_EVENTS_PER_BALL &&
           work->work > STEP_WORK + (long long)STEP_WORK_PER_BALL * context->forces.ball_count;
}

#endif
