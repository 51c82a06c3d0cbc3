#include "scene/place/lattice.h"

#include <stdlib.h>

#include "base/random.h"

enum {
    MOST_TESTS = 200000000, /* then a search that is getting nowhere gives up */
    FIXTURE_COST = 150,     /* tests that a site under a fixture counts for */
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

/* Moves the ball to a site, counting rows from the bottom. Returns 0 if that is free, and otherwise
 * how many sites of the row, from this one on, are sure to be taken by the same thing. */
static long long taken_from(Room *room, const Group *group, const Lattice *lattice, long long site,
                            Ball *ball)
{
    const lldiv_t place = lldiv(site, (long long)lattice->columns);
    const Vec2 offset = {((double)place.rem + 0.5) * lattice->cell.x,
                         ((double)place.quot + 0.5) * lattice->cell.y};
    ball->centre.position = vec_add(group->box.low, offset);
    const Obstacle obstacle = room_obstacle(room, ball, ROUNDING);
    if (obstacle.kind == OBSTACLE_NONE)
        return 0;
    if (obstacle.kind != OBSTACLE_BALL)
        room->tests += FIXTURE_COST;
    return (long long)clamp(obstacle.depth / lattice->cell.x, 1,
                            lattice->columns - (double)place.rem);
}

/* Moves the ball to the first free site from `site` on, and `site` past it. False if there is none
 * before `end`, or the search has given up. */
static bool next_free(Room *room, const Group *group, const Lattice *lattice, long long *site,
                      long long end, Ball *ball)
{
    while (*site < end && room->tests < MOST_TESTS) {
        const long long taken = taken_from(room, group, lattice, *site, ball);
        *site += taken > 0 ? taken : 1;
        if (taken == 0)
            return true;
    }
    return false;
}

/* Among the first MOST_SITES. It stops when it has found `enough`. */
static int count_free(Room *room, const Group *group, const Lattice *lattice, int enough,
                      Ball *probe)
{
    const long long end = (long long)lesser(lattice->columns * lattice->rows, MOST_SITES);
    int free_sites = 0;
    long long site = 0;
    while (free_sites < enough && next_free(room, group, lattice, &site, end, probe))
        free_sites++;
    return free_sites;
}

/* Spreads the balls evenly over the free sites, as Bresenham spreads the steps of a line. */
static void take_sites(Room *room, Group *group, const Lattice *lattice, int free_sites,
                       Ball *balls)
{
    const long long tests = room->tests;
    int owed = free_sites / 2;
    long long site = 0;
    for (int taken = 0; taken < group->count;) {
        room->tests = 0; /* the sites have been counted, so this search must not give up */
        next_free(room, group, lattice, &site, MOST_SITES, &balls[group->first + taken]);
        owed += group->count;
        if (owed >= free_sites) {
            owed -= free_sites;
            taken++;
        }
    }
    room->tests = tests;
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
        const int free_sites = count_free(room, group, &lattice, MOST_SITES, &balls[group->first]);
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
        if (taken_from(room, dealer->group, &dealer->lattice, site, ball) == 0)
            return true;
    }
    return next_free(room, dealer->group, &dealer->lattice, &dealer->swept, dealer->sites, ball);
}

static bool refuse_group(const Room *room, const Group *group, int fitted, Error *error)
{
    return FAIL_AT(error, group->line, "balls don't fit: found room for %d of %d%s", fitted,
                   group->count, room->tests < MOST_TESTS ? "" : " before giving up");
}

static bool deal_group(Room *room, Group *group, Ball *balls, Random *random, Error *error)
{
    if (is_too_narrow(group))
        return FAIL_AT(error, group->line,
                       "balls don't fit: their box is narrower than a ball, or outside the walls");
    const Lattice lattice = lattice_for(group, 2 * group->radius);
    Dealer dealer = {group, lattice, (long long)lattice.columns * (long long)lattice.rows, 0};
    /* Dealing is slowest when the room is nearly full, so a large group counts its sites first. */
    if (group->count * INDEXING_COST > room->placed_count && dealer.sites <= MOST_SITES &&
        !balls[group->first].ghost) {
        room_index(room, 0);
        const int free_sites =
            count_free(room, group, &lattice, group->count, &balls[group->first]);
        if (free_sites < group->count)
            return refuse_group(room, group, free_sites, error);
    }
    for (int i = 0; i < group->count; i++) {
        /* Index again once the balls that wait for it have cost about as much as doing so. */
        if (square(room_unindexed(room)) > INDEXING_COST * room->placed_count)
            room_index(room, 0);
        if (room->tests >= MOST_TESTS ||
            !deal_ball(room, &dealer, random, &balls[group->first + i]))
            return refuse_group(room, group, i, error);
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
