/* The contacts of a pile, laid out for vector instructions. A row holds one contact in each lane,
 * no two of which share a ball, in single precision. */
#ifndef PHYSICS_PILE_ROW_H
#define PHYSICS_PILE_ROW_H

#include "physics/body/tolerances.h"
#include "physics/contact/contact_cache.h"

/* An empty lane has NO_BALL at both ends, and no masses.
 *
 * Most sweeps read only the first two cache lines. So that all they need fits there, each lane has
 * a unit of mass of its own: an impulse is then the change that it makes in the speed of parting.
 */
typedef struct {
    _Alignas(64) int ball[LANES];
    int other[LANES];
    Lanes normals[2];      /* x and y side by side: of the first two lanes, and of the last two */
    Lanes target;          /* m/s; the least speed of parting */
    Lanes load;            /* the total normal impulse */
    Lanes inverse_mass[2]; /* of the ball and of the other */

    Lanes slide, roll; /* the other total impulses */
    Lanes friction, rolling;
    Lanes inverse_moment[2], radius[2];
    Lanes slide_mass;
    Lanes gap;    /* m */
    Lanes unit;   /* kg */
    IntLanes key; /* of the partner, as in a ContactCache */
} PileRow;

/* The rows of all the piles in a step. */
typedef struct {
    PileRow *items;
    int count, capacity;
} PileRows;

/* Makes room for so many in all. False if out of memory. */
bool pile_rows_reserve(PileRows *rows, int count);

/* Appends rows, and gives each touch a lane. The caller then fills in the rest in SI units, as far
 * as the radii and the gap, and calls pile_row_weigh. False if out of memory. */
bool pile_rows_add(PileRows *rows, const Touch *touches, int count);

/* Chooses the units. Each normal impulse between balls will overshoot by the factor `relaxation`.
 */
void pile_row_weigh(PileRow *row, float relaxation);

/* Rows past the last for which there is always room, so that a loop may fetch so far ahead. */
enum { ROWS_AHEAD = 10 };

/* A large pile's rows outgrow the cache, and a processor does not foresee reads that skip lines.
 * This fetches the start of a later row, up to the given offset. */
ALWAYS_INLINE void pile_row_prefetch(const PileRow *row, size_t bytes)
{
#pragma GCC unroll 5
    for (size_t at = 0; at < bytes; at += _Alignof(PileRow))
        __builtin_prefetch((const char *)(row + ROWS_AHEAD) + at);
}

/* A vector in each lane. */
typedef struct {
    Lanes x, y;
} RowVector;

static inline RowVector pile_row_normal(const PileRow *row)
{
    return (RowVector){SHUFFLE(row->normals[0], row->normals[1], 0, 2, 4, 6),
                       SHUFFLE(row->normals[0], row->normals[1], 1, 3, 5, 7)};
}

static inline void pile_row_set_normal(PileRow *row, Lanes x, Lanes y)
{
    row->normals[0] = SHUFFLE(x, y, 0, 4, 1, 5);
    row->normals[1] = SHUFFLE(x, y, 2, 6, 3, 7);
}

static inline Vec2 pile_lane_normal(const PileRow *row, int lane)
{
    return (Vec2){row->normals[lane / 2][lane % 2 * 2], row->normals[lane / 2][lane % 2 * 2 + 1]};
}

static inline void pile_lane_place(PileRow *row, int lane, Vec2 normal, double gap)
{
    row->normals[lane / 2][lane % 2 * 2] = (float)normal.x;
    row->normals[lane / 2][lane % 2 * 2 + 1] = (float)normal.y;
    row->gap[lane] = (float)gap;
}

/* m; the other ball's arm for friction, which spans the gap so as to make no torque. */
static inline Lanes pile_row_rim(const PileRow *row)
{
    return lanes_choose(row->radius[1] > 0, row->radius[1] + row->gap, lanes_of(0));
}

static inline IntLanes pile_row_kinds(const PileRow *row)
{
    return row->key & KIND_MASK;
}

static inline Touch pile_row_touch(const PileRow *row, int lane)
{
    const PartnerKind kind = (PartnerKind)(row->key[lane] & KIND_MASK);
    const int index = kind == PARTNER_BALL ? row->other[lane] : row->key[lane] >> KIND_BITS;
    return (Touch){row->ball[lane], row->other[lane], {kind, index}};
}

/* A bit for each lane whose partner is a fixture or a link. Those are few, and go one by one. */
static inline int pile_row_odd_lanes(const PileRow *row)
{
    return lanes_bits(pile_row_kinds(row) > PARTNER_BALL);
}

/* A bit for each lane that is a pair of balls with a gap of at most so many radii. */
static inline int pile_row_pairs_within(const PileRow *row, double radii)
{
    return lanes_bits((pile_row_kinds(row) == PARTNER_BALL) &
                      (row->gap <= (float)radii * row->radius[0]));
}

/* Points the normals along the offsets (x, y) between centres, whose lengths are given. */
static inline void pile_row_turn(PileRow *row, Lanes x, Lanes y, Lanes distance)
{
    const Lanes curvature = lanes_inverse(distance);
    pile_row_set_normal(row, x * curvature, lanes_choose(distance > 0, y * curvature, lanes_of(1)));
}

/* m; between the centres of each pair. */
typedef struct {
    Lanes x, y, distance, gap;
} RowOffset;

/* Once each ball has moved by (x, y) against the other. The gap comes from the difference of
 * squares, which keeps its digits. */
ALWAYS_INLINE RowOffset pile_row_moved(const PileRow *row, Lanes x, Lanes y)
{
    const Lanes reach = row->radius[0] + row->radius[1];
    const RowVector normal = pile_row_normal(row);
    const Lanes was_x = normal.x * (reach + row->gap);
    const Lanes was_y = normal.y * (reach + row->gap);
    const Lanes now_x = was_x + x;
    const Lanes now_y = was_y + y;
    const Lanes clearance =
        row->gap * (2 * reach + row->gap) + x * (now_x + was_x) + y * (now_y + was_y);
    const Lanes distance = lanes_sqrt(now_x * now_x + now_y * now_y);
    return (RowOffset){now_x, now_y, distance, clearance * lanes_inverse(distance + reach)};
}

/* Radii; the overlap in a pile's lanes. */
typedef struct {
    double mean, worst;
} Squash;

/* The same, while it is being summed. */
typedef struct {
    Lanes sum, worst;
} SquashLanes;

static inline void squash_include(SquashLanes *squash, const PileRow *row)
{
    const Lanes overlap = lanes_positive_part(-row->gap) * lanes_inverse(row->radius[0]);
    squash->sum += overlap;
    squash->worst = lanes_greater(squash->worst, overlap);
}

static inline Squash squash_of(const SquashLanes *lanes, int rows)
{
    Squash squash = {0, 0};
    for (int lane = 0; rows > 0 && lane < LANES; lane++) {
        squash.mean += lanes->sum[lane] / (double)(LANES * rows);
        squash.worst = greater(squash.worst, lanes->worst[lane]);
    }
    return squash;
}

/* A speculative contact: across a gap, the balls may approach just fast enough to close it.
 * Two that already press on each other hold over a small one. */
static inline void pile_row_aim(PileRow *row, Lanes gap, float per_second)
{
    const Lanes held = lanes_choose((row->load > 0) & (pile_row_kinds(row) == PARTNER_BALL),
                                    (float)PILE_HOLD * row->radius[0], lanes_of(0));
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

/* How fast each pair parts, or how far, for the given velocities or moves. */
ALWAYS_INLINE Lanes pile_row_parting(const PileRow *row, RowEnd a, RowEnd b)
{
    const RowVector normal = pile_row_normal(row);
    return (a.x - b.x) * normal.x + (a.y - b.y) * normal.y;
}

ALWAYS_INLINE void row_scatter_xy(Lanes *by_ball, const int *balls, Lanes x, Lanes y)
{
    store_pairs(&by_ball[balls[0]], &by_ball[balls[1]], SHUFFLE(x, y, 0, 4, 1, 5));
    store_pairs(&by_ball[balls[2]], &by_ball[balls[3]], SHUFFLE(x, y, 2, 6, 3, 7));
}

#endif
