#include "physics/collision/time_of_impact.h"

#include "physics/body/tolerances.h"

/* A hit is confirmed one slack deep. An exact impact then steps back to the surface. */
static double at_the_surface(double time, double approach_speed, Allowance allowance)
{
    if (allowance.sink > allowance.slack || approach_speed < GRAZING_SPEED)
        return time;
    return greater(time - allowance.slack / approach_speed, 0);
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
double toi_circle(const Parabola *path, double reach_squared, Allowance allowance, double duration)
{
    Parabola rest = *path;
    double time = 0;
    for (int round = 0; round < ADVANCEMENT_ROUNDS; round++) {
        const double height = vec_square(rest.start) - reach_squared;
        const double rise = 2 * vec_dot(rest.start, rest.velocity);
        if (height <= 0 ||
            square(height) <= square(ADVANCEMENT_SLACKS * allowance.slack) * reach_squared)
            return at_the_surface(time, -rise / (2 * sqrt(reach_squared)), allowance);

        const double speed_squared = vec_square(rest.velocity);
        const double curving = toi_least_curving(&rest, duration - time);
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

/* The same from within, where the quadratic must stay above the quartic. */
double toi_inside_circle(const Parabola *path, double reach, Allowance allowance, double duration)
{
    const double distance = vec_length(path->start);
    const double limit = distance + allowance_room(allowance, reach - distance);
    Parabola rest = *path;
    double time = 0;
    for (int round = 0; round < ADVANCEMENT_ROUNDS; round++) {
        const double height = square(limit) - vec_square(rest.start);
        const double rise = -2 * vec_dot(rest.start, rest.velocity);
        if (height <= ADVANCEMENT_SLACKS * allowance.slack * limit)
            return at_the_surface(time, -rise / (2 * limit), allowance);

        const double left = duration - time;
        const double bend = -vec_square(rest.velocity) - 2 * vec_dot(rest.start, rest.bend) -
                            2 * positive_part(vec_dot(rest.velocity, rest.bend)) * left -
                            vec_square(rest.bend) * square(left);
        const double advance = falling_root(height, rise, bend, square(rise) - 4 * bend * height);
        time += advance;
        if (!(time <= duration))
            return NEVER;
        rest = parabola_from(&rest, advance);
    }
    return time;
}

/* In the fixture's frame: when the path comes down on the line `reach` to one side of it. */
static double toi_face(const Parabola *path, const Fixture *fixture, double side, double reach,
                       Allowance allowance, double duration)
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
    return at_the_surface(time, sqrt(discriminant), allowance);
}

/* The ball's centre must stay out of a capsule: two flat faces and two round ends. */
double toi_fixture(const Parabola *path, double distance, const Fixture *fixture,
                   Allowance allowance, double duration)
{
    const double reach = distance + fixture->radius;
    Parabola local = {
        fixture_frame(fixture, vec_sub(path->start, fixture->origin)),
        fixture_frame(fixture, path->velocity),
        fixture_frame(fixture, path->bend),
    };
    if (fixture->kind == FIXTURE_WALL)
        return toi_face(&local, fixture, 1, reach, allowance, duration);

    double time = toi_circle(&local, square(reach), allowance, duration);
    if (fixture->length > 0) {
        time = lesser(time, toi_face(&local, fixture, 1, reach, allowance, duration));
        time = lesser(time, toi_face(&local, fixture, -1, reach, allowance, duration));
        local.start.x -= fixture->length;
        time = lesser(time, toi_circle(&local, square(reach), allowance, duration));
    }
    return time;
}

/* When the path has gone `slack` past the line through `point`, in the direction `outward`. */
static double toi_line(const Parabola *path, Vec2 point, Vec2 outward, double slack)
{
    const double height = positive_part(vec_dot(vec_sub(point, path->start), outward)) + slack;
    const double rise = -vec_dot(path->velocity, outward);
    const double bend = -vec_dot(path->bend, outward);
    return falling_root(height, rise, bend, square(rise) - 4 * bend * height);
}

double toi_feature_exit(const Parabola *path, const Fixture *fixture, Feature feature, double slack,
                        double duration)
{
    if (fixture->length == 0)
        return NEVER; /* a peg or a wall is all one piece */
    const Vec2 forward = fixture->axis;
    const Vec2 backward = vec_scale(forward, -1);
    double time = NEVER;
    if (feature != FEATURE_END)
        time = toi_line(path, fixture->origin, feature == FEATURE_FACE ? backward : forward, slack);
    if (feature != FEATURE_START)
        time = lesser(time, toi_line(path, fixture_end(fixture),
                                     feature == FEATURE_FACE ? forward : backward, slack));
    return time <= duration ? time : NEVER;
}
