/* The past of a lab, as copies of it from now and then. A run depends on its worlds alone, so any
 * tick can be had again by stepping on from the copy before it.
 *
 * What the user does cannot be replayed, so each such change gets a copy of its own. When there is
 * no more room the copies thin out, so that the gaps between them grow in step with their age. */
#ifndef LAB_TIMELINE_H
#define LAB_TIMELINE_H

#include "lab/lab.h"

enum { MOST_SNAPSHOTS = 256 };

/* Going back is promised to take under 64 MB. The rest is for the allocator and for a Backfill. */
#define TIMELINE_BYTES ((size_t)44 << 20)

typedef struct {
    Lab lab;
    long long reach; /* the tick of the first change before the next snapshot, or LLONG_MAX */
    size_t bytes;
} Snapshot;

/* It starts zeroed, but for the budget. */
typedef struct {
    Snapshot *snapshots; /* the oldest first */
    int count, capacity;
    size_t bytes, budget;
} Timeline;

/* Keeps the budget. */
void timeline_free(Timeline *timeline);

/* Where there is no memory for a copy, these do without it. */

/* Forgets everything before the lab as it is now. */
void timeline_start(Timeline *timeline, const Lab *lab);
void timeline_after_tick(Timeline *timeline, const Lab *lab);
void timeline_after_change(Timeline *timeline, const Lab *lab);

/* The rest need at least one snapshot. */

/* The tick nearest to a time, at whatever rate held then. It may be before the first. */
long long timeline_tick_at(const Timeline *timeline, double time);
/* The index of the last snapshot up to this tick, or of the first of all. */
int timeline_find(const Timeline *timeline, long long tick);

/* Forgets all that comes after the goal, and takes the lab back to the last snapshot that is left.
 * The goal becomes the nearest tick that stepping on can reach. False if out of memory. */
bool timeline_rewind(Timeline *timeline, Lab *lab, long long *goal);

#endif
