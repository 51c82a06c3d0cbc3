#include "scene/scatter.h"

#include <stdlib.h>

enum {
    MOST_TESTS = 200000000, /* about a second; then a search that is getting nowhere gives up */
    MOST_SITES = 4000000,   /* in one lattice */
    UNINDEXED_BALLS = 256,  /* that are cheaper to test one by one than to index again */
    NUDGE_TRIES = 3,
};

/* Radii; balls of the tightest lattice touch, but for rounding. */
static const double ROUNDING = 1e-6;
/* Radii; the furthest nudge, which keeps each ball's neighbours few. */
static const double MOST_NUDGE = 6;

typedef struct {
    double columns, rows;
    Vec2 cell;
} Lattice;

static Lattice lattice_for(const Group *group, double pitch)
{
    const Vec2 size = box_size(group->box);
    const double columns = greater(floor(size.x / pitch + ROUNDING / 4), 1);
    const double rows = greater(floor(size.y / pitch + ROUNDING / 4), 1);
    return (Lattice){columns, rows, {size.x / columns, size.y / rows}};
}

/* Moves the ball to a site, counting rows from the bottom, and returns whether that is free. */
static bool try_site(Room *room, const Group *group, const Lattice *lattice, int site, Ball *ball)
{
    const div_t place = div(site, (int)lattice->columns);
    const Vec2 offset = {(place.rem + 0.5) * lattice->cell.x, (place.quot + 0.5) * lattice->cell.y};
    ball->centre.position = vec_add(group->box.low, offset);
    return room_obstacle(room, ball, ROUNDING).kind == OBSTACLE_NONE;
}

static int count_free(Room *room, const Group *group, const Lattice *lattice, Ball *probe)
{
    const double sites = lesser(lattice->columns * lattice->rows, MOST_SITES);
    int free_sites = 0;
    for (int site = 0; site < sites && room->tests < MOST_TESTS; site++)
        free_sites += try_site(room, group, lattice, site, probe);
    return free_sites;
}

/* Spreads the balls evenly over the free sites, as Bresenham spreads the steps of a line. */
static void take_sites(Room *room, Group *group, const Lattice *lattice, int free_sites,
                       Ball *balls)
{
    int owed = free_sites / 2;
    for (int site = 0, taken = 0; taken < group->count; site++) {
        if (!try_site(room, group, lattice, site, &balls[group->first + taken]))
            continue;
        owed += group->count;
        if (owed >= free_sites) {
            owed -= free_sites;
            taken++;
        }
    }
    for (int i = 0; i < group->count; i++)
        room_add(room, group->first + i);
    const double most = MOST_NUDGE * group->radius;
    group->leeway = (Vec2){clamp(lattice->cell.x / 2 - group->radius, 0, most),
                           clamp(lattice->cell.y / 2 - group->radius, 0, most)};
}

/* Tightens the lattice until enough of its sites are free. */
static bool place_group(Room *room, Group *group, Ball *balls, Error *error)
{
    const Vec2 size = box_size(group->box);
    const double tightest = 2 * group->radius;
    if (lesser(size.x, size.y) < tightest * (1 - ROUNDING / 4))
        return FAIL_AT(error, group->line,
                       "balls don't fit: their box is narrower than a ball, or "
                       "outside the walls");
    double pitch = greater(sqrt(size.x * size.y / group->count), tightest);
    for (;;) {
        const Lattice lattice = lattice_for(group, pitch);
        const int free_sites = count_free(room, group, &lattice, &balls[group->first]);
        if (free_sites >= group->count) {
            take_sites(room, group, &lattice, free_sites, balls);
            return true;
        }
        if (pitch == tightest || room->tests >= MOST_TESTS)
            return FAIL_AT(error, group->line, "balls don't fit: found room for %d of %d",
                           free_sites, group->count);
        pitch =
            greater(pitch * clamp(sqrt((double)free_sites / group->count), 0.7, 0.98), tightest);
    }
}

static void nudge(Room *room, const Group *group, Ball *ball, Random *random)
{
    const Vec2 site = ball->centre.position;
    for (int attempt = 0; attempt < NUDGE_TRIES; attempt++) {
        ball->centre.position.x = site.x + random_between(random, -1, 1) * group->leeway.x;
        ball->centre.position.y = site.y + random_between(random, -1, 1) * group->leeway.y;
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
    double leeway = 0; /* radii */
    for (int i = 0; i < group_count; i++) {
        if (room->placed_count - room->grid.count > UNINDEXED_BALLS)
            room_index(room, 0);
        if (!place_group(room, &groups[i], balls, error))
            return false;
        leeway =
            greater(leeway, greater(groups[i].leeway.x, groups[i].leeway.y) / groups[i].radius);
    }
    room_index(room, leeway);
    for (int i = 0; i < group_count; i++)
        shake(room, &groups[i], balls, random);
    return true;
}
