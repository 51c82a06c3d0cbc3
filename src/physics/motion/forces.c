#include "physics/motion/forces.h"

/* One end of a spring as seen from the other. */
typedef struct {
    Vec2 direction; /* unit vector, towards the other */
    double length;  /* m */
    double growth;  /* m/s */
} Span;

static Span span_to(Vec2 offset, Vec2 velocity)
{
    const double length = vec_length(offset);
    const Vec2 direction = vec_scale(offset, length > 0 ? 1 / length : 0);
    return (Span){direction, length, vec_dot(direction, velocity)};
}

/* N */
static Vec2 spring_force(const Link *spring, Span span)
{
    return vec_scale(span.direction, spring->stiffness * (span.length - spring->length) +
                                         spring->damping * span.growth);
}

static Vec2 between(Vec3 from, Vec3 to, double share)
{
    return vec3_xy(share == 1 ? to : vec3_step(from, vec3_sub(to, from), share));
}

/* From the ball to the far end, the given share of the way through their legs. Short of the end,
 * they move at their mean velocities. */
static Span span_of(const Body *bodies, const Link *spring, int ball, double share)
{
    const Body *own = &bodies[ball];
    const int far = link_far_ball(spring, ball);
    Vec2 offset = spring->anchor;
    Vec2 velocity = {0, 0};
    if (far != NO_BALL) {
        offset = between(bodies[far].start, bodies[far].end, share);
        velocity = vec3_xy(share == 1 ? bodies[far].end_velocity : bodies[far].mean);
    }
    offset = vec_sub(offset, between(own->start, own->end, share));
    velocity = vec_sub(velocity, vec3_xy(share == 1 ? own->end_velocity : own->mean));
    return span_to(offset, velocity);
}

/* N */
static Vec2 applied_force(const Forces *forces, const Link *link, double time)
{
    return vec_scale(link->force, cos(2 * PI * link->frequency * drive_time(forces->clock, time)));
}

/* N */
static Vec2 links_force(const BodyGroup *group, int ball, double time)
{
    const Link *links = group->forces->links;
    Vec2 force = {0, 0};
    for (int at = group->bodies[ball].ball->first_link; at != NO_LINK;
         at = link_next(&links[at], ball)) {
        const Link *link = &links[at];
        if (link->kind == LINK_FORCE)
            force = vec_add(force, applied_force(group->forces, link, time));
        else if (link->kind == LINK_SPRING)
            force = vec_add(force, spring_force(link, span_of(group->bodies, link, ball, 1)));
    }
    return force;
}

/* Gravity at the distance d from the centre of a uniform sphere, as a multiple of the offset: the
 * inverse square outside it, and linear within. Only ghosts and trial points get inside. */
static inline double sphere_pull(double d, double radius)
{
    const double outside = greater(d, radius);
    return 1 / (outside * outside * outside);
}

/* 1/m; the depth of the well that gives that pull. */
static inline double sphere_well(double d, double radius)
{
    return d >= radius ? 1 / d : sphere_pull(d, radius) * (3 * square(radius) - square(d)) / 2;
}

/* m; solid balls never come this close. */
static inline double softening(const Ball *a, const Ball *b)
{
    return a->ghost || b->ghost ? a->radius + b->radius : greater(a->radius, b->radius);
}

static void pull_on_ball(const BodyGroup *group, int index, double time)
{
    const Forces *forces = group->forces;
    Body *body = &group->bodies[index];
    Vec2 pull = vec_scale(forces->gravity, body->ball->gravity_scale);
    if (body->ball->is_sprung)
        pull = vec_step(pull, links_force(group, index, time), 1 / body->ball->mass);
    body->well = 0;
    for (int i = 0; i < forces->attractor_count; i++) {
        const Attractor *attractor = &forces->attractors[i];
        const Vec2 inward = vec_sub(attractor->centre, vec3_xy(body->end));
        const double d = vec_length(inward);
        pull = vec_step(pull, inward, attractor->strength * sphere_pull(d, attractor->radius));
        body->well += attractor->strength * sphere_well(d, attractor->radius);
    }
    body->pull = vec3_of(pull, 0);
}

/* Its weight, as far as its mount gives way to that. A driven plank has none. */
static void pull_on_plank(const Forces *forces, Body *body)
{
    const Mount *mount = body->mount;
    const double torque = vec_cross(vec_polar(mount->arm, body->end.angle), forces->gravity);
    const double along = vec3_dot(mount->axis, vec3_of(forces->gravity, torque));
    body->pull =
        vec3_scale(mount->axis, mount->mass > 0 ? along * mount->mass / mount->inertia : 0);
    body->well = 0;
}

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

/* Each pair once: a tile is filled from `first` on, and every later star goes past it. Returns
 * where the next begins. */
static int attract_by_tile(const BodyGroup *group, int first)
{
    const double attraction = group->forces->attraction;
    const int end = int_min(first + TILE, group->count);
    Tile tile;
    tile.count = 0;
    tile.widest = 0;
    for (int i = first; i < group->count; i++) {
        Body *body = group_body(group, i);
        if (body_is_plank(body))
            continue;
        if (tile.count > 0)
            attract(&tile, body, attraction);
        if (i < end)
            tile_add(&tile, body);
    }
    for (int i = 0; i < tile.count; i++)
        add_pull(&tile, tile.bodies[i],
                 (Duo){tile.pull_x[i / 2][i % 2], tile.pull_y[i / 2][i % 2]} * attraction);
    return end;
}

void forces_evaluate(const BodyGroup *group, double time)
{
    for (int i = 0; i < group->count; i++) {
        if (body_is_plank(group_body(group, i)))
            pull_on_plank(group->forces, group_body(group, i));
        else
            pull_on_ball(group, group->members[i], time);
    }
    for (int first = 0; group->forces->attraction != 0 && first < group->count;)
        first = attract_by_tile(group, first);
}

/* None, if it has no spring and no applied force. */
static int first_link_of(const Body *body)
{
    return !body_is_plank(body) && body->ball->is_sprung ? body->ball->first_link : NO_LINK;
}

Work forces_power(const BodyGroup *group, double time, double share)
{
    const Link *links = group->forces->links;
    Work power = {0, 0};
    for (const int *index = group->members; index < group->members + group->count; index++) {
        const Body *body = &group->bodies[*index];
        const Vec3 v =
            vec3_step(body->velocity, vec3_sub(body->end_velocity, body->velocity), share);
        const double damping = body_damping(body, v);
        if (damping > 0)
            power.lost += 2 * damping * body_kinetic(body, body_dragged(body, v));
        for (int at = first_link_of(body); at != NO_LINK; at = link_next(&links[at], *index)) {
            const Link *link = &links[at];
            if (link->kind == LINK_FORCE)
                power.added += vec_dot(applied_force(group->forces, link, time), vec3_xy(v));
            else if (link->damping > 0 && link->ball == *index)
                power.lost +=
                    link->damping * square(span_of(group->bodies, link, *index, share).growth);
        }
    }
    return power;
}

/* J */
static double spring_potential(const Link *spring, double length)
{
    return spring->stiffness * square(length - spring->length) / 2;
}

double forces_stored(const BodyGroup *group)
{
    const Forces *forces = group->forces;
    double stored = 0;
    for (const int *index = group->members; index < group->members + group->count; index++) {
        const Body *body = &group->bodies[*index];
        const Vec2 move =
            body_is_plank(body)
                ? vec_sub(mount_centre_of_mass(body->mount, body->end),
                          mount_centre_of_mass(body->mount, body->start))
                : vec_scale(vec3_xy(vec3_sub(body->end, body->start)), body->ball->gravity_scale);
        stored -= body_mass(body) * vec_dot(forces->gravity, move);
        for (int at = first_link_of(body); at != NO_LINK;
             at = link_next(&forces->links[at], *index)) {
            const Link *link = &forces->links[at];
            if (link->kind == LINK_SPRING && link->ball == *index)
                stored += spring_potential(link, span_of(group->bodies, link, *index, 1).length) -
                          spring_potential(link, span_of(group->bodies, link, *index, 0).length);
        }
    }
    return stored;
}

/* A spring's force is that of one with no length, which is linear, less stiffness times length
 * along its direction. A leg takes the work of that part as if the direction had the mean of its
 * ends. */
double forces_turning_error(const BodyGroup *group, double *stored)
{
    const Link *links = group->forces->links;
    double error = 0;
    *stored = 0;
    for (const int *index = group->members; index < group->members + group->count; index++) {
        for (int at = first_link_of(&group->bodies[*index]); at != NO_LINK;
             at = link_next(&links[at], *index)) {
            const Link *link = &links[at];
            if (link->kind != LINK_SPRING || link->ball != *index)
                continue;
            const Span from = span_of(group->bodies, link, *index, 0);
            const Span to = span_of(group->bodies, link, *index, 1);
            error += link->stiffness * link->length * fabs(to.length - from.length) *
                     (1 - vec_dot(from.direction, to.direction)) / 2;
            *stored += spring_potential(link, from.length);
        }
    }
    return error;
}

/* By Gershgorin's theorem, no mode of the springs has a greater ω² than the greatest sum of
 * k (1/m + 1/m') over the springs of one ball. The same goes for the dampers. */
double forces_quickness(const BodyGroup *group)
{
    const Link *links = group->forces->links;
    double quickest = 0;
    double stiffest = 0;
    for (const int *index = group->members; index < group->members + group->count; index++) {
        const Body *body = &group->bodies[*index];
        double stiffness = 0; /* 1/s² */
        double damping = body_damping(body, body->velocity);
        for (int at = first_link_of(body); at != NO_LINK; at = link_next(&links[at], *index)) {
            if (link_is_rigid(&links[at]))
                continue;
            const int far = link_far_ball(&links[at], *index);
            const double mobility =
                1 / body->ball->mass + (far == NO_BALL ? 0 : 1 / group->bodies[far].ball->mass);
            stiffness += links[at].stiffness * mobility;
            damping += links[at].damping * mobility;
            quickest = greater(quickest, 2 * PI * links[at].frequency);
        }
        quickest = greater(quickest, damping);
        stiffest = greater(stiffest, stiffness);
    }
    return greater(quickest, sqrt(stiffest));
}

Vec2 forces_of_link(const Forces *forces, const Ball *balls, const Link *link, int ball)
{
    if (link->kind == LINK_FORCE)
        return applied_force(forces, link, 0);
    const int far = link_far_ball(link, ball);
    const Particle anchor = {.position = link->anchor};
    const Particle far_end = far == NO_BALL ? anchor : balls[far].centre;
    return spring_force(link, span_to(vec_sub(far_end.position, balls[ball].centre.position),
                                      vec_sub(far_end.velocity, balls[ball].centre.velocity)));
}

Vec2 forces_of_attractor(const Attractor *attractor, const Ball *ball)
{
    const Vec2 inward = vec_sub(attractor->centre, ball->centre.position);
    return vec_scale(inward, ball->mass * attractor->strength *
                                 sphere_pull(vec_length(inward), attractor->radius));
}

Vec2 forces_between(const Forces *forces, const Ball *ball, const Ball *other)
{
    const Vec2 span = vec_sub(other->centre.position, ball->centre.position);
    return vec_scale(span, forces->attraction * ball->mass * other->mass *
                               sphere_pull(vec_length(span), softening(ball, other)));
}

double forces_well(const Forces *forces, Vec2 position)
{
    double depth = 0;
    for (int i = 0; i < forces->attractor_count; i++) {
        const Attractor *attractor = &forces->attractors[i];
        depth += attractor->strength *
                 sphere_well(vec_distance(attractor->centre, position), attractor->radius);
    }
    return depth;
}

double forces_mutual_potential(const Forces *forces, const Ball *a, const Ball *b, double distance)
{
    return -forces->attraction * a->mass * b->mass * sphere_well(distance, softening(a, b));
}

/* kg/m; the depth of some other balls' well where this one is. It takes them two at a time, so an
 * odd one comes twice. */
static double well_among(const Ball *ball, const Ball *others, int count)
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

double forces_potential(const Forces *forces, const Ball *balls, int count)
{
    double energy = 0;
    for (const Ball *ball = balls; ball < balls + count; ball++) {
        const Vec2 position = ball->centre.position;
        energy -=
            ball->mass * (ball->gravity_scale * vec_dot(forces->gravity, position) + ball->well);
        if (forces->attraction != 0)
            energy -=
                forces->attraction * ball->mass * well_among(ball, balls, (int)(ball - balls));
    }
    for (const Link *link = forces->links; link < forces->links + forces->link_count; link++) {
        if (link->kind == LINK_SPRING)
            energy += spring_potential(
                link, vec_distance(balls[link->ball].centre.position, link_other_end(link, balls)));
    }
    return energy;
}
