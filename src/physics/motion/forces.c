#include "physics/motion/forces.h"

#include "physics/motion/stars.h"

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

void forces_evaluate(const BodyGroup *group, double time)
{
    for (int i = 0; i < group->count; i++) {
        if (body_is_plank(group_body(group, i)))
            pull_on_plank(group->forces, group_body(group, i));
        else
            pull_on_ball(group, group->members[i], time);
    }
    if (group->forces->attraction != 0)
        stars_attract(group->bodies, group->members, group->count, group->forces->attraction);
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

double forces_potential(const Forces *forces, const Ball *balls, int count)
{
    double energy = 0;
    for (const Ball *ball = balls; ball < balls + count; ball++) {
        const Vec2 position = ball->centre.position;
        energy -=
            ball->mass * (ball->gravity_scale * vec_dot(forces->gravity, position) + ball->well);
        if (forces->attraction != 0)
            energy -=
                forces->attraction * ball->mass * stars_well(ball, balls, (int)(ball - balls));
    }
    for (const Link *link = forces->links; link < forces->links + forces->link_count; link++) {
        if (link->kind == LINK_SPRING)
            energy += spring_potential(
                link, vec_distance(balls[link->ball].centre.position, link_other_end(link, balls)));
    }
    return energy;
}
