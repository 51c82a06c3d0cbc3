#include "physics/contact/pile_row.h"

#include <stdlib.h>

/* A part of the list of touches. */
typedef struct {
    const Touch *next, *end;
} Stripe;

static const Touch NO_TOUCH = {NO_BALL, NO_BALL, {PARTNER_NONE, 0}};

_Static_assert(sizeof(Touch) == sizeof(Lanes), "a touch is moved as one vector");

static inline bool share_a_ball(const Touch *a, const Touch *b)
{
    const IntLanes first = int_lanes_load(a);
    const IntLanes second = int_lanes_load(b);
    const IntLanes balls = SHUFFLE(first, first, 0, 0, 1, 1);
    return lanes_bits((balls == SHUFFLE(second, second, 0, 1, 0, 1)) & (balls != NO_BALL));
}

/* Takes the stripe's next touch for a lane, unless one of its balls is in the lanes before. */
ALWAYS_INLINE const Touch *take(Stripe *stripe, const Touch *const *taken, int lane)
{
    const Touch *touch = stripe->next;
    if (touch == stripe->end || (lane > 0 && share_a_ball(touch, taken[0])) ||
        (lane > 1 && share_a_ball(touch, taken[1])) || (lane > 2 && share_a_ball(touch, taken[2])))
        return &NO_TOUCH;
    return stripe->next++;
}

/* Returns how many lanes it has filled. */
static int start_row(PileRow *row, Stripe *stripes)
{
    const Touch *taken[LANES - 1] = {0};
    const Touch *a = taken[0] = take(&stripes[0], taken, 0);
    const Touch *b = taken[1] = take(&stripes[1], taken, 1);
    const Touch *c = taken[2] = take(&stripes[2], taken, 2);
    const Touch *d = take(&stripes[3], taken, 3);
    const RowEnd lanes = row_end_of((Lanes)int_lanes_load(a), (Lanes)int_lanes_load(b),
                                    (Lanes)int_lanes_load(c), (Lanes)int_lanes_load(d));
    int_lanes_store(row->ball, (IntLanes)lanes.x);
    int_lanes_store(row->other, (IntLanes)lanes.y);
    row->key = (IntLanes)lanes.w << KIND_BITS | (IntLanes)lanes.z;
    return (a != &NO_TOUCH) + (b != &NO_TOUCH) + (c != &NO_TOUCH) + (d != &NO_TOUCH);
}

bool pile_rows_reserve(PileRows *rows, int count)
{
    if (count <= rows->capacity)
        return true;
    if (rows->count == 0) { /* then two large arrays are never held at once */
        free(rows->items);
        *rows = (PileRows){0};
    }
    const int roomy = count + count / 4;
    PileRow *items =
        aligned_alloc(_Alignof(PileRow), (size_t)(roomy + ROWS_AHEAD) * sizeof(PileRow));
    if (!items)
        return false;
    if (rows->count > 0)
        memcpy(items, rows->items, (size_t)rows->count * sizeof(PileRow));
    free(rows->items);
    rows->items = items;
    rows->capacity = roomy;
    return true;
}

/* The list runs through the pile in order of place, and a sweep that keeps to that order passes a
 * load on soonest. So each lane works through one stripe of it. Rows take turns from several sets
 * of stripes, so that one need not wait for the one before. */
bool pile_rows_add(PileRows *rows, const Touch *touches, int count)
{
    Stripe stripes[PILE_STRIPE_SETS * LANES] = {0};
    const int sets = int_clamp(count / PILE_STRIPED_CONTACTS + 1, 1, PILE_STRIPE_SETS);
    for (long i = 0; i < sets * LANES; i++)
        stripes[i] = (Stripe){touches + i * count / (sets * LANES),
                              touches + (i + 1) * count / (sets * LANES)};
    for (int left = count, set = 0; left > 0; set = set + 1 < sets ? set + 1 : 0) {
        if (!pile_rows_reserve(rows, rows->count + 1 + left / LANES))
            return false;
        const int taken = start_row(&rows->items[rows->count], &stripes[set * LANES]);
        rows->count += taken > 0;
        left -= taken;
    }
    return true;
}

void pile_row_weigh(PileRow *row, float relaxation)
{
    const Lanes linear = row->inverse_mass[0] + row->inverse_mass[1];
    const Lanes rim = pile_row_rim(row);
    const IntLanes is_pair = row->radius[1] > 0;
    const Lanes per_unit = lanes_choose(is_pair, linear * (1 / relaxation), linear);
    row->unit = lanes_inverse(per_unit);
    row->slide_mass =
        per_unit * lanes_inverse(linear + row->inverse_moment[1] * rim * rim +
                                 row->inverse_moment[0] * row->radius[0] * row->radius[0]);
    for (int end = 0; end < 2; end++) {
        row->inverse_mass[end] *= row->unit;
        row->inverse_moment[end] *= row->unit;
    }
    row->load *= per_unit;
    row->slide *= per_unit;
    row->roll *= per_unit;
}
