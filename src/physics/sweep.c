#include "physics/sweep.h"

/* Rounds of advancement; a direct hit takes three or four. If they run out, the time reached so
 * far is reported: too early, which is safe. */
enum { MOST_ROUNDS = 100 };

/* The share of the slack within which a circle counts as reached. */
static const double REACHED = 0.01;

/* m/s; below this a touch is a graze, and its time is not worth correcting. */
static const double GRAZING_SPEED = 1e-3;

/* A hit is confirmed one slack deep. An exact impact then steps back to the surface. */
static double at_the_surface(double time, double approach_speed, Give give)
{
    if (give.sink > give.slack || approach_speed < GRAZING_SPEED)
        return time;
    return greater(time - give.slack / approach_speed, 0);
}

/* When height + rise t + bend t² falls through zero; negative or NEVER if it does not. Each form
 * of the quadratic formula is used where it does not cancel. */
static double falling_root(double height, double rise, double bend, double discriminant)
{
    if (discriminant <= 0)
        return NEVER;
    if (rise < 0)
        return 2 * height / (sqrt(discriminant) - rise);
    return bend < 0 ? (sqrt(discriminant) + rise) / (-2 * bend) : NEVER;
}

/* Conservative advancement: the squared distance is a quartic in time. A quadratic that stays below
 * it reaches the circle no later, so stepping to that root can never tunnel. On a straight path the
 * two are the same, and one round is exact. */
double sweep_circle(const Parabola *path, double reach_squared, Give give, double duration)
{
    Parabola rest = *path;
    double time = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const double height = vec_square(rest.start) - reach_squared;
        const double rise = 2 * vec_dot(rest.start, rest.velocity);
        if (height <= 0 || square(height) <= square(REACHED * give.slack) * reach_squared)
            return at_the_surface(time, -rise / (2 * sqrt(reach_squared)), give);

        const double speed_squared = vec_square(rest.velocity);
        const double curving = sweep_least_curving(&rest, duration - time);
        /* rise² - 4 * bend * height, in a form that keeps its digits for a small, distant circle.
         */
        const double miss = vec_cross(rest.start, rest.velocity);
        const double discriminant =
            4 * (speed_squared * reach_squared - square(miss) - curving * height);
        const double advance = falling_root(height, rise, speed_squared + curving, discriminant);
        time += advance;
        if (!(time <= duration))
            return NEVER;
        rest = parabola_from(&rest, advance);
    }
    return time;
}

/* In the fixture's frame: when the path comes down on the line `reach` to one side of it. */
static double sweep_face(const Parabola *path, const Fixture *fixture, double side, double reach,
                         Give give, double duration)
{
    const double height = side * path->start.y - reach;
    const double rise = side * path->velocity.y;
    const double bend = side * path->bend.y;
    const double discriminant = square(rise) - 4 * bend * height;
    const double time = falling_root(height, rise, bend, discriminant);
    if (!(time >= 0 && time <= duration))
        return NEVER;
    const double along = parabola_at(path, time).x;
    if (fixture->kind != FIXTURE_WALL && (along < 0 || along > fixture->length))
        return NEVER;
    return at_the_surface(time, sqrt(discriminant), give);
}

/* The ball's centre must stay out of a capsule: two flat faces and two round ends. */
double sweep_fixture(const Parabola *path, double radius, const Fixture *fixture, Give give,
                     double duration)
{
    const double gap = fixture_separation(fixture, path->start, radius).gap;
    const double reach = radius + fixture->radius + gap - give_room(give, gap);
    Parabola local = {
        fixture_frame(fixture, vec_sub(path->start, fixture->origin)),
        fixture_frame(fixture, path->velocity),
        fixture_frame(fixture, path->bend),
    };
    if (fixture->kind == FIXTURE_WALL)
        return sweep_face(&local, fixture, 1, reach, give, duration);

    double time = sweep_circle(&local, square(reach), give, duration);
    if (fixture->length > 0) {
        time = lesser(time, sweep_face(&local, fixture, 1, reach, give, duration));
        time = lesser(time, sweep_face(&local, fixture, -1, reach, give, duration));
        local.start.x -= fixture->length;
        time = lesser(time, sweep_circle(&local, square(reach), give, duration));
    }
    return time;
}
