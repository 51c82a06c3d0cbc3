#include "physics/motion/stars.h"

/* Some of the stars, laid out so that four are pulled at once. Spare places have no mass. */
enum { TILE = 128 }; /* a Duo of it for each bit of a long long */

typedef struct {
    Duo x[TILE / 2], y[TILE / 2], mass[TILE / 2];
    Duo pull_x[TILE / 2], pull_y[TILE / 2]; /* over the constant of attraction */
    Body *bodies[TILE];
    int count;
    double widest; /* m; of their radii */
} Tile;

/* Between a star and the four from `first`, when some are so near that they may soften. */
static void attract_closely(const Tile *tile, int first, Body *own, double attraction)
{
    for (int i = first; i < int_min(first + 4, tile->count); i++) {
        Body *other = tile->bodies[i];
        const Duo span = other->end.xy - own->end.xy;
        const double d = sqrt(duo_dot(span, span));
        const double radius = softening(own->ball, other->ball);
        own->pull.xy += span * (attraction * other->ball->mass * sphere_pull(d, radius));
        other->pull.xy -= span * (attraction * own->ball->mass * sphere_pull(d, radius));
        own->well += attraction * other->ball->mass * sphere_well(d, radius);
    }
}

/* For a pull between points. Their potential energy is the sum of position times force, from any
 * origin, as in the virial theorem; so it needs no sum over the pairs. */
static inline void add_pull(const Tile *tile, Body *star, Duo pull)
{
    star->pull.xy += pull;
    star->well -= duo_dot(star->end.xy - tile->bodies[0]->end.xy, pull);
}

/* Square roots and divisions take most of the time. So 1/d³ is taken as d/d⁴, whose two need not
 * wait for each other, and four stars share one division: 1/a is b/(a b). */
static void attract(Tile *tile, Body *own, double attraction)
{
    const double within = square(own->radius + tile->widest);
    const double mass = own->ball->mass;
    const Vec2 place = vec3_xy(own->end);
    Duo pull_x = {0, 0};
    Duo pull_y = {0, 0};
    unsigned long long close = 0; /* a bit for each Duo that starts such a four */
    for (int i = 0, end = (tile->count + 1) / 2; i < end; i += 2) {
        const Duo x[] = {tile->x[i] - place.x, tile->x[i + 1] - place.x};
        const Duo y[] = {tile->y[i] - place.y, tile->y[i + 1] - place.y};
        const Duo squared[] = {x[0] * x[0] + y[0] * y[0], x[1] * x[1] + y[1] * y[1]};
        if (__builtin_expect(duo_bits((DuoBits)(duo_lesser(squared[0], squared[1]) <= within)),
                             0)) {
            close |= 1ULL << i;
            continue;
        }
        const Duo inverse = 1 / (duo_square(squared[0]) * duo_square(squared[1]));
#pragma GCC unroll 2
        for (int k = 0; k < 2; k++) {
            const Duo pull = inverse * duo_square(squared[1 - k]) * duo_sqrt(squared[k]);
            const Duo theirs = pull * tile->mass[i + k];
            const Duo ours = pull * mass;
            pull_x += x[k] * theirs;
            pull_y += y[k] * theirs;
            tile->pull_x[i + k] -= x[k] * ours;
            tile->pull_y[i + k] -= y[k] * ours;
        }
    }
    add_pull(tile, own, duo_sums(pull_x, pull_y) * attraction);
    for (; close != 0; close &= close - 1)
        attract_closely(tile, 2 * __builtin_ctzll(close), own, attraction);
}

static void tile_add(Tile *tile, Body *star)
{
    const int i = tile->count / 2;
    const bool is_second = tile->count % 2;
    if (tile->count % 4 == 0) {
        tile->x[i + 1] = (Duo){star->end.x, star->end.x};
        tile->y[i + 1] = (Duo){star->end.y, star->end.y};
        tile->mass[i + 1] = tile->pull_x[i + 1] = tile->pull_y[i + 1] = (Duo){0, 0};
    }
    tile->x[i] = (Duo){is_second ? tile->x[i][0] : star->end.x, star->end.x};
    tile->y[i] = (Duo){is_second ? tile->y[i][0] : star->end.y, star->end.y};
    tile->mass[i] =
        is_second ? (Duo){tile->mass[i][0], star->ball->mass} : (Duo){star->ball->mass, 0};
    tile->pull_x[i] = (Duo){is_second ? tile->pull_x[i][0] : 0, 0};
    tile->pull_y[i] = (Duo){is_second ? tile->pull_y[i][0] : 0, 0};
    tile->widest = greater(tile->widest, star->radius);
    tile->bodies[tile->count++] = star;
}

/* Each pair once: a tile is filled with the first of the list, and every later star goes past it.
 */
static void attract_by_tile(Body *bodies, const int *members, int count, double attraction)
{
    Tile tile;
    tile.count = 0;
    tile.widest = 0;
    for (int i = 0; i < count; i++) {
        Body *body = &bodies[members[i]];
        if (body_is_plank(body))
            continue;
        if (tile.count > 0)
            attract(&tile, body, attraction);
        if (i < TILE)
            tile_add(&tile, body);
    }
    for (int i = 0; i < tile.count; i++)
        add_pull(&tile, tile.bodies[i],
                 (Duo){tile.pull_x[i / 2][i % 2], tile.pull_y[i / 2][i % 2]} * attraction);
}

void stars_attract(Body *bodies, const int *members, int count, double attraction)
{
    for (int first = 0; first < count; first += TILE)
        attract_by_tile(bodies, members + first, count - first, attraction);
}

/* It takes them two at a time, so an odd one comes twice. */
double stars_well(const Ball *ball, const Ball *others, int count)
{
    const Duo place = duo_of(ball->centre.position);
    Duo depth = {0, 0};
    for (int i = 0; i < count; i += 2) {
        const Ball *a = &others[i];
        const Ball *b = &others[int_min(i + 1, count - 1)];
        const Duo mass = {a->mass, b == a ? 0 : b->mass};
        const Duo d = duo_sqrt(duo_sums(duo_square(duo_of(a->centre.position) - place),
                                        duo_square(duo_of(b->centre.position) - place)));
        if (d[0] < a->radius + ball->radius || d[1] < b->radius + ball->radius)
            depth += mass * (Duo){sphere_well(d[0], softening(ball, a)),
                                  sphere_well(d[1], softening(ball, b))};
        else
            depth += mass / d;
    }
    return depth[0] + depth[1];
}
