/* The way between a world and its step's bodies, in both directions. */
#ifndef PHYSICS_COMMIT_H
#define PHYSICS_COMMIT_H

#include "physics/step/workspace.h"

/* These set a body as the world has it, free or asleep. With `afresh` it forgets what earlier tries
 * at the step have found. */

/* The part that is the same for balls and planks. */
ALWAYS_INLINE void commit_load_rest(const StepContext *context, Body *body, bool afresh)
{
    const double size = fabs(body->start.x) + fabs(body->start.y) + context->in.stage->extent;
    body->bend = VEC3_ZERO;
    body->since = 0;
    body->slack = greater(SLACK_PER_METRE * size, SLACK);
    body->legs = body->chatter = 0;
    body->island = NO_ISLAND;
    body->drain = NO_DRAIN;
    body->regime = body->state.asleep ? REGIME_ASLEEP : REGIME_FREE;
    body->is_unborn = false;
    if (afresh) {
        body->is_demoted = false;
        body->straying = 0;
    }
}

ALWAYS_INLINE void commit_load_ball(const StepContext *context, int index, bool afresh)
{
    Body *body = &context->bodies[index];
    const Ball *ball = body->ball = &context->in.balls[index];
    body->start = vec3_of(ball->centre.position, ball->angle);
    body->velocity = vec3_of(ball->centre.velocity, ball->spin);
    body->radius = ball->radius;
    body->shape = ball->ghost ? SHAPE_GHOST : SHAPE_BALL;
    body->only_falls = ball->drag + ball->air <= 0;
    body->state = ball->state;
    body->start_pull = duo_of(ball->centre.pull);
    body->start_memory = ball->centre.memory;
    commit_load_rest(context, body, afresh);
}

/* Any body, born or not. */
void commit_load(const StepContext *context, int index, bool afresh);

typedef enum { NONE_AWAKE, SOME_AWAKE, ALL_AWAKE } Awake;

/* For the bodies that have moved in the step: decides which fall asleep and which stay in piles,
 * and writes them to the world. */
Awake commit_bodies(Workspace *work);

#endif
