/* Things that never move. Each is a capsule: all points within `radius` of a segment. A plank has
 * no radius and a peg no length; a wall is solid all the way behind its line. */
#ifndef PHYSICS_FIXTURE_H
#define PHYSICS_FIXTURE_H

#include "physics/ball.h"
#include "physics/box.h"

typedef enum { FIXTURE_WALL, FIXTURE_PLANK, FIXTURE_PEG, FIXTURE_ATTRACTOR } FixtureKind;

/* A fixture's bounce or friction, when it has none of its own. */
#define AS_THE_BALL (-1.0)

typedef struct {
    FixtureKind kind;
    Color color;
    Vec2 origin;           /* m; one end */
    Vec2 axis;             /* unit vector to the other end; a wall's open side is to its left */
    double length, radius; /* m */
    double bounce, friction;
    double strength; /* m³/s²; an attractor's */
} Fixture;

/* How a ball stands to another thing. */
typedef struct {
    Vec2 normal; /* unit vector from the other thing to the ball */
    double gap;  /* m; negative when they overlap */
} Separation;

/* `offset` leads from the other thing's nearest core point to the ball's centre; they touch when
 * its length is `reach`. */
static inline Separation separation_of(Vec2 offset, double reach)
{
    const double distance = vec_length(offset);
    const Vec2 normal = distance > 0 ? vec_scale(offset, 1 / distance) : (Vec2){0, 1};
    return (Separation){normal, distance - reach};
}

/* A vector's components along the fixture (x) and across it (y). */
static inline Vec2 fixture_frame(const Fixture *fixture, Vec2 v)
{
    return (Vec2){vec_dot(fixture->axis, v), vec_cross(fixture->axis, v)};
}

Vec2 fixture_end(const Fixture *fixture);
Box fixture_bounds(const Fixture *fixture);
Separation fixture_separation(const Fixture *fixture, Vec2 centre, double radius);

/* The coefficients that apply when the ball touches the fixture. */
Surface fixture_surface(const Fixture *fixture, const Ball *ball);

#endif
