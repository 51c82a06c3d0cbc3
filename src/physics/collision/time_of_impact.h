/* The exact time at which a moving ball first runs into something. */
#ifndef PHYSICS_TIME_OF_IMPACT_H
#define PHYSICS_TIME_OF_IMPACT_H

#include "physics/body/parabola.h"
#include "physics/collision/fixture.h"

#define NEVER INFINITY

/* These return the seconds until the impact, or NEVER if there is none within `duration`. A hit
 * is confirmed `slack` metres deep, since less is only rounding. */

/* Until the path comes within `distance` of the fixture's surface. */
double toi_fixture(const Parabola *path, double distance, const Fixture *fixture, double slack,
                   double duration);

/* Until the path comes within sqrt(reach_squared) of the origin. */
double toi_circle(const Parabola *path, double reach_squared, double slack, double duration);

/* The same for a path that does not bend and starts outside, as between balls that fall alike. */
double toi_circle_straight(const Parabola *path, double reach_squared, double slack,
                           double duration);

/* Until the path gets further than `limit` from the origin. */
double toi_inside_circle(const Parabola *path, double limit, double slack, double duration);

/* Until the nearest feature of the fixture may be another than it is for the point `inside`. */
double toi_feature_exit(const Parabola *path, const Fixture *fixture, Vec2 inside, double slack,
                        double duration);

/* Until the path has gone `slack` past the line through `point`, in the direction `outward`. It may
 * be any time later, or negative for never. */
double toi_line(const Parabola *path, Vec2 point, Vec2 outward, double slack);

/* Until the path is in the box. */
double toi_box(const Parabola *path, const Box *box, double duration);

/* Until the distances of two paths from the origin add up to more than `length`. */
double toi_pulley(const Parabola ends[2], double length, double slack, double duration);

/* A hinged plank in motion. */
typedef struct {
    const Fixture *plank;
    Vec2 pivot;
    Parabola angle; /* rad, in x */
} Swing;

double toi_hinged(const Parabola *path, double radius, const Swing *swing, double slack,
                  double duration);

/* `inside_along` is the distance of the point along the plank, from the pivot. */
double toi_hinged_feature_exit(const Parabola *path, const Swing *swing, double inside_along,
                               double slack, double duration);

/* With d, v, c the path's start, velocity and bend,
 *     |path(t)|² = d² + 2 d.v t + (v² + 2 d.c) t² + 2 v.c t³ + c² t⁴.
 * Up to `duration`, the last three terms are at least (v² + this) t². */
static inline double toi_least_curving(const Parabola *path, double duration)
{
    return 2 * (vec_dot(path->start, path->bend) -
                positive_part(-vec_dot(path->velocity, path->bend)) * duration);
}

/* For two balls, whose centres are `reach` apart when they touch. Most pairs miss, and these find
 * that out without a square root: near contact, d² - reach² is 2 * reach * gap. */

/* m²; at least how much d² will have grown by the end, or a negative amount that it may shrink. */
static inline double toi_least_gain(const Parabola *relative, double duration)
{
    const double closing = 2 * vec_dot(relative->start, relative->velocity);
    return (closing - positive_part(-toi_least_curving(relative, duration)) * duration) * duration;
}

static inline bool toi_balls_miss(const Parabola *relative, double reach, double duration)
{
    const double clearance = positive_part(vec_square(relative->start) - reach * reach);
    return clearance + toi_least_gain(relative, duration) > 0;
}

static inline double toi_balls(const Parabola *relative, double reach, double slack,
                               double duration)
{
    const double distance_squared = vec_square(relative->start);
    const double room = positive_part(distance_squared - reach * reach) + 2 * reach * slack;
    if (room + toi_least_gain(relative, duration) > 0)
        return NEVER;
    if (vec_square(relative->bend) == 0)
        return toi_circle_straight(relative, distance_squared - room, slack, duration);
    return toi_circle(relative, distance_squared - room, slack, duration);
}

#endif
