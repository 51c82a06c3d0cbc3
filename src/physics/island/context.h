/* What every part of a step reads, and the state of the bodies within it. */
#ifndef PHYSICS_CONTEXT_H
#define PHYSICS_CONTEXT_H

#include "physics/collision/stage.h"
#include "physics/island/components.h"
#include "physics/motion/integrator.h"
#include "physics/solver/store.h"

/* A ball that a source is to make, if there is room for it then. */
typedef struct {
    double time; /* s into the step */
    int source;
    long long serial; /* among that source's balls */
} Birth;

/* The parts of a world that a step reads. Only its commit changes what they say. */
typedef struct {
    const Stage *stage;
    Ball *balls;
    int ball_count;
    const Birth *births; /* of the balls that stand ready after those */
    int birth_count;
    MovingPlank *planks;
    Store *store;
    Forces forces;
    IntegratorId integrator;
    double length; /* s */
    bool adapts;   /* forces that are too quick for the step shorten it */
    Ledger *ledger;
    ImpactLog *log; /* optional; its records name bodies by their indices */
} StepInput;

/* What a driven plank is for the length of one leg. See motor.h. */
typedef struct {
    double inertia;   /* against travel */
    double force;     /* N, at its tip; the most that it has */
    double direction; /* 1 or -1 */
} Motor;

/* A pile's leg for one body: the little that a search of its touches reads. */
typedef struct {
    Duo start; /* m */
    union {
        Duo move; /* m; a ball's */
        Duo axis; /* a plank's, as it starts */
    };
    double radius; /* m */
} Chord;

typedef struct {
    StepInput in;
    int first_plank; /* the bodies are the balls, the unborn, and then the planks */
    Body *bodies;
    Mover *movers; /* by body, from NO_BODY; each solve fills in those that it needs */
    Chord *chords; /* by body */
    Motor *motors; /* by mount */
    int *found;    /* room for any search of the stage */
    Components components;

    double now;    /* s into the step */
    Ledger ledger; /* this step's share */
    bool diverged, out_of_memory;
} StepContext;

static inline BodyGroup context_group(const StepContext *context, const int *members, int count)
{
    return (BodyGroup){&context->in.forces, context->bodies, members, count};
}

/* The links of a body, in the manner of a for loop. */
static inline int context_first_link(const StepContext *context, int body)
{
    return body < context->first_plank ? context->in.balls[body].first_link : NO_LINK;
}

static inline int context_next_link(const StepContext *context, int link, int body)
{
    return link_next(&context->in.forces.links[link], body);
}

/* Of the ropes and pulleys that the body owns. */
static inline int context_count_ropes(const StepContext *context, int body)
{
    int ropes = 0;
    for (int at = context_first_link(context, body); at != NO_LINK;
         at = context_next_link(context, at, body)) {
        const Link *link = &context->in.forces.links[at];
        ropes += link->ball == body && link_is_rigid(link) && link->kind != LINK_ROD;
    }
    return ropes;
}

/* Gives a mover the body's masses. A driven plank has its motor's inertia. */
static inline void context_weigh(const StepContext *context, int index, Mover *mover)
{
    if (index < context->first_plank) {
        const Ball *ball = &context->in.balls[index];
        const double mobility = 1 / ball->mass;
        mover->xx = mover->yy = mobility;
        mover->xy = 0;
        mover->inverse_moment = inverse_or_zero(ball_moment(ball));
        return;
    }
    const Mount *mount = context->bodies[index].mount;
    const double inertia = mount_has_motor(mount)
                               ? context->motors[index - context->first_plank].inertia
                               : mount->inertia;
    const Vec3 give = vec3_scale(mount->axis, inverse_or_zero(inertia));
    mover->xx = give.x * mount->axis.x;
    mover->xy = give.x * mount->axis.y;
    mover->yy = give.y * mount->axis.y;
    mover->inverse_moment = give.angle;
}

/* Sets the body's own mover, with the given velocity. */
static inline Mover *context_mover(const StepContext *context, int index, Vec3 velocity)
{
    Mover *mover = &context->movers[index];
    context_weigh(context, index, mover);
    mover->velocity = velocity;
    return mover;
}

static inline void context_book(StepContext *context, Work work)
{
    context->ledger.lost += work.lost;
    context->ledger.added += work.added;
}

/* Before a leg of h seconds: gives the integrator what it remembers of the last. A stride is only
 * good for one as long as its own. */
static inline void context_recall(const StepContext *context, int index, double h)
{
    Body *body = &context->bodies[index];
    body->memory = body->start_memory;
    body->pull = (Vec3){.xy = body->start_pull, 0};
    if (body->memory == KNOWS_STRIDE && h != context->in.length)
        body->memory = KNOWS_PULL;
    if (body->memory == KNOWS_STRIDE)
        body->kick = vec3_of(body->ball->centre.stride, body->velocity.angle * h);
}

/* Notes the first drain that the ball's leg crosses in h seconds. */
void context_pass_drains(const StepContext *context, Body *body, double h);

static inline void context_check_speed(StepContext *context, Vec3 velocity)
{
    context->diverged |= !(duo_dot(velocity.xy, velocity.xy) <= square(DIVERGED_SPEED));
}

/* Ends the body's leg as it was planned, at `time`, and starts the next from there. */
static inline void context_advance(StepContext *context, Body *body, double time)
{
    if (context->in.stage->drain_count > 0)
        context_pass_drains(context, body, time - body->since);
    context_check_speed(context, body->end_velocity);
    body->start = body->end;
    body->velocity = body->end_velocity;
    body->start_pull = body->pull.xy;
    body->start_memory =
        body->memory == KNOWS_NOTHING || body_is_plank(body) ? KNOWS_NOTHING : KNOWS_PULL;
    body->since = time;
    body->legs++;
}

/* All that is within `reach` metres of the body's centre in so many seconds from `time`. */
static inline PackedBox centre_box(const Body *body, double time, double duration, double reach)
{
    const double t = time - body->since;
    return packed_sweep(body->start.xy + (body->velocity.xy + body->bend.xy * t) * t,
                        body->velocity.xy + body->bend.xy * (2 * t), body->bend.xy, duration,
                        reach);
}

/* These two do the same for all that is within `margin` of the body itself. */

PackedBox context_plank_box(const StepContext *context, const Body *body, double time,
                            double duration, double margin);

static inline PackedBox context_swept_box(const StepContext *context, const Body *body, double time,
                                          double duration, double margin)
{
    return body_is_plank(body) ? context_plank_box(context, body, time, duration, margin)
                               : centre_box(body, time, duration, body->radius + margin);
}

/* Joins the components of the bodies that links and attraction join. The list must be closed under
 * those. */
void context_join_tied(StepContext *context, const int *bodies, int count);

/* The same for the contacts in the store, between bodies of one regime. */
void context_join_pressed(const StepContext *context, const int *bodies, int count);

/* Makes an unborn ball where its leg starts, and books the energy that it brings. */
void context_give_birth(StepContext *context, int index);

/* Counts a bounce at the given time, and writes it in the log if one is kept. */
void context_count_impact(StepContext *context, const Row *row, double time, double approach,
                          double impulse);

#endif
