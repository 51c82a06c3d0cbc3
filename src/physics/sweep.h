/* The exact time at which a moving ball first runs into something. */
#ifndef PHYSICS_SWEEP_H
#define PHYSICS_SWEEP_H

#include "physics/fixture.h"
#include "physics/parabola.h"

#define NEVER INFINITY

/* How far a touch may go before it counts; all in metres. */
typedef struct {
    double slack;   /* rounding */
    double sink;    /* beyond the present overlap; equal to `slack` for an exact impact */
    double deepest; /* in all */
} Give;

/* The distance that two things `gap` apart may close. It is always positive. */
static inline double give_room(Give give, double gap)
{
    return lesser(positive_part(gap) + give.sink, greater(gap + give.deepest, give.slack));
}

/* These return the seconds until the impact, or NEVER if there is none within `duration`. */

double sweep_fixture(const Parabola *path, double radius, const Fixture *fixture, Give give,
                     double duration);

/* Until the path comes within sqrt(reach_squared) of the origin. */
double sweep_circle(const Parabola *path, double reach_squared, Give give, double duration);

/* With d, v, c the path's start, velocity and bend,
 *     |path(t)|² = d² + 2 d.v t + (v² + 2 d.c) t² + 2 v.c t³ + c² t⁴.
 * Up to `duration`, the last three terms are at least (v² + this) t². */
static inline double sweep_least_curving(const Parabola *path, double duration)
{
    return 2 * (vec_dot(path->start, path->bend) -
                positive_part(-vec_dot(path->velocity, path->bend)) * duration);
}

/* For two balls, whose centres are `reach` apart when they touch. Most pairs miss, and this
 * finds that out without a square root: near contact, d² - reach² is 2 * reach * gap. */
static inline double sweep_balls(const Parabola *relative, double reach, Give give, double duration)
{
    const double scale = 2 * reach;
    const Give scaled = {give.slack * scale, give.sink * scale, give.deepest * scale};
    const double distance_squared = vec_square(relative->start);
    const double room = give_room(scaled, distance_squared - reach * reach);
    const double closing = 2 * vec_dot(relative->start, relative->velocity);
    const double curving = -positive_part(-sweep_least_curving(relative, duration));
    if (room + (closing + curving * duration) * duration > 0)
        return NEVER;
    return sweep_circle(relative, distance_squared - room, give, duration);
}

#endif
