#include "physics/step/workspace.h"

#include <stdlib.h>

#include "physics/island/pile.h"
#include "physics/island/rattle.h"

enum { CACHED_BALLS = 2000 }; /* that fit a second-level cache */

bool workspace_init(Workspace *work, const Stage *stage, int balls)
{
    Body *bodies = array_new(balls + 1, sizeof(Body));
    *work = (Workspace){
        .context.flights = array_new(balls, sizeof(Flight)),
        .context.bodies = bodies ? bodies - NO_BALL : NULL,
        .context.found = array_new(stage_search_room(stage), sizeof(int)),
        .cluster.list.balls = array_new(balls, sizeof(int)),
        .cluster.place = array_new(balls, sizeof(int)),
        .cluster.accelerations = array_new(balls, sizeof(Acceleration)),
        .woken.balls = array_new(balls, sizeof(int)),
        .exposed.balls = array_new(balls, sizeof(int)),
        .outgrows_cache = balls > CACHED_BALLS,
    };
    return bodies && work->context.flights && work->context.found && work->cluster.list.balls &&
           work->cluster.place && work->cluster.accelerations && work->woken.balls &&
           work->exposed.balls && broad_phase_init(&work->broad, balls) &&
           event_queue_init(&work->queue, balls) && islands_init(&work->islands, balls) &&
           island_solver_init(&work->solver, balls);
}

void workspace_free(Workspace *work)
{
    if (work->context.bodies)
        free(&work->context.bodies[NO_BALL]);
    free(work->context.flights);
    free(work->context.found);
    free(work->cluster.list.balls);
    free(work->cluster.place);
    free(work->cluster.accelerations);
    free(work->touches.items);
    free(work->woken.balls);
    free(work->exposed.balls);
    broad_phase_free(&work->broad);
    event_queue_free(&work->queue);
    islands_free(&work->islands);
    island_solver_free(&work->solver);
    impact_free(&work->impact);
}

/* Returns whether the island had any driven plank to stall. */
static bool stall_island(StepContext *context, const Island *island)
{
    bool stalled = false;
    for (int i = 0; i < island->member_count; i++) {
        const int ball = island->members[i];
        context->bodies[ball] = context_starting_body(context, ball);
        if (context_is_driving(context, ball)) {
            context_stall(context, ball);
            stalled = true;
        }
    }
    for (int i = 0; stalled && i < island->contact_count; i++)
        island->contacts[i].start = contact_speeds_in(&island->contacts[i], context->bodies);
    return stalled;
}

static bool plan_exactly(Workspace *work, Island *island)
{
    return rattle_plan(&work->context, &work->solver, island) ||
           (stall_island(&work->context, island) &&
            rattle_plan(&work->context, &work->solver, island));
}

void workspace_plan_island(Workspace *work, Island *island)
{
    if (island->regime == REGIME_EXACT && !plan_exactly(work, island))
        island_make_pile(&work->context, island);
    if (island->regime == REGIME_PILE)
        pile_plan(&work->context, &work->solver, island);
}
