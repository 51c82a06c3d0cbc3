#include "physics/fixture.h"

Vec2 fixture_end(const Fixture *fixture)
{
    return vec_step(fixture->origin, fixture->axis, fixture->length);
}

Box fixture_bounds(const Fixture *fixture)
{
    const Box core = box_include((Box){fixture->origin, fixture->origin}, fixture_end(fixture));
    return box_pad(core, fixture->radius);
}

Separation fixture_separation(const Fixture *fixture, Vec2 centre, double radius)
{
    const Vec2 offset = vec_sub(centre, fixture->origin);
    const Vec2 local = fixture_frame(fixture, offset);
    const Vec2 across = vec_left(fixture->axis);
    const double reach = radius + fixture->radius;
    if (fixture->kind == FIXTURE_WALL)
        return (Separation){across, local.y - reach};
    if (local.x <= 0)
        return separation_of(offset, reach);
    if (local.x >= fixture->length)
        return separation_of(vec_step(offset, fixture->axis, -fixture->length), reach);
    return (Separation){vec_scale(across, local.y < 0 ? -1 : 1), fabs(local.y) - reach};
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
