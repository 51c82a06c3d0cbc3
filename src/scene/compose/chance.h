/* The dice that composers throw. C leaves the order of a call's arguments and of an initializer's
 * values open, so no such list may hold two throws. */
#ifndef SCENE_COMPOSE_CHANCE_H
#define SCENE_COMPOSE_CHANCE_H

#include <stdbool.h>

#include "base/random.h"

/* From `low` to `high`, both included. */
static inline int chance_int(Random *random, int low, int high)
{
    return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

static inline bool chance_of(Random *random, double probability)
{
    return random_between(random, 0, 1) < probability;
}

#endif
