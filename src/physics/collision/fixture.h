/* The solid things that are not balls. Most are capsules: all points within `radius` of a segment.
 * A plank has no radius and a peg no length; a wall is solid all the way behind its line. */
#ifndef PHYSICS_FIXTURE_H
#define PHYSICS_FIXTURE_H

#include "physics/body/ball.h"
#include "physics/body/box.h"

typedef enum {
    FIXTURE_WALL,
    FIXTURE_PLANK,
    FIXTURE_PEG,
    FIXTURE_ATTRACTOR,
    FIXTURE_ARC,
    FIXTURE_HINGED,  /* a plank with a pivot, as it starts; world_fixture gives it as it is now */
    FIXTURE_SLIDING, /* a plank that moves without turning; likewise */
} FixtureKind;

/* A fixture's bounce or friction, when it has none of its own. */
#define AS_THE_BALL (-1.0)

typedef struct {
    Vec2 centre;   /* m */
    double radius; /* m */
    double turn;   /* rad, counter-clockwise from its start to its end; 2 pi for a whole circle */
    Vec2 from, to; /* unit vectors from the centre to those */
} Arc;

typedef struct {
    double share;       /* of the plank's length, from its origin */
    double spin;        /* rad/s; at the start, and for good if it is driven */
    double mass;        /* kg; 0 if it is driven */
    double drag;        /* 1/s */
    double least, most; /* rad; the stops, counted from the starting angle; or infinite */
} Pivot;

typedef struct {
    Vec2 direction;     /* unit vector; its travel is measured along this, from where it starts */
    double mass;        /* kg; 0 if it is driven */
    double drag;        /* 1/s */
    double least, most; /* m; the stops of its travel, or infinite */
    double amplitude;   /* m; a driven one's travel is this times sin(2 pi frequency t) */
    double frequency;   /* Hz */
} Slide;

typedef struct {
    FixtureKind kind;
    Color color;
    Vec2 origin;           /* m; one end */
    Vec2 axis;             /* unit vector to the other end; a wall's open side is to its left */
    double length, radius; /* m */
    double bounce, friction;
    double belt; /* m/s; of its surface, from its origin towards its end */
    union {
        double strength; /* m³/s²; an attractor's */
        Arc arc;         /* fixture_bend sets it */
        Pivot pivot;
        Slide slide;
    };
} Fixture;

static inline bool fixture_moves(const Fixture *fixture)
{
    return fixture->kind == FIXTURE_HINGED || fixture->kind == FIXTURE_SLIDING;
}

/* How a ball stands to another thing. */
typedef struct {
    Vec2 normal; /* unit vector from the other thing to the ball */
    double gap;  /* m; negative when they overlap */
    /* 1/m; of the path that keeps the gap. It is positive round the outside of a circle. */
    double curvature;
} Separation;

/* The smooth pieces of a fixture's outline. */
typedef enum { FEATURE_FACE, FEATURE_START, FEATURE_END } Feature;

/* `offset` leads from the other thing's nearest core point to the ball's centre; they touch when
 * its length is `reach`. */
static inline Separation separation_of(Vec2 offset, double reach)
{
    const double distance = vec_length(offset);
    if (distance == 0)
        return (Separation){{0, 1}, -reach, 0};
    const double curvature = 1 / distance;
    return (Separation){vec_scale(offset, curvature), distance - reach, curvature};
}

/* The same for a centre that must stay within `reach`. */
static inline Separation separation_within(Vec2 offset, double reach)
{
    const Separation outside = separation_of(offset, reach);
    return (Separation){vec_scale(outside.normal, -1), -outside.gap, -outside.curvature};
}

/* A vector's components along the fixture (x) and across it (y). */
static inline Vec2 fixture_frame(const Fixture *fixture, Vec2 v)
{
    return (Vec2){vec_dot(fixture->axis, v), vec_cross(fixture->axis, v)};
}

/* Makes the fixture an arc that runs counter-clockwise from the angle `from`, through `turn`: over
 * 0 and up to 2 pi. Its origin is then its start, and its length is along the curve. */
void fixture_bend(Fixture *fixture, Vec2 centre, double radius, double from, double turn);

/* Whether the direction of the point from the arc's centre is one that the arc covers. */
bool arc_covers(const Arc *arc, Vec2 point);

/* The point that is the given share, 0 to 1, of the way along it. */
Vec2 fixture_point(const Fixture *fixture, double share);
Vec2 fixture_end(const Fixture *fixture);

/* A hinged plank, turned about its pivot to the given angle in radians. */
Fixture fixture_turned(const Fixture *hinged, Vec2 pivot, double angle);

/* Of all of it, or of the part between two shares of its length. */
Box fixture_bounds(const Fixture *fixture);
Box fixture_part_bounds(const Fixture *fixture, double from, double to);

/* A ball can touch both ends of an arc at once, so to the physics an arc's end is a peg of its own
 * and is never the arc's nearest feature. */
Feature fixture_nearest_feature(const Fixture *fixture, Vec2 centre);

/* From one feature, as if that went on beyond its ends. */
Separation feature_separation(const Fixture *fixture, Feature feature, Vec2 centre, double radius);
/* From the nearest point of the whole fixture. */
Separation fixture_separation(const Fixture *fixture, Vec2 centre, double radius);

/* m/s; of a belt's surface, where it is nearest to the point. */
Vec2 fixture_belt_velocity(const Fixture *fixture, Vec2 point);

/* The coefficients that apply when the ball touches the fixture. */
Surface fixture_surface(const Fixture *fixture, const Ball *ball);

#endif
