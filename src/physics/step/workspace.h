/* The working memory of a step: parts that each own their data, and know nothing of each other.
 * None of it affects a result, so a world that is copied without it has the same future. What a
 * ballistic flight keeps for the next step is only what that step would work out again. */
#ifndef PHYSICS_WORKSPACE_H
#define PHYSICS_WORKSPACE_H

#include "physics/collision/broad_phase.h"
#include "physics/collision/event_queue.h"
#include "physics/contact/impact.h"
#include "physics/island/projection.h"

/* A set of balls, in the order in which they were added. */
typedef struct {
    int *balls;
    int count;
} BallList;

/* m/s²; of a ball that has been cut short. */
typedef struct {
    Vec2 held;     /* as it was */
    Vec2 released; /* as it would be, were it to bounce off whatever supports it */
} Acceleration;

/* The balls that one event concerns. All are cut short at its time. */
typedef struct {
    BallList list;
    int *place;                  /* by ball: one more than its place in the list, or 0 */
    Acceleration *accelerations; /* by place */
} Cluster;

typedef struct {
    int capacity; /* balls */
    StepContext context;
    BroadPhase broad;
    EventQueue queue;
    Islands islands;
    IslandSolver solver;
    Impact impact;
    Cluster cluster;
    Touches touches;  /* that the next islands will be built from */
    BallList woken;   /* in this step */
    BallList exposed; /* whose first legs pass near a fixture or a sleeper */
    int loose_pairs;  /* of the first horizon: those not inside a pile, which come first */
    int near_pairs;   /* the first so many of those; the rest stay apart on their free paths */
    long long work;   /* see STEP_WORK */
    bool outgrows_cache;
} Workspace;

/* False if out of memory; it must then still be freed. */
bool workspace_init(Workspace *work, const Stage *stage, int balls);
void workspace_free(Workspace *work);

/* Between steps: swaps the bodies for fresh pages, which cost nothing while no island uses them. */
void workspace_spare_bodies(Workspace *work);

/* Fetches a ball and its flight while other work goes on. This is worth nothing at 10,000 balls,
 * and a third of the time at 100,000. */
ALWAYS_INLINE void workspace_prefetch(const Workspace *work, int ball)
{
    if (!work->outgrows_cache)
        return;
    prefetch(&work->context.flights[ball], sizeof(Flight));
    prefetch(&work->context.balls[ball], sizeof(Ball));
}

/* Impacts in order of time are all over the place. This fetches the balls of the one after next,
 * and the places in the grid of the next one's. */
ALWAYS_INLINE void workspace_prefetch_events(const Workspace *work)
{
    if (!work->outgrows_cache)
        return;
    const Encounter *next = &work->queue.heap[1];
    const Encounter *later = event_queue_runner_up(&work->queue);
    workspace_prefetch(work, later->ball);
    if (later->partner.kind == PARTNER_BALL)
        workspace_prefetch(work, later->partner.index);
    broad_phase_prefetch(&work->broad, next->ball);
    if (next->partner.kind == PARTNER_BALL)
        broad_phase_prefetch(&work->broad, next->partner.index);
}

/* Plans an island that has just been built. If the exact solver fails, its driven planks stall; if
 * it fails again, the island becomes a pile. */
void workspace_plan_island(Workspace *work, Island *island);

#endif
