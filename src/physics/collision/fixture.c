#include "physics/collision/fixture.h"

void fixture_bend(Fixture *fixture, Vec2 centre, double radius, double from, double turn)
{
    fixture->kind = FIXTURE_ARC;
    fixture->arc = (Arc){centre, radius, turn, vec_polar(1, from), vec_polar(1, from + turn)};
    fixture->origin = vec_step(centre, fixture->arc.from, radius);
    fixture->axis = vec_left(fixture->arc.from);
    fixture->length = radius * turn;
    fixture->radius = 0;
}

bool arc_covers(const Arc *arc, Vec2 point)
{
    const Vec2 offset = vec_sub(point, arc->centre);
    const bool after_start = vec_cross(arc->from, offset) >= 0;
    const bool before_end = vec_cross(offset, arc->to) >= 0;
    if (arc->turn >= 2 * PI)
        return true;
    return arc->turn <= PI ? after_start && before_end : after_start || before_end;
}

Vec2 fixture_point(const Fixture *fixture, double share)
{
    if (fixture->kind != FIXTURE_ARC)
        return vec_step(fixture->origin, fixture->axis, share * fixture->length);
    const Arc *arc = &fixture->arc;
    const Vec2 turned = vec_polar(arc->radius, share * arc->turn);
    return vec_step(vec_step(arc->centre, arc->from, turned.x), vec_left(arc->from), turned.y);
}

Vec2 fixture_end(const Fixture *fixture)
{
    if (fixture->kind == FIXTURE_ARC)
        return vec_step(fixture->arc.centre, fixture->arc.to, fixture->arc.radius);
    return fixture_point(fixture, 1);
}

Fixture fixture_turned(const Fixture *hinged, Vec2 pivot, double angle)
{
    Fixture turned = *hinged;
    turned.axis = vec_polar(1, angle);
    turned.origin = vec_step(pivot, turned.axis, -hinged->pivot.share * hinged->length);
    return turned;
}

/* An arc reaches beyond its ends only where it is due east, north, west or south of its centre. */
Box fixture_part_bounds(const Fixture *fixture, double from, double to)
{
    const Vec2 ends[] = {fixture_point(fixture, from), fixture_point(fixture, to)};
    Box box = box_include((Box){ends[0], ends[0]}, ends[1]);
    if (fixture->kind == FIXTURE_ARC) {
        Arc part = fixture->arc;
        part.turn *= to - from;
        part.from = vec_sub(ends[0], part.centre);
        part.to = vec_sub(ends[1], part.centre);
        Vec2 reach = {part.radius, 0};
        for (int quarter = 0; quarter < 4; quarter++, reach = vec_left(reach)) {
            if (arc_covers(&part, vec_add(part.centre, reach)))
                box = box_include(box, vec_add(part.centre, reach));
        }
    }
    return box_pad(box, fixture->radius);
}

Box fixture_bounds(const Fixture *fixture)
{
    return fixture_part_bounds(fixture, 0, 1);
}

Feature fixture_nearest_feature(const Fixture *fixture, Vec2 centre)
{
    if (fixture->kind == FIXTURE_WALL)
        return FEATURE_FACE;
    if (fixture->kind == FIXTURE_ARC)
        return arc_covers(&fixture->arc, centre) ? FEATURE_FACE : FEATURE_START;
    const double along = vec_dot(fixture->axis, vec_sub(centre, fixture->origin));
    if (along <= 0)
        return FEATURE_START;
    return along >= fixture->length ? FEATURE_END : FEATURE_FACE;
}

static Separation arc_separation(const Arc *arc, Vec2 centre, double radius)
{
    const Vec2 offset = vec_sub(centre, arc->centre);
    return vec_square(offset) < square(arc->radius)
               ? separation_within(offset, arc->radius - radius)
               : separation_of(offset, arc->radius + radius);
}

Separation feature_separation(const Fixture *fixture, Feature feature, Vec2 centre, double radius)
{
    const Vec2 offset = vec_sub(centre, fixture->origin);
    const double reach = radius + fixture->radius;
    if (feature == FEATURE_START)
        return separation_of(offset, reach);
    if (feature == FEATURE_END)
        return separation_of(vec_sub(centre, fixture_end(fixture)), reach);
    if (fixture->kind == FIXTURE_ARC)
        return arc_separation(&fixture->arc, centre, radius);
    const double across = vec_cross(fixture->axis, offset);
    const double side = across < 0 && fixture->kind != FIXTURE_WALL ? -1 : 1;
    return (Separation){vec_scale(vec_left(fixture->axis), side), side * across - reach, 0};
}

Separation fixture_separation(const Fixture *fixture, Vec2 centre, double radius)
{
    Feature feature = fixture_nearest_feature(fixture, centre);
    if (fixture->kind == FIXTURE_ARC && feature == FEATURE_START &&
        vec_distance(centre, fixture_end(fixture)) < vec_distance(centre, fixture->origin))
        feature = FEATURE_END;
    return feature_separation(fixture, feature, centre, radius);
}

Vec2 fixture_belt_velocity(const Fixture *fixture, Vec2 point)
{
    if (fixture->kind != FIXTURE_ARC)
        return vec_scale(fixture->axis, fixture->belt);
    const Vec2 outward = separation_of(vec_sub(point, fixture->arc.centre), 0).normal;
    return vec_scale(vec_left(outward), fixture->belt);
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
