/* What the composers share: chance, the size of the room, and trying drafts of a scene by running
 * them. */
#ifndef SCENE_COMPOSE_DRAFTS_H
#define SCENE_COMPOSE_DRAFTS_H

#include "base/random.h"
#include "physics/world.h"
#include "scene/compose/compose.h"

/* C leaves the order of a call's arguments and of an initializer's values open, so no such list may
 * draw two random numbers. */

/* From `low` to `high`, both included. */
static inline int chance_int(Random *random, int low, int high)
{
    return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

static inline bool chance_of(Random *random, double probability)
{
    return random_between(random, 0, 1) < probability;
}

/* In whatever unit of length the composer works in. */
typedef struct {
    double usual_area, most_area; /* of the room at 80x24, and in any pane */
    Vec2 least;                   /* width and height, which come before the areas */
    double widest, tallest;       /* ratios of the sides; a pane beyond them gets margins */
    double least_scale;           /* columns to a unit of length, if `least` allows; or 0 for any */
} Framing;

/* A room of the pane's proportions. A larger pane shows both more things and larger ones. */
Vec2 framing_room(const Framing *framing, const ComposeSpec *spec);

typedef struct {
    /* Writes a scene. `notes` is for whatever the judge needs to know of it. */
    void (*draft)(const ComposeSpec *spec, Random *random, void *notes, Text *text);
    /* Runs the scene's world, and returns how far it falls short: 0 if it will do. */
    double (*judge)(World *world, const void *notes);
    int most_drafts;
} Drafter;

/* The world of a draft. False if it cannot be built. */
bool drafts_build(World *world, const Text *draft);

/* Appends the first draft that will do, or else the one that comes nearest. */
void drafts_choose(const Drafter *drafter, const ComposeSpec *spec, void *notes, Text *text);

#endif
