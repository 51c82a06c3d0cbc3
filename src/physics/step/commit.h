/* The way between a world and its step's bodies, in both directions. */
#ifndef PHYSICS_COMMIT_H
#define PHYSICS_COMMIT_H

#include "physics/step/workspace.h"

void commit_load_plank(const StepContext *context, int index);

/* Sets the body as the world has it, free or asleep. With `afresh` it forgets what earlier tries at
 * the step have found. */
ALWAYS_INLINE void commit_load(const StepContext *context, int index, bool afresh)
{
    const StepInput *in = &context->in;
    Body *body = &context->bodies[index];
    if (index < context->first_plank) {
        const Ball *ball = body->ball = &in->balls[index];
        body->start = vec3_of(ball->centre.position, ball->angle);
        body->velocity = vec3_of(ball->centre.velocity, ball->spin);
        body->radius = ball->radius;
        body->shape = ball->ghost ? SHAPE_GHOST : SHAPE_BALL;
        body->only_falls = ball->drag + ball->air <= 0;
        body->state = ball->state;
        body->start_pull = duo_of(ball->centre.pull);
        body->start_memory = ball->centre.memory;
    } else {
        commit_load_plank(context, index);
    }
    body->is_unborn = index >= in->ball_count && index < context->first_plank;
    body->since = body->is_unborn ? in->births[index - in->ball_count].time : 0;
    body->bend = VEC3_ZERO;
    body->slack = greater(
        SLACK, SLACK_PER_METRE * (fabs(body->start.x) + fabs(body->start.y) + in->stage->extent));
    body->legs = body->chatter = 0;
    body->island = NO_ISLAND;
    body->drain = NO_DRAIN;
    body->regime = body->state.asleep ? REGIME_ASLEEP : REGIME_FREE;
    if (afresh) {
        body->is_demoted = false;
        body->straying = 0;
    }
}

typedef enum { NONE_AWAKE, SOME_AWAKE, ALL_AWAKE } Awake;

/* For the bodies that have moved in the step: decides which fall asleep and which stay in piles,
 * and writes them to the world. */
Awake commit_bodies(Workspace *work);

#endif
