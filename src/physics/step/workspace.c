#include "physics/step/workspace.h"

#include <stdlib.h>

#include "physics/island/pile.h"
#include "physics/island/rattle.h"
#include "physics/island/stall.h"

enum { CACHED_BALLS = 2000 }; /* that fit a second-level cache */

/* Rows are copied when they grow, so it has about all that a pile needs from the start. Pages cost
 * nothing until they are written. */
bool workspace_init(Workspace *work, const Stage *stage, int balls)
{
    Body *bodies = array_new(balls + 1, sizeof(Body));
    *work = (Workspace){
        .capacity = balls,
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
           work->exposed.balls && broad_phase_init(&work->broad, stage, balls) &&
           event_queue_init(&work->queue, balls) && islands_init(&work->islands, balls) &&
           island_solver_init(&work->solver, balls) &&
           pile_rows_reserve(&work->solver.rows, balls * 2 / 3) &&
           ARRAY_RESERVE(work->touches.items, work->touches.capacity, 0);
}

void workspace_free(Workspace *work)
{
    if (work->context.bodies)
        free(work->context.bodies + NO_BALL);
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

void workspace_spare_bodies(Workspace *work)
{
    Body *bodies = array_new(work->capacity + 1, sizeof(Body));
    if (bodies) {
        free(work->context.bodies + NO_BALL);
        work->context.bodies = bodies - NO_BALL;
    }
}

static bool plan_exactly(Workspace *work, Island *island)
{
    StepContext *context = &work->context;
    const int *balls = island->members;
    const bool planned = rattle_plan(context, &work->solver, island);
    if (!stall_is_possible(context, balls, island->member_count) ||
        (planned && (island->duration == 0 ||
                     !stall_by_force(context, balls, island->member_count, island->duration))))
        return planned;
    stall_all(context, balls, island->member_count);
    for (int i = 0; i < island->contact_count; i++)
        island->contacts[i].start = contact_speeds_in(&island->contacts[i], context->bodies);
    return rattle_plan(context, &work->solver, island);
}

void workspace_plan_island(Workspace *work, Island *island)
{
    if (island->regime == REGIME_EXACT && !plan_exactly(work, island))
        island_make_pile(&work->context, island);
    if (island->regime == REGIME_PILE)
        pile_plan(&work->context, &work->solver, island);
}
