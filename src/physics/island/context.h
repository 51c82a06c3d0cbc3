/* What every part of a step reads, and the state of the balls within it. */
#ifndef PHYSICS_CONTEXT_H
#define PHYSICS_CONTEXT_H

#include "physics/body/ledger.h"
#include "physics/collision/stage.h"
#include "physics/contact/contact_cache.h"
#include "physics/motion/integrator.h"

typedef struct {
    /* The world as it was at the start. Only the commit writes to it. */
    const Stage *stage;
    const Ball *balls;
    const ContactCache *caches; /* by ball */
    Forces forces;              /* with the links and the number of balls */
    IntegratorId integrator;
    double length; /* s */

    double now;      /* s into the step */
    Flight *flights; /* by ball */
    Body *bodies;    /* by ball, from NO_BALL; each solve fills in those that it needs */
    int *found;      /* room for any search of the stage */
    Ledger ledger;   /* this step's share */
    ImpactLog *log;  /* NULL if none is kept */
    bool diverged, out_of_memory;
} StepContext;

/* A jammed ball is immovable. */
static inline Body context_body(const StepContext *context, int ball, Vec2 velocity, double spin)
{
    const Ball *traits = &context->balls[ball];
    if (context->flights[ball].jammed)
        return (Body){.radius = traits->radius};
    const double inverse_moment = traits->inertia > 0 ? 1 / ball_moment(traits) : 0;
    return (Body){velocity, spin, traits->radius, inverse_or_zero(traits->mass), inverse_moment};
}

/* The ball as it starts its leg. */
static inline Body context_starting_body(const StepContext *context, int ball)
{
    const Flight *flight = &context->flights[ball];
    return context_body(context, ball, flight->path.velocity, flight->spin);
}

/* Before planning a leg of h seconds: gives the integrator what it remembers of the last step. */
static inline void context_recall(const StepContext *context, int ball, double h)
{
    Flight *flight = &context->flights[ball];
    if (flight->legs > 0) {
        flight->end.memory = KNOWS_NOTHING;
        return;
    }
    flight_recall(flight, &context->balls[ball].centre);
    if (h != context->length)
        particle_forget_stride(&flight->end);
}

static inline Vec2 context_pivot(const StepContext *context, int hinge)
{
    return stage_hinge_of(context->stage, &context->balls[hinge])->pivot;
}

/* Lists in `found` the fixtures that the ball may meet within the box, and returns their number. */
static inline int context_search(const StepContext *context, int ball, const Box *box)
{
    if (context->flights[ball].is_hinge)
        return stage_list_stops(context->stage, ball - first_hinge(&context->forces),
                                context->found);
    return stage_search_solids(context->stage, box, context->found);
}

/* Books the work that a driven plank has done since this was last called. */
static inline void context_book_drive(StepContext *context, int hinge)
{
    Flight *flight = &context->flights[hinge];
    context->ledger.added += flight->path.velocity.x * flight->spin;
    flight->spin = 0;
}

static inline bool context_is_driving(const StepContext *context, int ball)
{
    return context->flights[ball].is_hinge && ball_is_driven(&context->balls[ball]) &&
           context->flights[ball].path.velocity.x != 0;
}

/* Stops a driven plank that is starting a leg, for the rest of the step. */
static inline void context_stall(StepContext *context, int hinge)
{
    Flight *flight = &context->flights[hinge];
    context_book_drive(context, hinge);
    flight->path.velocity = (Vec2){0, 0};
    flight->legs++; /* so that it forgets its stride */
    context->bodies[hinge] = context_starting_body(context, hinge);
}

static inline void context_check_speed(StepContext *context, Vec2 velocity)
{
    if (!(vec_square(velocity) <= square(DIVERGED_SPEED)))
        context->diverged = true;
}

/* Inelastic impacts that a ball may have in a step before it is part of a pile. */
static inline int context_patience(const StepContext *context)
{
    return int_clamp(PATIENCE / context->forces.ball_count, LEAST_PATIENCE, MOST_PATIENCE);
}

#endif
