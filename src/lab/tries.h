/* The paths of the chosen ball in earlier runs of a scene, between which a param was turned. */
#ifndef LAB_TRIES_H
#define LAB_TRIES_H

#include "lab/history.h"

enum { MOST_TRIES = 8 };

typedef struct {
    Vec2 places[HISTORY_LENGTH]; /* m; in order of time */
    int count;
} Try;

/* All zeros has none. */
typedef struct {
    Try items[MOST_TRIES]; /* the oldest first */
    int count;
} Tries;

/* Adds the path that the history has of its subject, in place of the oldest if there is no room. A
 * ball that has not moved leaves none. */
void tries_keep(Tries *tries, const History *history);

#endif
