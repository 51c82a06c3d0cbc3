/* Fills in the rows of a pile from its balls, and keeps their forces for the next step. */
#ifndef PHYSICS_PILE_CONTACTS_H
#define PHYSICS_PILE_CONTACTS_H

#include "physics/contact/pile_solver.h"
#include "physics/island/context.h"

/* The rows visit each ball several times and in no order, so what they need of it is kept close. */
typedef struct {
    Lanes traits; /* the inverse mass and moment, the radius and the friction */
    Vec2 origin;  /* m; where it was when its pile was planned */
    float rolling;
    unsigned key; /* that others know it by in their caches */
    int cached;   /* entries in its own */
} PileBall;

static inline PileBall pile_ball_of(const StepContext *context, int ball, const Body *body)
{
    const Ball *traits = &context->balls[ball];
    return (PileBall){
        {(float)body->inverse_mass, (float)body->inverse_moment, (float)body->radius,
         (float)traits->surface.friction},
        context->flights[ball].path.start,
        (float)traits->surface.rolling,
        cache_key(context->balls, (Partner){PARTNER_BALL, ball}),
        traits->cached_contacts,
    };
}

/* For a leg of h seconds. The impulses start as those of the cached forces over `duration`. */
Squash pile_contacts_fill(const StepContext *context, const PileProblem *problem,
                          const PileBall *pile_balls, double h, double duration, float relaxation);

/* Adds to the caches of the balls the forces that would give the impulses over `duration`. */
void pile_contacts_remember(const PileProblem *problem, double duration, Ball *balls,
                            ContactCache *caches);

#endif
