/* Fills the histories of a lab that has gone back in time, whose rings no longer hold the seconds
 * before. It replays them in a lab of its own, from one snapshot to the next, the latest first. */
#ifndef LAB_BACKFILL_H
#define LAB_BACKFILL_H

#include "lab/timeline.h"

/* All zeros has nothing to do. */
typedef struct {
    bool wanted;
    long long until; /* the tick at which the stretch in hand, or else the next one, ends */
    bool replaying;
    long long from; /* the tick at which the stretch in hand began */
    Lab lab;
} Backfill;

/* Starts again from what the lab's histories hold now. */
void backfill_start(Backfill *backfill, const Timeline *timeline, const Lab *lab);
void backfill_stop(Backfill *backfill);

/* Does a short slice of the work, while it is `wanted`. Returns whether the
 * histories have grown. */
bool backfill_work(Backfill *backfill, const Timeline *timeline, Lab *lab);

#endif
