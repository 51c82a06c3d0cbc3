#include "physics/pairs.h"

#include "base/array.h"

enum {
    PAIRS_PER_BALL = 12, /* with more, a nearer horizon is cheaper; a pile has about four */
    SPARE_PAIRS = 256,   /* a handful of balls may all be pairs */
    MOST_HORIZONS = 4096 /* in a step */
};

static void look_ahead(Step *step, double span)
{
    step->span = span;
    step->horizon = lesser(step->now + span, step->length);
    for (int ball = 0; ball < step->world->ball_count; ball++)
        pairs_bound(step, ball);
}

static bool reserve_pairs(Step *step, int count)
{
    Pair *pairs = array_reserve(step->pairs, &step->pair_capacity, count, sizeof *pairs);
    if (pairs)
        step->pairs = pairs;
    else
        step->status = WORLD_OUT_OF_MEMORY;
    return pairs != NULL;
}

/* Returns false if there are more than `most`. */
static bool list_pairs(Step *step, double most)
{
    grid_build(&step->grid);
    step->pair_count = 0;
    for (int slot = 0; slot < step->grid.entry_count; slot++) {
        const int count = grid_partners(&step->grid, slot, step->found);
        const int needed = step->pair_count + count;
        if (needed > most)
            return false;
        if (needed > step->pair_capacity && !reserve_pairs(step, needed))
            return true;
        const int ball = step->grid.entries[slot].id;
        for (int i = 0; i < count; i++) {
            const int other = step->found[i];
            step->pairs[step->pair_count++] = (Pair){int_min(ball, other), int_max(ball, other)};
        }
    }
    return true;
}

void pairs_find(Step *step)
{
    const double affordable = PAIRS_PER_BALL * step->world->ball_count + SPARE_PAIRS;
    if (step->now > 0)
        look_ahead(step, lesser(2 * step->span, step->length));
    while (!list_pairs(step, step->span * MOST_HORIZONS <= step->length ? INFINITY : affordable))
        look_ahead(step, step->span / 2);
}
