/* The working memory of one step, shared by the files that take it. Private to physics/. */
#ifndef PHYSICS_STEP_H
#define PHYSICS_STEP_H

#include "base/array.h"
#include "physics/agenda.h"
#include "physics/flight.h"
#include "physics/world.h"

typedef enum {
    PHASE_PLAN,
    PHASE_PAIR,
    PHASE_SUPPORT,
    PHASE_PREDICT,
    PHASE_IMPACTS,
    PHASE_EASE,
    PHASE_COMMIT,
} Phase;

struct Step {
    const World *world; /* as it was at the start; only the commit writes to it */
    const Integrator *integrator;
    double length;      /* s */
    Ledger ledger;      /* this step's share */
    WorldStatus status; /* WORLD_MOVING unless it has failed */

    int prefetched_balls; /* all of them, or none if they fit the cache anyway */

    Phase phase;
    int done;       /* balls that the phase has dealt with */
    double now;     /* s into the step */
    double horizon; /* s into the step; `grid` and `pairs` hold until then */
    double span;    /* s; how far ahead the horizon was last put */
    long long touches;

    Flight *flights;    /* by ball */
    bool *near_fixture; /* by ball: false if no leg so far has passed close to one */
    Grid grid;          /* of the flights' bounds */
    Pairs pairs;        /* of balls whose bounds overlap */
    Contact *contacts;
    int contact_count, contact_capacity;
    Body *bodies; /* by partner, from -1: a single immovable one stands for every fixture */
    Agenda agenda;
    int *found; /* room for the result of any search */
};

/* Both accept NULL. */
void step_abandon(Step *step);
void step_free(Step *step);

bool world_reserve_loads(World *world, int count);

/* A large world outgrows the cache. This fetches a ball and its flight while other work goes on. */
ALWAYS_INLINE void step_prefetch(const Step *step, int ball)
{
    if (ball < 0 || ball >= step->prefetched_balls)
        return;
    prefetch(&step->flights[ball], sizeof(Flight));
    prefetch(&step->world->balls[ball], sizeof(Ball));
}

static inline const Fixture *step_fixture(const Step *step, Partner partner)
{
    return &step->world->stage->fixtures[-1 - partner];
}

static inline Surface step_surface(const Step *step, int ball, Partner partner)
{
    const Ball *balls = step->world->balls;
    if (partner_is_ball(partner))
        return surface_between(&balls[ball].surface, &balls[partner].surface);
    return fixture_surface(step_fixture(step, partner), &balls[ball]);
}

#endif
