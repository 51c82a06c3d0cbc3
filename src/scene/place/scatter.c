#include "scene/place/scatter.h"

#include <stdlib.h>

enum {
    MOST_TESTS = 200000000, /* then a search that is getting nowhere gives up */
    TOIL_EARNED = 20,       /* times that, by finding a site for each ball of a group */
    FIXTURE_COST = 150,     /* tests that a site under a fixture counts for */
    MOST_SITES = 4000000,   /* in one lattice that a group is spread over */
    UNINDEXED_BALLS = 256,  /* that are cheaper to test one by one than to index again */
    INDEXING_COST = 8,      /* tests that cost as much as indexing one ball */
    RANDOM_TRIES = 32,      /* for a dealt ball, before it takes the first free site in order */
    FEW_GROUPS = 64,        /* more than this are slow to spread, and look no better for it */
    NUDGE_TRIES = 3,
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

/* Free sites pay off toil, so among many fixtures a search goes on only while it keeps pace. */
static bool has_given_up(const Occupancy *taken)
{
    return taken->tests >= MOST_TESTS || taken->toil >= MOST_TESTS;
}

static Lattice lattice_for(const Group *group, double pitch)
{
    const Vec2 size = box_size(group->box);
    const double columns = greater(floor(size.x / pitch + ROUNDING / 4), 1);
    const double rows = greater(floor(size.y / pitch + ROUNDING / 4), 1);
    return (Lattice){columns, rows, {size.x / columns, size.y / rows}};
}

/* Moves the ball to a site, counting rows from the bottom. Returns 0 if that is free, and otherwise
 * how many sites of the row, from this one on, are sure to be taken by the same thing. */
static long long taken_from(Occupancy *taken, const Group *group, const Lattice *lattice,
                            long long site, Ball *ball)
{
    const lldiv_t place = lldiv(site, (long long)lattice->columns);
    const Vec2 offset = {((double)place.rem + 0.5) * lattice->cell.x,
                         ((double)place.quot + 0.5) * lattice->cell.y};
    ball->centre.position = vec_add(group->box.low, offset);
    const Obstacle obstacle = occupancy_obstacle(taken, ball, ROUNDING);
    if (obstacle.kind == OBSTACLE_NONE) {
        taken->toil -= (long long)TOIL_EARNED * MOST_TESTS / group->count;
        return 0;
    }
    if (obstacle.kind != OBSTACLE_BALL)
        taken->tests += FIXTURE_COST;
    return (long long)clamp(obstacle.depth / lattice->cell.x, 1,
                            lattice->columns - (double)place.rem);
}

/* Moves the ball to the first free site from `site` on, and `site` past it. False if there is none
 * before `end`, or the search has given up. */
static bool next_free(Occupancy *taken, const Group *group, const Lattice *lattice, long long *site,
                      long long end, Ball *ball)
{
    while (*site < end && !has_given_up(taken)) {
        const long long sites = taken_from(taken, group, lattice, *site, ball);
        *site += sites > 0 ? sites : 1;
        if (sites == 0)
            return true;
    }
    return false;
}

/* Among the first MOST_SITES. It stops when it has found `enough`. */
static int count_free(Occupancy *taken, const Group *group, const Lattice *lattice, int enough,
                      Ball *probe)
{
    const long long end = (long long)lesser(lattice->columns * lattice->rows, MOST_SITES);
    int free_sites = 0;
    long long site = 0;
    while (free_sites < enough && next_free(taken, group, lattice, &site, end, probe))
        free_sites++;
    return free_sites;
}

/* Spreads the balls evenly over the free sites, as Bresenham spreads the steps of a line. */
static void take_sites(Occupancy *taken, Group *group, const Lattice *lattice, int free_sites,
                       Ball *balls)
{
    const long long tests = taken->tests;
    const long long toil = taken->toil;
    int owed = free_sites / 2;
    long long site = 0;
    for (int placed = 0; placed < group->count;) {
        taken->tests = taken->toil = 0; /* the sites have been counted, so it must not give up */
        next_free(taken, group, lattice, &site, MOST_SITES, &balls[group->first + placed]);
        owed += group->count;
        if (owed >= free_sites) {
            owed -= free_sites;
            placed++;
        }
    }
    taken->tests = tests;
    taken->toil = toil;
    for (int i = 0; i < group->count; i++)
        occupancy_add(taken, group->first + i);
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
static bool spread_group(Occupancy *taken, Group *group, Ball *balls)
{
    const Vec2 size = box_size(group->box);
    const double tightest = 2 * group->radius;
    double pitch = greater(sqrt(size.x * size.y / group->count), tightest);
    for (;;) {
        const Lattice lattice = lattice_for(group, pitch);
        const int free_sites = count_free(taken, group, &lattice, MOST_SITES, &balls[group->first]);
        if (free_sites >= group->count) {
            take_sites(taken, group, &lattice, free_sites, balls);
            return true;
        }
        if (pitch == tightest || has_given_up(taken))
            return false;
        pitch =
            greater(pitch * clamp(sqrt((double)free_sites / group->count), 0.7, 0.98), tightest);
    }
}

/* Spreads each group evenly over the loosest lattice that it fits on. This looks best, but every
 * group searches its whole box, and leaves gaps that are awkward for the next. */
static bool spread_groups(Occupancy *taken, Ball *balls, Group *groups, int group_count)
{
    for (int i = 0; i < group_count; i++) {
        if (occupancy_unindexed(taken) > UNINDEXED_BALLS)
            occupancy_index(taken, 0);
        if (is_too_narrow(&groups[i]) || !spread_group(taken, &groups[i], balls))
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

static bool deal_ball(Occupancy *taken, Dealer *dealer, Random *random, Ball *ball)
{
    for (int attempt = 0; attempt < RANDOM_TRIES && dealer->swept == 0; attempt++) {
        const long long site = (long long)(random_bits(random) % (uint64_t)dealer->sites);
        if (taken_from(taken, dealer->group, &dealer->lattice, site, ball) == 0)
            return true;
    }
    return next_free(taken, dealer->group, &dealer->lattice, &dealer->swept, dealer->sites, ball);
}

static bool refuse_group(const Occupancy *taken, const Group *group, int fitted, Error *error)
{
    return FAIL_AT(error, group->line, "balls don't fit: found room for %d of %d%s", fitted,
                   group->count, has_given_up(taken) ? " before giving up" : "");
}

static bool deal_group(Occupancy *taken, Group *group, Ball *balls, Random *random, Error *error)
{
    if (is_too_narrow(group))
        return FAIL_AT(error, group->line,
                       "balls don't fit: their box is narrower than a ball, or outside the walls");
    const Lattice lattice = lattice_for(group, 2 * group->radius);
    Dealer dealer = {group, lattice, (long long)lattice.columns * (long long)lattice.rows, 0};
    /* Dealing is slowest when the room is nearly full, so a large group counts its sites first. */
    if (group->count * INDEXING_COST > taken->placed_count && dealer.sites <= MOST_SITES &&
        !balls[group->first].ghost) {
        occupancy_index(taken, 0);
        const int free_sites =
            count_free(taken, group, &lattice, group->count, &balls[group->first]);
        if (free_sites < group->count)
            return refuse_group(taken, group, free_sites, error);
    }
    for (int i = 0; i < group->count; i++) {
        /* Index again once the balls that wait for it have cost about as much as doing so. */
        if (square(occupancy_unindexed(taken)) > INDEXING_COST * taken->placed_count)
            occupancy_index(taken, 0);
        if (has_given_up(taken) || !deal_ball(taken, &dealer, random, &balls[group->first + i]))
            return refuse_group(taken, group, i, error);
        occupancy_add(taken, group->first + i);
    }
    group->leeway = (Vec2){DEALT_NUDGE * group->radius, DEALT_NUDGE * group->radius};
    return true;
}

/* Deals the balls one by one to sites of their tightest lattice, at a cost that does not depend on
 * how they are grouped. */
static bool deal_groups(Occupancy *taken, Ball *balls, Group *groups, int group_count, Error *error)
{
    Random random = {0}; /* not the scene's, or a seed could decide whether it fits */
    for (int i = 0; i < group_count; i++) {
        if (!deal_group(taken, &groups[i], balls, &random, error))
            return false;
    }
    return true;
}

/* Tries the way that suits the number of groups, and then the other. */
static bool find_sites(Occupancy *taken, Ball *balls, Group *groups, int group_count, Error *error)
{
    const int singles = taken->placed_count;
    const bool few = group_count <= FEW_GROUPS;
    if (few ? spread_groups(taken, balls, groups, group_count)
            : deal_groups(taken, balls, groups, group_count, error))
        return true;
    occupancy_start_over(taken, singles);
    return few ? deal_groups(taken, balls, groups, group_count, error)
               : spread_groups(taken, balls, groups, group_count);
}

/* m; a coordinate within `leeway` of the site's, and not beyond `low` or `high`. */
static double jitter(double site, double leeway, double low, double high, Random *random)
{
    const double moved = site + random_between(random, -1, 1) * leeway;
    return moved >= low && moved <= high ? moved : site;
}

static void nudge(Occupancy *taken, const Group *group, Ball *ball, Random *random)
{
    const Vec2 site = ball->centre.position;
    const Vec2 margin = {group->radius, group->radius};
    const Vec2 low = vec_add(group->box.low, margin);
    const Vec2 high = vec_sub(group->box.high, margin);
    for (int attempt = 0; attempt < NUDGE_TRIES; attempt++) {
        ball->centre.position.x = jitter(site.x, group->leeway.x, low.x, high.x, random);
        ball->centre.position.y = jitter(site.y, group->leeway.y, low.y, high.y, random);
        if (occupancy_obstacle(taken, ball, 0).kind == OBSTACLE_NONE)
            return;
    }
    ball->centre.position = site;
}

static void shake(Occupancy *taken, const Group *group, Ball *balls, Random *random)
{
    for (int i = group->first; i < group->first + group->count; i++) {
        nudge(taken, group, &balls[i], random);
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

bool scatter(Occupancy *taken, Ball *balls, Group *groups, int group_count, Random *random,
             Error *error)
{
    qsort(groups, (size_t)group_count, sizeof *groups, larger_first);
    if (!find_sites(taken, balls, groups, group_count, error))
        return false;
    double leeway = 0; /* radii */
    for (int i = 0; i < group_count; i++)
        leeway =
            greater(leeway, greater(groups[i].leeway.x, groups[i].leeway.y) / groups[i].radius);
    occupancy_index(taken, leeway);
    for (int i = 0; i < group_count; i++)
        shake(taken, &groups[i], balls, random);
    return true;
}
