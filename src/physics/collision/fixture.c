#include "physics/collision/fixture.h"

Vec2 fixture_end(const Fixture *fixture)
{
    return vec_step(fixture->origin, fixture->axis, fixture->length);
}

Box fixture_bounds(const Fixture *fixture)
{
    const Box core = box_include((Box){fixture->origin, fixture->origin}, fixture_end(fixture));
    return box_pad(core, fixture->radius);
}

Feature fixture_nearest_feature(const Fixture *fixture, Vec2 centre)
{
    if (fixture->kind == FIXTURE_WALL)
        return FEATURE_FACE;
    const double along = vec_dot(fixture->axis, vec_sub(centre, fixture->origin));
    if (along <= 0)
        return FEATURE_START;
    return along >= fixture->length ? FEATURE_END : FEATURE_FACE;
}

Separation feature_separation(const Fixture *fixture, Feature feature, Vec2 centre, double radius)
{
    const Vec2 offset = vec_sub(centre, fixture->origin);
    const double reach = radius + fixture->radius;
    if (feature == FEATURE_START)
        return separation_of(offset, reach);
    if (feature == FEATURE_END)
        return separation_of(vec_step(offset, fixture->axis, -fixture->length), reach);
    const double across = vec_cross(fixture->axis, offset);
    const double side = across < 0 && fixture->kind != FIXTURE_WALL ? -1 : 1;
    return (Separation){vec_scale(vec_left(fixture->axis), side), side * across - reach, 0};
}

Separation fixture_separation(const Fixture *fixture, Vec2 centre, double radius)
{
    return feature_separation(fixture, fixture_nearest_feature(fixture, centre), centre, radius);
}

Surface fixture_surface(const Fixture *fixture, const Ball *ball)
{
    Surface surface = ball->surface;
    if (fixture->bounce != AS_THE_BALL)
        surface.bounce = fixture->bounce;
    if (fixture->friction != AS_THE_BALL)
        surface.friction = fixture->friction;
    return surface;
}
