#include "physics/island/near_touches.h"

#include <stdlib.h>

#include "physics/collision/time_of_impact.h"

/* A box has room for so many legs like the present one, and so many radii more. */
static const double LEGS_AHEAD = 4;
static const double SPARE_RADII = 0.15;

enum { NO_PAIR = -1 };

void near_touches_free(NearTouches *near)
{
    free(near->touches.items);
    free(near->pairs.items);
    free(near->members);
    free(near->found);
    free(near->last_pair);
    grid_free(&near->grid);
    *near = (NearTouches){0};
}

/* All that a ball may touch in so many legs of h seconds. A plank's radius is no measure of what
 * touches it, and the ball's box has the margin. */
static inline PackedBox box_of(const StepContext *context, int body, double h, double legs,
                               double spare_radii)
{
    if (body >= context->first_plank)
        return context_plank_box(context, &context->bodies[body], context->bodies[body].since,
                                 legs * h, 0);
    const Chord *chord = &context->chords[body];
    return packed_segment(chord->start, chord->start + chord->move * legs,
                          (1 + PILE_MARGIN * CONTACT_GIVE + spare_radii) * chord->radius);
}

bool plank_may_meet(const StepContext *context, const Touch *touch, double h)
{
    const Chord *ball = &context->chords[touch->a];
    const Chord *line = &context->chords[touch->b];
    const Body *plank = &context->bodies[touch->b];
    const Duo normal = {-line->axis[1], line->axis[0]};
    const Duo move = ball->move - plank->mean.xy * h;
    const double clearance = fabs(duo_dot(normal, ball->start - line->start)) -
                             (1 + PILE_MARGIN * CONTACT_GIVE) * ball->radius -
                             context->in.stage->fixtures[plank->mount->fixture].radius -
                             fabs(plank->mean.angle) * h * plank->radius;
    return (clearance <= 0 || square(clearance) <= duo_dot(move, move)) &&
           packed_overlaps(box_of(context, touch->a, h, 1, 0), box_of(context, touch->b, h, 1, 0));
}

bool other_touch_comes_near(const StepContext *context, const Touch *touch, double h)
{
    if (touch->a == NO_BODY)
        return true;
    const Body *ball = &context->bodies[touch->a];
    const double margin = PILE_MARGIN * touch_give(context, touch);
    if (partner_kind(touch->partner) == PARTNER_FIXTURE) {
        const Fixture *fixture = &context->in.stage->fixtures[partner_index(touch->partner)];
        const Parabola path = {vec3_xy(ball->start), vec3_xy(ball->mean), {0, 0}};
        const double clearance = fixture_separation(fixture, path.start, ball->radius).gap - margin;
        return clearance <= 0 ||
               (square(clearance) <= vec_square(path.velocity) * h * h &&
                toi_fixture(&path, ball->radius + margin, fixture, ball->slack, h) < NEVER);
    }
    if (partner_kind(touch->partner) == PARTNER_PLANK && !plank_may_meet(context, touch, h))
        return false;
    Row row;
    row_make(context, touch, AT_START, &row);
    const Vec3 its = touch->b == NO_BODY ? VEC3_ZERO : context->bodies[touch->b].mean;
    return row.gap + lesser(row_speeds_at(&row, ball->mean, its).normal, 0) * h <= margin;
}

static bool holds(const NearTouches *near, const StepContext *context, const BodyGroup *group,
                  double h)
{
    if (near->grid.count != group->count || near->first_plank != context->first_plank)
        return false;
    for (int i = 0; i < group->count; i++) {
        if (near->members[i] != group->members[i] ||
            !packed_contains(near->grid.boxes[i], box_of(context, group->members[i], h, 1, 0)))
            return false;
    }
    return true;
}

/* False if out of memory. */
static bool pair_up(NearTouches *near, const StepContext *context, const BodyGroup *group, double h)
{
    const int count = group->count;
    if (!grid_resize(&near->grid, count) ||
        !ARRAY_RESERVE(near->members, near->member_capacity, count) ||
        !ARRAY_RESERVE(near->last_pair, near->last_capacity, count) ||
        !ARRAY_RESERVE(near->found, near->found_capacity, count + GRID_SPARE_ROOM))
        return false;
    near->first_plank = context->first_plank;
    for (int i = 0; i < count; i++) {
        near->grid.boxes[i] = box_of(context, group->members[i], h, LEGS_AHEAD, SPARE_RADII);
        near->members[i] = group->members[i];
        near->last_pair[i] = NO_PAIR;
    }
    grid_build(&near->grid);
    return grid_pairs(&near->grid, INFINITY, near->found, &near->pairs) == PAIRING_DONE;
}

/* Chains the pairs that can collide to their owners. Each becomes the other body, and the pair
 * before it in the chain. */
static void chain_pairs(const NearTouches *near, const StepContext *context)
{
    for (int i = 0; i < near->pairs.count; i++) {
        const Pair pair = near->pairs.items[i];
        const int a = near->members[pair.a];
        const int b = near->members[pair.b];
        if (!bodies_can_collide(context, a, b))
            continue;
        const Touch touch = touch_of_bodies(context, a, b);
        int *last = &near->last_pair[touch.a == a ? pair.a : pair.b];
        near->pairs.items[i] = (Pair){touch.b, *last};
        *last = i;
    }
}

void near_touches_update(NearTouches *near, StepContext *context, const BodyGroup *group, double h)
{
    if (holds(near, context, group, h))
        return;
    near->touches.count = 0;
    if (!pair_up(near, context, group, h)) {
        context->out_of_memory = true;
        near_touches_forget(near);
        return;
    }
    chain_pairs(near, context);
    for (int i = 0; i < group->count; i++) {
        const int body = group->members[i];
        const int first = near->touches.count;
        for (int at = near->last_pair[i]; at != NO_PAIR; at = near->pairs.items[at].b)
            touches_add(context, &near->touches,
                        touch_with(context, body, near->pairs.items[at].a));
        touches_add_fixtures(context, &near->touches, body, near->grid.boxes[i]);
        if (context->in.forces.link_count > 0 || body >= context->first_plank)
            touches_add_joints(context, &near->touches, body);
        touches_sort(&near->touches, first);
    }
}
