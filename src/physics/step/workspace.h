/* The working memory of a step: parts that each own their data, and know nothing of each other.
 * None of it affects a result, so a world that is copied without it has the same future. */
#ifndef PHYSICS_WORKSPACE_H
#define PHYSICS_WORKSPACE_H

#include "physics/collision/broad_phase.h"
#include "physics/collision/event_queue.h"
#include "physics/island/pile.h"
#include "physics/island/rattle.h"
#include "physics/solver/impact.h"

/* A set of bodies, in the order in which they were added. */
typedef struct {
    int *bodies;
    int count;
} BodyList;

static inline void list_add(BodyList *list, int body)
{
    list->bodies[list->count++] = body;
}

/* m/s²; of a body that has been cut short. */
typedef struct {
    Vec2 held;     /* as it was */
    Vec2 released; /* as it would be, were it to bounce off whatever supports it */
} Acceleration;

/* The bodies that one event concerns. All are cut short at its time. */
typedef struct {
    BodyList list;
    int *place;                  /* by body: one more than its place in the list, or 0 */
    Acceleration *accelerations; /* by place */
} Cluster;

typedef struct {
    BroadPhase broad;
    PackedBox unpaired; /* bounds the sleepers, the piles and the planks */
    StepContext context;
    EventQueue queue;
    Islands islands;
    Rattle rattle;
    Impact impact;
    Cluster cluster;
    Pile pile;
    Touches touches; /* that the next islands will be built from */

    BodyList awake;   /* the balls that are, from one step to the next */
    BodyList moving;  /* in this step and in no pile, with any that have woken */
    BodyList joining; /* those of them that may start the step in an island */
    BodyList piled;   /* pile by pile */
    BodyList demoted; /* found by the tries at this step so far to belong in piles */
    bool has_woken;   /* some sleeper, in this try */
    bool must_repeat; /* this try has found more that belong in piles, and so is void */
    double horizon;   /* s into the step; the boxes and the pairs hold until then */
    double span;      /* s; how far ahead the horizon was last put */
    long long work;   /* bodies and rows dealt with, for slicing */
} Workspace;

/* False if out of memory; it must then still be freed. */
bool workspace_init(Workspace *work, const Stage *stage, int balls);
void workspace_free(Workspace *work);

/* Empties one of the sets, with room for so many bodies. False if out of memory. */
static inline bool workspace_clear(Workspace *work, SetId set, int most)
{
    work->context.out_of_memory |= !broad_phase_clear(&work->broad, set, most);
    return !work->context.out_of_memory;
}

/* The sets that hold what the body can run into. */
static inline int sets_met_by(const Body *body)
{
    if (body->shape == SHAPE_GHOST)
        return 1 << SET_PLANKS;
    return EVERY_SET & ~(1 << (body_is_plank(body) ? SET_PLANKS : SET_GHOSTS));
}

/* s; from now to the end of the body's leg, or to the horizon if that is sooner. */
static inline double workspace_outlook(const Workspace *work, const Body *body)
{
    const double until = body->regime == REGIME_EXACT
                             ? lesser(work->islands.items[body->island].until, work->horizon)
                             : work->horizon;
    return positive_part(until - greater(work->context.now, body->since));
}

/* All that the body may touch in that time. */
static inline PackedBox workspace_box(const Workspace *work, const Body *body)
{
    return context_swept_box(&work->context, body, greater(work->context.now, body->since),
                             workspace_outlook(work, body), body_touch_gap(body));
}

/* Leaves in the broad phase's `found` those in the box that are born and that the body can collide
 * with, and returns their number. */
int workspace_find_near(const Workspace *work, int body, PackedBox box);

/* Voids this try, and has the next put the body in a pile, with its island. It takes no further
 * part in this one, which goes on only to find any others. */
void workspace_demote(Workspace *work, int body);

/* Plans the islands that the listed bodies have just been built into. */
void workspace_plan_islands(Workspace *work, const int *bodies, int count);

#endif
