/* Fills the histories of a lab that has gone back in time, whose rings no longer hold the seconds
 * before. It replays them in a lab of its own, from one snapshot to the next, the latest first. */
#ifndef LAB_RECALL_H
#define LAB_RECALL_H

#include "lab/timeline.h"

/* All zeros has nothing to do. */
typedef struct {
    bool wanted;
    long long until; /* the tick at which the stretch in hand, or else the next one, ends */
    bool replaying;
    long long from; /* the tick at which the stretch in hand began */
    Lab lab;
} Recall;

/* Starts again from what the lab's histories hold now. */
void recall_start(Recall *recall, const Timeline *timeline, const Lab *lab);
void recall_stop(Recall *recall);

/* Does a short slice of the work, while it is `wanted`. Returns whether the
 * histories have grown. */
bool recall_work(Recall *recall, const Timeline *timeline, Lab *lab);

#endif
