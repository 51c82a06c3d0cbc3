/* The contacts of a pile, laid out for vector instructions. A row holds one contact in each lane,
 * no two of which share a ball, in single precision. */
#ifndef PHYSICS_PILE_ROW_H
#define PHYSICS_PILE_ROW_H

#include "physics/body/lanes.h"
#include "physics/body/tolerances.h"
#include "physics/contact/contact.h"

/* An empty lane has NO_BALL at both ends, and no masses. What every sweep reads comes first. */
typedef struct {
    int ball[LANES], other[LANES];
    Lanes normal_x, normal_y;
    Lanes target; /* m/s; the least speed of parting */
    Lanes normal_mass;
    Lanes inverse_mass[2];     /* of the ball and of the other */
    Lanes normal, slide, roll; /* the total impulses */
    Lanes friction, rolling;
    Lanes inverse_moment[2], radius[2];
    Lanes rim; /* m; the other's arm for friction, which spans the gap so as to make no torque */
    Lanes slide_mass, roll_mass, grip_roll_mass;
    Lanes gap;            /* m; at the start of the leg */
    IntLanes kind, index; /* of the partner */
} PileRow;

/* The rows of all the piles in a step. */
typedef struct {
    PileRow *items;
    int count, capacity;
} PileRows;

/* Appends rows, and gives each touch a lane. The caller then fills in all but their masses, and
 * calls pile_row_weigh. False if out of memory. */
bool pile_rows_add(PileRows *rows, const Touch *touches, int count);

/* Each normal impulse between balls will overshoot by the factor `relaxation`. */
void pile_row_weigh(PileRow *row, float relaxation);

static inline Touch pile_row_touch(const PileRow *row, int lane)
{
    return (Touch){
        row->ball[lane], row->other[lane], {(PartnerKind)row->kind[lane], row->index[lane]}};
}

/* A bit for each lane whose partner is a fixture or a link. Those are few, and go one by one. */
static inline int pile_row_odd_lanes(const PileRow *row)
{
    return lanes_bits(row->kind > PARTNER_BALL);
}

/* Points the normals along the offsets (x, y) between centres, whose lengths are given. */
static inline void pile_row_turn(PileRow *row, Lanes x, Lanes y, Lanes distance)
{
    const Lanes curvature = lanes_inverse(distance);
    row->normal_x = x * curvature;
    row->normal_y = lanes_choose(distance > 0, y * curvature, lanes_of(1));
}

/* A speculative contact: across a gap, the balls may approach just fast enough to close it.
 * Two that already press on each other hold over a small one. */
static inline void pile_row_aim(PileRow *row, Lanes gap, float per_second)
{
    const Lanes held = lanes_choose((row->normal > 0) & (row->kind == PARTNER_BALL),
                                    (float)PILE_HOLD * row->radius[0], lanes_of(0));
    row->rim = lanes_choose(row->kind == PARTNER_BALL, row->radius[1] + gap, row->radius[1]);
    row->target = lanes_positive_part(gap - held) * -per_second;
}

/* Four numbers for the ball at one end of each of a row's contacts. */
typedef struct {
    Lanes x, y, z, w;
} RowEnd;

/* These transpose: a ball's numbers are one vector, and so is a row's x. */

ALWAYS_INLINE RowEnd row_end_of(Lanes a, Lanes b, Lanes c, Lanes d)
{
    const Lanes ab = SHUFFLE(a, b, 0, 4, 1, 5);
    const Lanes cd = SHUFFLE(c, d, 0, 4, 1, 5);
    const Lanes ab_rest = SHUFFLE(a, b, 2, 6, 3, 7);
    const Lanes cd_rest = SHUFFLE(c, d, 2, 6, 3, 7);
    return (RowEnd){SHUFFLE(ab, cd, 0, 1, 4, 5), SHUFFLE(ab, cd, 2, 3, 6, 7),
                    SHUFFLE(ab_rest, cd_rest, 0, 1, 4, 5), SHUFFLE(ab_rest, cd_rest, 2, 3, 6, 7)};
}

ALWAYS_INLINE RowEnd row_gather(const Lanes *by_ball, const int *balls)
{
    return row_end_of(by_ball[balls[0]], by_ball[balls[1]], by_ball[balls[2]], by_ball[balls[3]]);
}

/* Of x, y and z. */
ALWAYS_INLINE void row_scatter(Lanes *by_ball, const int *balls, RowEnd end)
{
    const Lanes low = SHUFFLE(end.x, end.y, 0, 4, 1, 5);
    const Lanes high = SHUFFLE(end.x, end.y, 2, 6, 3, 7);
    by_ball[balls[0]] = SHUFFLE(low, end.z, 0, 1, 4, 4);
    by_ball[balls[1]] = SHUFFLE(low, end.z, 2, 3, 5, 5);
    by_ball[balls[2]] = SHUFFLE(high, end.z, 0, 1, 6, 6);
    by_ball[balls[3]] = SHUFFLE(high, end.z, 2, 3, 7, 7);
}

/* The same two for x and y alone, which are much quicker: a double carries each such pair. */

typedef double LanePairs __attribute__((vector_size(sizeof(Lanes))));

ALWAYS_INLINE Lanes load_pairs(const Lanes *first, const Lanes *second)
{
    double pairs[2];
    memcpy(&pairs[0], first, sizeof(double));
    memcpy(&pairs[1], second, sizeof(double));
    return (Lanes)(LanePairs){pairs[0], pairs[1]};
}

ALWAYS_INLINE void store_pairs(Lanes *first, Lanes *second, Lanes lanes)
{
    const double pairs[] = {((LanePairs)lanes)[0], ((LanePairs)lanes)[1]};
    memcpy(first, &pairs[0], sizeof(double));
    memcpy(second, &pairs[1], sizeof(double));
}

ALWAYS_INLINE RowEnd row_gather_xy(const Lanes *by_ball, const int *balls)
{
    const Lanes ab = load_pairs(&by_ball[balls[0]], &by_ball[balls[1]]);
    const Lanes cd = load_pairs(&by_ball[balls[2]], &by_ball[balls[3]]);
    return (RowEnd){.x = SHUFFLE(ab, cd, 0, 2, 4, 6), .y = SHUFFLE(ab, cd, 1, 3, 5, 7)};
}

ALWAYS_INLINE void row_scatter_xy(Lanes *by_ball, const int *balls, Lanes x, Lanes y)
{
    store_pairs(&by_ball[balls[0]], &by_ball[balls[1]], SHUFFLE(x, y, 0, 4, 1, 5));
    store_pairs(&by_ball[balls[2]], &by_ball[balls[3]], SHUFFLE(x, y, 2, 6, 3, 7));
}

#endif
