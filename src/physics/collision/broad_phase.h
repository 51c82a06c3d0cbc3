/* The broad phase: which balls come close enough to be worth an exact test.
 *
 * The balls that are awake are filed anew at every step, each by a box round all that it covers
 * until the horizon. Those asleep have a grid of their own, which lasts until one of them wakes. */
#ifndef PHYSICS_BROAD_PHASE_H
#define PHYSICS_BROAD_PHASE_H

#include "physics/collision/stage.h"

typedef struct {
    Grid grid;
    int *balls; /* by the grid's ids, in rising order */
} BallGrid;

typedef struct {
    const Stage *stage;
    BallGrid awake, asleep; /* as they were at the start of the step */
    PackedBox asleep_bounds;
    PackedBox pack_bounds; /* empty if there is no pack; its balls are in neither grid */
    bool is_trespassed;    /* some box has reached into those bounds */
    int *id_of;            /* by ball: its id among the awake, or -1 - its id among the sleepers */
    Pairs pairs;           /* of balls that are awake and whose boxes overlap */
    int *found;            /* the result of the last search */
    double horizon;        /* s into the step; the boxes and the pairs hold until then */
    double span;           /* s; how far ahead the horizon was last put */
} BroadPhase;

/* For the given number of balls. False if out of memory. */
bool broad_phase_init(BroadPhase *broad, const Stage *stage, int balls);
void broad_phase_free(BroadPhase *broad);

/* Parts the balls into the awake and the asleep, and files the latter. False if out of memory. */
bool broad_phase_enrol(BroadPhase *broad, const Ball *balls, int count);

static inline bool broad_phase_has_pack(const BroadPhase *broad)
{
    return broad->pack_bounds[0] < INFINITY;
}

/* An id in the awake grid is then the ball's own index. */
static inline bool broad_phase_has_all_awake(const BroadPhase *broad)
{
    return broad->asleep.grid.count == 0 && !broad_phase_has_pack(broad);
}

/* All that the ball covers along the path in so many seconds, and whatever a contact may reach. */
static inline PackedBox box_of_leg(const BroadPhase *broad, const Parabola *path, double duration,
                                   const Flight *flight, const Ball *ball)
{
    const double reach = flight->radius + flight_margin(flight);
    if (flight->is_hinge)
        return box_pack(box_around(stage_hinge_of(broad->stage, ball)->pivot, reach));
    return packed_sweep(path, duration, reach);
}

/* From the start of the step, or from `now`, to the horizon. */
static inline PackedBox broad_phase_first_box(const BroadPhase *broad, const Flight *flight,
                                              const Ball *ball)
{
    return box_of_leg(broad, &flight->path, broad->horizon, flight, ball);
}

static inline PackedBox broad_phase_swept_box(const BroadPhase *broad, const Flight *flight,
                                              const Ball *ball, double now)
{
    const Parabola path = flight_path_from(flight, now);
    return box_of_leg(broad, &path, broad->horizon - now, flight, ball);
}

/* Lists the pairs. At the start of a step the caller has put the horizon at its end, and has filled
 * in awake.grid.boxes. If the balls are so fast that every path would cross every other, this
 * brings the horizon nearer; once that is reached, call it again. False if out of memory. */
bool broad_phase_pair(BroadPhase *broad, const Flight *flights, const Ball *balls, double now,
                      double step_length);

/* Leaves the ball out of every search until it is moved. */
static inline void broad_phase_hide(BroadPhase *broad, int ball)
{
    const int id = broad->id_of[ball];
    grid_hide(id >= 0 ? &broad->awake.grid : &broad->asleep.grid, id >= 0 ? id : -1 - id);
}

/* After the ball's path has changed. */
void broad_phase_move(BroadPhase *broad, int ball, PackedBox box);

/* Before that, and a search round the box. */
ALWAYS_INLINE void broad_phase_prefetch(const BroadPhase *broad, int ball)
{
    if (broad_phase_has_all_awake(broad))
        grid_prefetch(&broad->awake.grid, ball);
}

/* These list in `found` the balls whose boxes overlap the given one, and return their number. */
int broad_phase_search(const BroadPhase *broad, PackedBox box);
int broad_phase_search_asleep(const BroadPhase *broad, PackedBox box);

#endif
