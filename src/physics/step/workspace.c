#include "physics/step/workspace.h"

#include <stdlib.h>

/* Pages cost nothing until they are written, so each list has room for every body. */
bool workspace_init(Workspace *work, const Stage *stage, int balls)
{
    const int bodies = balls + stage->mount_count;
    Mover *movers = array_new(bodies + 1, sizeof *movers);
    *work = (Workspace){
        .context.bodies = array_new(bodies, sizeof(Body)),
        .context.movers = movers ? movers - NO_BODY : NULL,
        .context.chords = array_new(bodies, sizeof(Chord)),
        .context.motors = array_new(stage->mount_count, sizeof(Motor)),
        .context.found = array_new(stage_search_room(stage), sizeof(int)),
        .cluster.list.bodies = array_new(bodies, sizeof(int)),
        .cluster.place = array_new(bodies, sizeof(int)),
        .cluster.accelerations = array_new(bodies, sizeof(Acceleration)),
        .awake.bodies = array_new(bodies, sizeof(int)),
        .moving.bodies = array_new(bodies, sizeof(int)),
        .joining.bodies = array_new(bodies, sizeof(int)),
        .piled.bodies = array_new(bodies, sizeof(int)),
        .demoted.bodies = array_new(bodies, sizeof(int)),
    };
    return movers && work->context.bodies && work->context.chords && work->context.motors &&
           work->context.found && work->cluster.list.bodies && work->cluster.place &&
           work->cluster.accelerations && work->awake.bodies && work->moving.bodies &&
           work->joining.bodies && work->piled.bodies && work->demoted.bodies &&
           components_init(&work->context.components, bodies) &&
           broad_phase_init(&work->broad, bodies) && event_queue_init(&work->queue, bodies) &&
           direct_solver_init(&work->rattle.direct, bodies) && pile_init(&work->pile, bodies);
}

void workspace_free(Workspace *work)
{
    if (work->context.movers)
        free(work->context.movers + NO_BODY);
    free(work->context.bodies);
    free(work->context.chords);
    free(work->context.motors);
    free(work->context.found);
    free(work->cluster.list.bodies);
    free(work->cluster.place);
    free(work->cluster.accelerations);
    free(work->touches.items);
    free(work->awake.bodies);
    free(work->moving.bodies);
    free(work->joining.bodies);
    free(work->piled.bodies);
    free(work->demoted.bodies);
    components_free(&work->context.components);
    broad_phase_free(&work->broad);
    event_queue_free(&work->queue);
    islands_free(&work->islands);
    rattle_free(&work->rattle);
    impact_free(&work->impact);
    pile_free(&work->pile);
}

static void demote_one(Workspace *work, int index)
{
    Body *body = &work->context.bodies[index];
    if (!body->is_demoted)
        list_add(&work->demoted, index);
    body->is_demoted = work->must_repeat = true;
    body->regime = REGIME_PILE;
    body->legs++;
    event_queue_cancel(&work->queue, index);
}

int workspace_find_near(const Workspace *work, int body, PackedBox box)
{
    const StepContext *context = &work->context;
    const int count = broad_phase_search(&work->broad, sets_met_by(&context->bodies[body]), box);
    int kept = 0;
    for (const int *other = work->broad.found; other < work->broad.found + count; other++) {
        if (!context->bodies[*other].is_unborn && bodies_can_collide(context, body, *other))
            work->broad.found[kept++] = *other;
    }
    return kept;
}

void workspace_demote(Workspace *work, int body)
{
    if (work->context.bodies[body].regime != REGIME_EXACT) {
        demote_one(work, body);
        return;
    }
    const int index = work->context.bodies[body].island;
    const Island *island = &work->islands.items[index];
    for (int i = 0; i < island->member_count; i++)
        demote_one(work, island->members[i]);
    island_dissolve(&work->islands, &work->context, index, REGIME_PILE);
}

void workspace_plan_islands(Workspace *work, const int *bodies, int count)
{
    StepContext *context = &work->context;
    for (const int *body = bodies; body < bodies + count && !context->out_of_memory; body++) {
        if (context->bodies[*body].regime != REGIME_EXACT)
            continue;
        Island *island = &work->islands.items[context->bodies[*body].island];
        if (island->members[0] != *body)
            continue;
        work->work += island->member_count + island->row_count;
        if (!rattle_plan(context, &work->rattle, island))
            workspace_demote(work, *body);
    }
}
