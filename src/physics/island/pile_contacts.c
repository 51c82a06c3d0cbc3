#include "physics/island/pile_contacts.h"

#include "physics/island/narrow_phase.h"

enum { PREFETCH_AHEAD = 8 }; /* rows */

/* What one lane needs in double precision, or from its ball's records. */
typedef struct {
    Lanes geometry; /* the offset; its square less that of the radii; the rolling resistance */
    Lanes force;
} Lane;

ALWAYS_INLINE Lane pair_lane(const StepContext *context, const PileBall *balls, PileRow *row,
                             int lane)
{
    if ((row->key[lane] & KIND_MASK) != PARTNER_BALL)
        return (Lane){{0}, {0}};
    const PileBall *a = &balls[row->ball[lane]];
    const PileBall *b = &balls[row->other[lane]];
    const Vec2 offset = vec_sub(a->origin, b->origin);
    const double reach = (double)a->traits[2] + b->traits[2];
    const double clearance = vec_square(offset) - square(reach);
    const float rolling = a->rolling < b->rolling ? a->rolling : b->rolling;
    row->key[lane] = (int)b->key;
    return (Lane){{(float)offset.x, (float)offset.y, (float)clearance, rolling},
                  cache_find(&context->caches[row->ball[lane]], a->cached, b->key)};
}

ALWAYS_INLINE RowEnd traits_of(const PileBall *balls, const int *end)
{
    return row_end_of(balls[end[0]].traits, balls[end[1]].traits, balls[end[2]].traits,
                      balls[end[3]].traits);
}

/* The row that a loop will come to soon, and so should fetch for. */
static inline const PileRow *row_ahead(const PileProblem *problem, const PileRow *row)
{
    return problem->rows + problem->row_count - row > PREFETCH_AHEAD ? row + PREFETCH_AHEAD : row;
}

ALWAYS_INLINE void prefetch_caches(const PileRow *row, const ContactCache *caches)
{
    for (int lane = 0; lane < LANES; lane++) {
        const ContactCache *cache = &caches[int_max(row->ball[lane], 0)];
        __builtin_prefetch(cache->forces);
        __builtin_prefetch(&cache->keys[CACHED_CONTACTS - 1]);
    }
}

ALWAYS_INLINE void prefetch_counts(const PileRow *row, const Ball *balls)
{
    for (int lane = 0; lane < LANES; lane++)
        __builtin_prefetch(&balls[int_max(row->ball[lane], 0)].cached_contacts);
}

/* As if every lane were a pair of balls. The gap comes from the difference of squares, which keeps
 * its digits in single precision. */
static void fill_pairs(const StepContext *context, const PileBall *balls, PileRow *row)
{
    const RowEnd ends[] = {traits_of(balls, row->ball), traits_of(balls, row->other)};
    for (int end = 0; end < 2; end++) {
        row->inverse_mass[end] = ends[end].x;
        row->inverse_moment[end] = ends[end].y;
        row->radius[end] = ends[end].z;
    }
    row->friction = lanes_lesser(ends[0].w, ends[1].w);
    const Lane a = pair_lane(context, balls, row, 0);
    const Lane b = pair_lane(context, balls, row, 1);
    const Lane c = pair_lane(context, balls, row, 2);
    const Lane d = pair_lane(context, balls, row, 3);
    const RowEnd apart = row_end_of(a.geometry, b.geometry, c.geometry, d.geometry);
    const RowEnd force = row_end_of(a.force, b.force, c.force, d.force);
    const Lanes distance = lanes_sqrt(apart.x * apart.x + apart.y * apart.y);
    pile_row_turn(row, apart.x, apart.y, distance);
    row->gap = apart.z * lanes_inverse(distance + row->radius[0] + row->radius[1]);
    row->rolling = apart.w * row->radius[0];
    row->load = force.x;
    row->slide = force.y;
    row->roll = force.z;
}

static void fill_odd_lane(const StepContext *context, PileRow *row, int lane)
{
    const Touch touch = pile_row_touch(row, lane);
    const Separation apart = touch_nearest(context, &touch, AT_START);
    const Surface surface = touch_surface(context, &touch);
    const Axes force = cache_recall(context->caches, context->balls, &touch);
    pile_lane_place(row, lane, apart.normal, apart.gap);
    row->friction[lane] = (float)surface.friction;
    row->rolling[lane] = (float)surface.rolling * row->radius[0][lane];
    row->load[lane] = (float)force.normal;
    row->slide[lane] = (float)force.slide;
    row->roll[lane] = (float)force.roll;
}

Squash pile_contacts_fill(const StepContext *context, const PileProblem *problem,
                          const PileBall *pile_balls, double h, double duration, float relaxation)
{
    const float seconds = (float)duration;
    const float per_second = (float)(1 / h);
    SquashLanes squash = {0};
    for (PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        prefetch_caches(row_ahead(problem, row), context->caches);
        fill_pairs(context, pile_balls, row);
        for (int odd = pile_row_odd_lanes(row); odd; odd &= odd - 1)
            fill_odd_lane(context, row, first_bit(odd));
        row->load *= seconds;
        row->slide *= seconds;
        row->roll *= seconds;
        pile_row_aim(row, row->gap, per_second);
        pile_row_weigh(row, relaxation);
        squash_include(&squash, row);
    }
    return squash_of(&squash, problem->row_count);
}

void pile_contacts_remember(const PileProblem *problem, double duration, Ball *balls,
                            ContactCache *caches)
{
    const float rate = (float)(1 / duration);
    for (const PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        prefetch_caches(row_ahead(problem, row), caches);
        prefetch_counts(row_ahead(problem, row), balls);
        const Lanes newtons = row->unit * rate;
        const RowEnd lanes =
            row_end_of(row->load * newtons, row->slide * newtons, row->roll * newtons, lanes_of(0));
        const Lanes forces[] = {lanes.x, lanes.y, lanes.z, lanes.w};
        for (int lane = 0; lane < LANES; lane++) {
            const int ball = row->ball[lane];
            if (ball != NO_BALL)
                cache_put(&caches[ball], &balls[ball].cached_contacts, (unsigned)row->key[lane],
                          forces[lane]);
        }
    }
}
