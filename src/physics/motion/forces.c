#include "physics/motion/forces.h"

/* N, on the end at `position` */
static Vec2 spring_force(const Link *spring, Vec2 position, Vec2 far_end)
{
    const Vec2 span = vec_sub(far_end, position);
    const double distance = vec_length(span);
    const double stretched_share = distance > 0 ? 1 - spring->length / distance : 0;
    return vec_scale(span, spring->stiffness * stretched_share);
}

static Vec2 springs_pull(const Forces *forces, const Flight *flights, int ball)
{
    const Ball *traits = &forces->balls[ball];
    Vec2 pull = {0, 0};
    for (int at = traits->first_link; at != NO_LINK; at = link_next(&forces->links[at], ball)) {
        const Link *link = &forces->links[at];
        if (link->kind != LINK_SPRING)
            continue;
        const int far = link_far_ball(link, ball);
        const Vec2 far_end = far == NO_BALL ? link->anchor : flights[far].end.position;
        const Vec2 force = spring_force(link, flights[ball].end.position, far_end);
        pull = vec_step(pull, force, 1 / traits->mass);
    }
    return pull;
}

/* Gravity at the distance d from the centre of a uniform sphere, as a multiple of the offset: the
 * inverse square outside it, and linear within. Only ghosts and trial points get inside. */
static inline double sphere_pull(double d, double radius)
{
    const double outside = greater(d, radius);
    return 1 / (outside * outside * outside);
}

/* 1/m; the depth of the well that gives that pull. */
static double sphere_well(double d, double radius)
{
    return d >= radius ? 1 / d : (3 - square(d / radius)) / (2 * radius);
}

static Vec2 attractors_pull(const Forces *forces, Vec2 position)
{
    Vec2 pull = {0, 0};
    for (int i = 0; i < forces->attractor_count; i++) {
        const Attractor *attractor = &forces->attractors[i];
        const Vec2 inward = vec_sub(attractor->centre, position);
        const double pull_per_metre = sphere_pull(vec_length(inward), attractor->radius);
        pull = vec_step(pull, inward, attractor->strength * pull_per_metre);
    }
    return pull;
}

/* m; solid balls never come this close, even in a pile. */
static inline double softening(const Ball *a, const Ball *b)
{
    return a->ghost || b->ghost ? a->radius + b->radius : greater(a->radius, b->radius);
}

static void add_attraction(const Forces *forces, Flight *flights, const int *members, int count)
{
    for (int i = 1; i < count; i++) {
        const Ball *a = &forces->balls[members[i]];
        const Vec2 position = flights[members[i]].end.position;
        Vec2 pull = flights[members[i]].end.pull;
        for (int k = 0; k < i && !a->is_hinge; k++) {
            if (flights[members[k]].is_hinge)
                continue;
            const Ball *b = &forces->balls[members[k]];
            Particle *other = &flights[members[k]].end;
            const Vec2 span = vec_sub(other->position, position);
            const double strength =
                forces->attraction * sphere_pull(vec_length(span), softening(a, b));
            pull = vec_step(pull, span, strength * b->mass);
            other->pull = vec_step(other->pull, span, -strength * a->mass);
        }
        flights[members[i]].end.pull = pull;
    }
}

void forces_add_varying(const Forces *forces, Flight *flights, const int *members, int count)
{
    for (int i = 0; i < count; i++) {
        Particle *end = &flights[members[i]].end;
        if (flights[members[i]].is_hinge) /* its weight acts on an arm along the plank */
            end->pull = (Vec2){vec_cross(vec_polar(1, end->position.x), end->pull), 0};
        else
            end->pull = vec_add(end->pull, vec_add(springs_pull(forces, flights, members[i]),
                                                   attractors_pull(forces, end->position)));
    }
    if (forces->attraction != 0)
        add_attraction(forces, flights, members, count);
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

/* J; counts the attraction to the balls before `end`. */
static double ball_potential(const Forces *forces, const Ball *ball, const Ball *end)
{
    const Vec2 position = ball->centre.position;
    if (ball->is_hinge)
        return -ball->mass * ball->gravity_scale *
               vec_dot(forces->gravity, vec_polar(1, position.x));
    double per_kilogram = -ball->gravity_scale * vec_dot(forces->gravity, position) - ball->well;
    for (const Ball *other = forces->balls; forces->attraction != 0 && other < end; other++) {
        if (other != ball)
            per_kilogram -=
                forces->attraction * other->mass *
                sphere_well(vec_distance(other->centre.position, position), softening(ball, other));
    }
    return ball->mass * per_kilogram;
}

static double link_potential(const Forces *forces, const Link *link)
{
    if (link->kind != LINK_SPRING)
        return 0;
    const double distance = vec_distance(forces->balls[link->ball].centre.position,
                                         link_other_end(link, forces->balls));
    return link->stiffness * square(distance - link->length) / 2;
}

double forces_potential(const Forces *forces)
{
    double energy = 0;
    for (const Ball *ball = forces->balls; ball < forces->balls + forces->ball_count; ball++)
        energy += ball_potential(forces, ball, ball);
    for (int i = 0; i < forces->link_count; i++)
        energy += link_potential(forces, &forces->links[i]);
    return energy;
}

double forces_potential_of(const Forces *forces, int ball)
{
    const Ball *balls = forces->balls;
    double energy = ball_potential(forces, &balls[ball], balls + first_hinge(forces));
    for (int at = balls[ball].first_link; at != NO_LINK; at = link_next(&forces->links[at], ball))
        energy += link_potential(forces, &forces->links[at]);
    return energy;
}
