#include "physics/island/pile_contacts.h"

#include "physics/island/narrow_phase.h"

enum { PREFETCH_AHEAD = 8 }; /* rows */

/* What one lane needs in double precision, or from its ball's records. */
typedef struct {
    Lanes geometry; /* the offset; its square less that of the radii; the rolling resistance */
    Lanes force;
} Lane;

ALWAYS_INLINE Lane pair_lane(const StepContext *context, const PileBall *balls, const PileRow *row,
                             int lane)
{
    if (row->kind[lane] != PARTNER_BALL)
        return (Lane){{0}, {0}};
    const PileBall *a = &balls[row->ball[lane]];
    const PileBall *b = &balls[row->other[lane]];
    const Vec2 offset = vec_sub(a->origin, b->origin);
    const double reach = a->radius + b->radius;
    const double clearance = vec_square(offset) - square(reach);
    const float rolling = a->rolling < b->rolling ? a->rolling : b->rolling;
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

ALWAYS_INLINE void prefetch_keys(const PileRow *row, const Ball *balls, const PileBall *pile_balls)
{
    for (int lane = 0; lane < LANES; lane++) {
        __builtin_prefetch(&balls[int_max(row->ball[lane], 0)].cached_contacts);
        __builtin_prefetch(&pile_balls[row->other[lane]].key);
    }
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
    row->normal = force.x;
    row->slide = force.y;
    row->roll = force.z;
}

static void fill_odd_lane(const StepContext *context, PileRow *row, int lane)
{
    const Touch touch = pile_row_touch(row, lane);
    const Separation apart = touch_nearest(context, &touch, AT_START);
    const Surface surface = touch_surface(context, &touch);
    const Axes force = cache_recall(context->caches, context->balls, &touch);
    row->normal_x[lane] = (float)apart.normal.x;
    row->normal_y[lane] = (float)apart.normal.y;
    row->gap[lane] = (float)apart.gap;
    row->friction[lane] = (float)surface.friction;
    row->rolling[lane] = (float)surface.rolling * row->radius[0][lane];
    row->normal[lane] = (float)force.normal;
    row->slide[lane] = (float)force.slide;
    row->roll[lane] = (float)force.roll;
}

Squash pile_contacts_fill(const StepContext *context, const PileProblem *problem,
                          const PileBall *pile_balls, double h, float relaxation)
{
    const float half = (float)(h / 2);
    const float per_second = (float)(1 / h);
    Lanes sum = {0};
    Lanes worst = {0};
    for (PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        prefetch_caches(row_ahead(problem, row), context->caches);
        fill_pairs(context, pile_balls, row);
        for (int odd = pile_row_odd_lanes(row); odd; odd &= odd - 1)
            fill_odd_lane(context, row, first_bit(odd));
        row->normal *= half;
        row->slide *= half;
        row->roll *= half;
        pile_row_aim(row, row->gap, per_second);
        pile_row_weigh(row, relaxation);
        const Lanes overlap = lanes_positive_part(-row->gap) * lanes_inverse(row->radius[0]);
        sum += overlap;
        worst = lanes_greater(worst, overlap);
    }
    Squash squash = {0, 0};
    for (int lane = 0; problem->row_count > 0 && lane < LANES; lane++) {
        squash.mean += sum[lane] / (double)(LANES * problem->row_count);
        squash.worst = greater(squash.worst, worst[lane]);
    }
    return squash;
}

/* An impulse in a short leg stopped a fall, so it too is spread over a whole half step. */
void pile_contacts_remember(const StepContext *context, const PileProblem *problem,
                            const PileBall *pile_balls, Ball *balls, ContactCache *caches)
{
    const float rate = (float)(2 / context->length);
    for (const PileRow *row = problem->rows; row < problem->rows + problem->row_count; row++) {
        prefetch_caches(row_ahead(problem, row), caches);
        prefetch_keys(row_ahead(problem, row), balls, pile_balls);
        const RowEnd lanes =
            row_end_of(row->normal * rate, row->slide * rate, row->roll * rate, lanes_of(0));
        const Lanes forces[] = {lanes.x, lanes.y, lanes.z, lanes.w};
        for (int lane = 0; lane < LANES; lane++) {
            const Touch touch = pile_row_touch(row, lane);
            if (touch.partner.kind == PARTNER_BALL)
                cache_put(&caches[touch.ball], &balls[touch.ball].cached_contacts,
                          pile_balls[touch.other].key, forces[lane]);
            else if (touch.ball != NO_BALL)
                cache_put(&caches[touch.ball], &balls[touch.ball].cached_contacts,
                          cache_key(balls, touch.partner), forces[lane]);
        }
    }
}
