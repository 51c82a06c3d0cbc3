#include "physics/collision/time_of_impact.h"

#include "physics/body/tolerances.h"

/* A hit is confirmed one slack deep. The impact then steps back to the surface. */
static double at_the_surface(double time, double approach_speed, double slack)
{
    if (approach_speed < GRAZING_SPEED)
        return time;
    return greater(time - slack / approach_speed, 0);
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
double toi_circle(const Parabola *path, double reach_squared, double slack, double duration)
{
    Parabola rest = *path;
    double time = 0;
    for (int round = 0; round < ADVANCEMENT_ROUNDS; round++) {
        const double height = vec_square(rest.start) - reach_squared;
        const double rise = 2 * vec_dot(rest.start, rest.velocity);
        if (height <= 0 || square(height) <= square(ADVANCEMENT_SLACKS * slack) * reach_squared)
            return at_the_surface(time, -rise / (2 * sqrt(reach_squared)), slack);

        const double speed_squared = vec_square(rest.velocity);
        const double curving = toi_least_curving(&rest, duration - time);
        /* rise² - 4 * bend * height, in a form that keeps its digits for a
         * small, distant circle. */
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

double toi_circle_straight(const Parabola *path, double reach_squared, double slack,
                           double duration)
{
    const double closing = -vec_dot(path->start, path->velocity);
    const double discriminant =
        vec_square(path->velocity) * reach_squared - square(vec_cross(path->start, path->velocity));
    if (closing <= 0 || discriminant <= 0)
        return NEVER;
    const double root = sqrt(discriminant);
    const double time = (vec_square(path->start) - reach_squared) / (root + closing);
    return time <= duration ? at_the_surface(time, root / sqrt(reach_squared), slack) : NEVER;
}

/* Advancement from within, where the quadratic must stay above the quartic. */
double toi_inside_circle(const Parabola *path, double limit, double slack, double duration)
{
    Parabola rest = *path;
    double time = 0;
    for (int round = 0; round < ADVANCEMENT_ROUNDS; round++) {
        const double height = square(limit) - vec_square(rest.start);
        const double rise = -2 * vec_dot(rest.start, rest.velocity);
        if (height <= ADVANCEMENT_SLACKS * slack * limit)
            return at_the_surface(time, -rise / (2 * limit), slack);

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
                       double slack, double duration)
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
    return at_the_surface(time, sqrt(discriminant), slack);
}

/* When the path crosses a circle about the arc's centre, inward or outward, where the arc is. It
 * may first cross where the arc is not and come back, but a parabola can do so only twice. */
static double toi_arc_face(const Parabola *path, const Arc *arc, double radius, bool inward,
                           double slack, double duration)
{
    enum { CROSSINGS = 4 };
    const double clear = radius + (inward ? 1 : -1) * TOUCH_SLACKS * slack;
    Parabola rest = {vec_sub(path->start, arc->centre), path->velocity, path->bend};
    bool is_open = (vec_square(rest.start) > square(radius)) == inward;
    double time = 0;
    for (int crossing = 0; crossing < CROSSINGS; crossing++, is_open = !is_open) {
        const double sought = is_open ? radius : clear;
        const double advance = is_open == inward
                                   ? toi_circle(&rest, square(sought), slack, duration - time)
                                   : toi_inside_circle(&rest, sought, slack, duration - time);
        if (advance == NEVER)
            break;
        time += advance;
        rest = parabola_from(&rest, advance);
        if (is_open && arc_covers(arc, vec_add(arc->centre, rest.start)))
            return time;
    }
    return NEVER;
}

static double toi_arc(const Parabola *path, double reach, const Fixture *fixture, double slack,
                      double duration)
{
    const Arc *arc = &fixture->arc;
    const Parabola from_start = {vec_sub(path->start, fixture->origin), path->velocity, path->bend};
    double time = toi_arc_face(path, arc, arc->radius + reach, true, slack, duration);
    if (reach < arc->radius)
        time = lesser(time, toi_arc_face(path, arc, arc->radius - reach, false, slack, duration));
    if (arc->turn < 2 * PI)
        time = lesser(time, toi_circle(&from_start, square(reach), slack, duration));
    return time;
}

/* The ball's centre must stay out of a capsule: two flat faces and two round ends. */
double toi_fixture(const Parabola *path, double distance, const Fixture *fixture, double slack,
                   double duration)
{
    const double reach = distance + fixture->radius;
    if (fixture->kind == FIXTURE_ARC)
        return toi_arc(path, reach, fixture, slack, duration);
    Parabola local = {
        fixture_frame(fixture, vec_sub(path->start, fixture->origin)),
        fixture_frame(fixture, path->velocity),
        fixture_frame(fixture, path->bend),
    };
    if (fixture->kind == FIXTURE_WALL)
        return toi_face(&local, fixture, 1, reach, slack, duration);

    double time = toi_circle(&local, square(reach), slack, duration);
    if (fixture->length > 0) {
        time = lesser(time, toi_face(&local, fixture, 1, reach, slack, duration));
        time = lesser(time, toi_face(&local, fixture, -1, reach, slack, duration));
        local.start.x -= fixture->length;
        time = lesser(time, toi_circle(&local, square(reach), slack, duration));
    }
    return time;
}

double toi_line(const Parabola *path, Vec2 point, Vec2 outward, double slack)
{
    const double height = positive_part(vec_dot(vec_sub(point, path->start), outward)) + slack;
    const double rise = -vec_dot(path->velocity, outward);
    const double bend = -vec_dot(path->bend, outward);
    return falling_root(height, rise, bend, square(rise) - 4 * bend * height);
}

double toi_box(const Parabola *path, const Box *box, double duration)
{
    if (box_contains(box, &(Box){path->start, path->start}))
        return 0;
    const Box wider = box_pad(*box, SLACK);
    double earliest = NEVER;
    Vec2 inward = {1, 0};
    for (int side = 0; side < 4; side++, inward = vec_left(inward)) {
        const double height =
            vec_dot(vec_sub(side < 2 ? box->low : box->high, path->start), inward);
        const double rise = -vec_dot(path->velocity, inward);
        const double bend = -vec_dot(path->bend, inward);
        const double time = falling_root(height, rise, bend, square(rise) - 4 * bend * height);
        if (!(time >= 0 && time <= duration))
            continue;
        const Vec2 point = parabola_at(path, time);
        if (box_contains(&wider, &(Box){point, point}))
            earliest = lesser(earliest, time);
    }
    return earliest;
}

/* Conservative advancement again: a distance d grows by at most d' t + (v² / 2d + |bend|) t². */
double toi_pulley(const Parabola ends[2], double length, double slack, double duration)
{
    const double limit = greater(length, vec_length(ends[0].start) + vec_length(ends[1].start));
    double time = 0;
    for (int round = 0; round < ADVANCEMENT_ROUNDS; round++) {
        double height = limit + slack;
        double rise = 0;
        double bend = 0;
        for (int i = 0; i < 2; i++) {
            const Parabola end = parabola_from(&ends[i], time);
            const double distance = greater(vec_length(end.start), slack);
            height -= distance;
            rise -= vec_dot(end.start, end.velocity) / distance;
            bend -= vec_square(end.velocity) / (2 * distance) + vec_length(end.bend);
        }
        if (height <= ADVANCEMENT_SLACKS * slack)
            return at_the_surface(time, -rise, slack);
        time += falling_root(height, rise, bend, square(rise) - 4 * bend * height);
        if (!(time <= duration))
            return NEVER;
    }
    return time;
}

/* Features change at the lines square to the fixture through its ends. */
static double toi_border(const Parabola *path, Vec2 point, Vec2 along, Vec2 inside, double slack)
{
    const bool is_ahead = vec_dot(vec_sub(inside, point), along) > 0;
    return toi_line(path, point, vec_scale(along, is_ahead ? -1 : 1), slack);
}

double toi_feature_exit(const Parabola *path, const Fixture *fixture, Vec2 inside, double slack,
                        double duration)
{
    const bool is_arc = fixture->kind == FIXTURE_ARC;
    if (fixture->length == 0 || (is_arc && fixture->arc.turn >= 2 * PI))
        return NEVER; /* a peg, a wall or a circle is all one piece */
    const Vec2 backward = is_arc ? vec_left(fixture->arc.to) : fixture->axis;
    const double time =
        lesser(toi_border(path, fixture->origin, fixture->axis, inside, slack),
               toi_border(path, fixture_end(fixture), vec_scale(backward, -1), inside, slack));
    return time <= duration ? time : NEVER;
}

/* In the plank's own frame the gap is at least the distance to one fixed line, and the ball's
 * acceleration there, with the Coriolis and centrifugal terms, has a bound. So a quadratic stays
 * below the gap, and advancing to its root can never tunnel. */
double toi_hinged(const Parabola *path, double radius, const Swing *swing, double slack,
                  double duration)
{
    const double turning = 2 * fabs(swing->angle.bend.x);
    const double spin = fabs(swing->angle.velocity.x) + turning * duration;
    const double speed = vec_length(path->velocity) + 2 * vec_length(path->bend) * duration;
    const double arm = vec_distance(path->start, swing->pivot) + speed * duration;
    const double bend = -vec_length(path->bend) - spin * speed - (square(spin) + turning) * arm / 2;
    double time = 0;
    double deepest = 0;
    for (int round = 0; round < ADVANCEMENT_ROUNDS; round++) {
        const Parabola ball = parabola_from(path, time);
        const Parabola angle = parabola_from(&swing->angle, time);
        const Fixture plank = fixture_turned(swing->plank, swing->pivot, angle.start.x);
        const Separation apart = fixture_separation(&plank, ball.start, radius);
        if (round == 0)
            deepest = lesser(apart.gap, 0) - slack;
        const double height = apart.gap - deepest;
        const double rise =
            vec_dot(apart.normal, ball.velocity) -
            angle.velocity.x * vec_cross(vec_sub(ball.start, swing->pivot), apart.normal);
        if (height <= ADVANCEMENT_SLACKS * slack)
            return at_the_surface(time, -rise, slack);
        time += falling_root(height, rise, bend, square(rise) - 4 * bend * height);
        if (!(time <= duration))
            return NEVER;
    }
    return time;
}

/* The path as the plank sees it is near enough to the parabola through three of its points. */
double toi_hinged_feature_exit(const Parabola *path, const Swing *swing, double inside_along,
                               double slack, double duration)
{
    double along[3];
    for (int i = 0; i < 3; i++) {
        const double time = duration * i / 2;
        along[i] = vec_dot(vec_polar(1, parabola_at(&swing->angle, time).x),
                           vec_sub(parabola_at(path, time), swing->pivot));
    }
    const double bend = 2 * (along[0] - 2 * along[1] + along[2]) / square(duration);
    const Parabola local = {
        {along[0], 0}, {(along[2] - along[0]) / duration - bend * duration, 0}, {bend, 0}};
    const Fixture plank = fixture_turned(swing->plank, (Vec2){0, 0}, 0);
    return toi_feature_exit(&local, &plank, (Vec2){inside_along, 0}, slack, duration);
}
