#include "scene/lattice.h"

#include <stdlib.h>

#include "base/random.h"

enum {
    MOST_TESTS = 200000000, /* about a second; then a search that is getting nowhere gives up */
    MOST_SITES = 4000000,   /* in one lattice that a group is spread over */
    UNINDEXED_BALLS = 256,  /* that are cheaper to test one by one than to index again */
    INDEXING_COST = 8,      /* tests that cost as much as indexing one ball */
    RANDOM_TRIES = 32,      /* for a dealt ball, before it takes the first free site in order */
};

/* Radii; balls of the tightest lattice touch, but for rounding. */
static const double ROUNDING = 1e-6;
/* Radii; the furthest nudges, which keep each ball's neighbours few. */
static const double MOST_NUDGE = 6;
static const double DEALT_NUDGE = 2;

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
static bool try_site(Room *room, const Group *group, const Lattice *lattice, long long site,
                     Ball *ball)
{
    const lldiv_t place = lldiv(site, (long long)lattice->columns);
    const Vec2 offset = {((double)place.rem + 0.5) * lattice->cell.x,
                         ((double)place.quot + 0.5) * lattice->cell.y};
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

static bool is_too_narrow(const Group *group)
{
    const Vec2 size = box_size(group->box);
    return lesser(size.x, size.y) < 2 * group->radius * (1 - ROUNDING / 4);
}

/* Tightens the lattice until enough of its sites are free. */
static bool spread_group(Room *room, Group *group, Ball *balls)
{
    const Vec2 size = box_size(group->box);
    const double tightest = 2 * group->radius;
    double pitch = greater(sqrt(size.x * size.y / group->count), tightest);
    for (;;) {
        const Lattice lattice = lattice_for(group, pitch);
        const int free_sites = count_free(room, group, &lattice, &balls[group->first]);
        if (free_sites >= group->count) {
            take_sites(room, group, &lattice, free_sites, balls);
            return true;
        }
        if (pitch == tightest || room->tests >= MOST_TESTS)
            return false;
        pitch =
            greater(pitch * clamp(sqrt((double)free_sites / group->count), 0.7, 0.98), tightest);
    }
}

bool lattice_spread(Room *room, Ball *balls, Group *groups, int group_count)
{
    for (int i = 0; i < group_count; i++) {
        if (room_unindexed(room) > UNINDEXED_BALLS)
            room_index(room, 0);
        if (is_too_narrow(&groups[i]) || !spread_group(room, &groups[i], balls))
            return false;
    }
    return true;
}

/* The search for one group's sites. */
typedef struct {
    const Group *group;
    Lattice lattice;
    long long sites;
    long long swept; /* every site before this one is taken */
} Dealer;

static bool deal_ball(Room *room, Dealer *dealer, Random *random, Ball *ball)
{
    for (int attempt = 0; attempt < RANDOM_TRIES && dealer->swept == 0; attempt++) {
        const long long site = (long long)(random_bits(random) % (uint64_t)dealer->sites);
        if (try_site(room, dealer->group, &dealer->lattice, site, ball))
            return true;
    }
    while (dealer->swept < dealer->sites && room->tests < MOST_TESTS) {
        if (try_site(room, dealer->group, &dealer->lattice, dealer->swept++, ball))
            return true;
    }
    return false;
}

static bool deal_group(Room *room, Group *group, Ball *balls, Random *random, Error *error)
{
    if (is_too_narrow(group))
        return FAIL_AT(error, group->line,
                       "balls don't fit: their box is narrower than a ball, or outside the walls");
    const Lattice lattice = lattice_for(group, 2 * group->radius);
    Dealer dealer = {group, lattice, (long long)lattice.columns * (long long)lattice.rows, 0};
    for (int i = 0; i < group->count; i++) {
        /* Index again once the balls that wait for it have cost about as much as doing so. */
        if (square(room_unindexed(room)) > INDEXING_COST * room->placed_count)
            room_index(room, 0);
        if (room->tests >= MOST_TESTS ||
            !deal_ball(room, &dealer, random, &balls[group->first + i]))
            return FAIL_AT(error, group->line, "balls don't fit: found room for %d of %d%s", i,
                           group->count, room->tests < MOST_TESTS ? "" : " before giving up");
        room_add(room, group->first + i);
    }
    group->leeway = (Vec2){DEALT_NUDGE * group->radius, DEALT_NUDGE * group->radius};
    return true;
}

bool lattice_deal(Room *room, Ball *balls, Group *groups, int group_count, Error *error)
{
    Random random = {0}; /* not the scene's, or a seed could decide whether it fits */
    for (int i = 0; i < group_count; i++) {
        if (!deal_group(room, &groups[i], balls, &random, error))
            return false;
    }
    return true;
}
