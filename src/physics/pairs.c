#include "physics/pairs.h"

enum {
    PAIRS_PER_BALL = 12, /* with more, a nearer horizon is cheaper; a pile has about four */
    SPARE_PAIRS = 256,   /* a handful of balls may all be pairs */
    MOST_HORIZONS = 4096 /* in a step */
};

static void look_ahead(Step *step, double span)
{
    step->span = span;
    step->horizon = lesser(step->now + span, step->length);
    for (int ball = 0; ball < step->world->ball_count; ball++) {
        const Parabola path = flight_path_from(&step->flights[ball], step->now);
        pairs_bound(step, ball, &path);
        step->near_fixture[ball] |= step->now > 0; /* its path may have changed since the start */
    }
}

static Pairing list_pairs(Step *step)
{
    const bool shortest = step->span * MOST_HORIZONS <= step->length;
    const double affordable = PAIRS_PER_BALL * step->world->ball_count + SPARE_PAIRS;
    grid_build(&step->grid);
    return grid_pairs(&step->grid, shortest ? INFINITY : affordable, step->found, &step->pairs);
}

void pairs_find(Step *step)
{
    if (step->now > 0)
        look_ahead(step, lesser(2 * step->span, step->length));
    Pairing outcome = list_pairs(step);
    for (; outcome == PAIRING_TOO_MANY; outcome = list_pairs(step))
        look_ahead(step, step->span / 2);
    if (outcome == PAIRING_OUT_OF_MEMORY)
        step->status = WORLD_OUT_OF_MEMORY;
}
