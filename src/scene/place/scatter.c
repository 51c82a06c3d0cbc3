#include "scene/place/scatter.h"

#include <stdlib.h>

enum {
    FEW_GROUPS = 64, /* more than this are slow to spread, and look no better for it */
    NUDGE_TRIES = 3,
};

/* Tries the way that suits the number of groups, and then the other. */
static bool find_sites(Room *room, Ball *balls, Group *groups, int group_count, Error *error)
{
    const int singles = room->placed_count;
    const bool few = group_count <= FEW_GROUPS;
    if (few ? lattice_spread(room, balls, groups, group_count)
            : lattice_deal(room, balls, groups, group_count, error))
        return true;
    room_start_over(room, singles);
    return few ? lattice_deal(room, balls, groups, group_count, error)
               : lattice_spread(room, balls, groups, group_count);
}

/* m; a coordinate within `leeway` of the site's, and not beyond `low` or `high`. */
static double jitter(double site, double leeway, double low, double high, Random *random)
{
    const double moved = site + random_between(random, -1, 1) * leeway;
    return moved >= low && moved <= high ? moved : site;
}

static void nudge(Room *room, const Group *group, Ball *ball, Random *random)
{
    const Vec2 site = ball->centre.position;
    const Vec2 margin = {group->radius, group->radius};
    const Vec2 low = vec_add(group->box.low, margin);
    const Vec2 high = vec_sub(group->box.high, margin);
    for (int attempt = 0; attempt < NUDGE_TRIES; attempt++) {
        ball->centre.position.x = jitter(site.x, group->leeway.x, low.x, high.x, random);
        ball->centre.position.y = jitter(site.y, group->leeway.y, low.y, high.y, random);
        if (room_obstacle(room, ball, 0).kind == OBSTACLE_NONE)
            return;
    }
    ball->centre.position = site;
}

static void shake(Room *room, const Group *group, Ball *balls, Random *random)
{
    for (int i = group->first; i < group->first + group->count; i++) {
        nudge(room, group, &balls[i], random);
        const Vec2 heading = vec_polar(group->speed, random_between(random, 0, 2 * PI));
        balls[i].centre.velocity = vec_add(balls[i].centre.velocity, heading);
    }
}

/* Small balls fit between large ones, but not the other way round. */
static int larger_first(const void *left, const void *right)
{
    const Group *a = left;
    const Group *b = right;
    if (a->radius != b->radius)
        return a->radius > b->radius ? -1 : 1;
    return a->first - b->first;
}

bool scatter(Room *room, Ball *balls, Group *groups, int group_count, Random *random, Error *error)
{
    qsort(groups, (size_t)group_count, sizeof *groups, larger_first);
    if (!find_sites(room, balls, groups, group_count, error))
        return false;
    double leeway = 0; /* radii */
    for (int i = 0; i < group_count; i++)
        leeway =
            greater(leeway, greater(groups[i].leeway.x, groups[i].leeway.y) / groups[i].radius);
    room_index(room, leeway);
    for (int i = 0; i < group_count; i++)
        shake(room, &groups[i], balls, random);
    return true;
}
