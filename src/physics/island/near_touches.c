#include "physics/island/near_touches.h"

#include <stdlib.h>

/* A box has room for so many legs like the present one, and so many radii more. */
static const double LEGS_AHEAD = 2;
static const double SPARE_RADII = 0.1;

bool near_touches_init(NearTouches *near, int bodies)
{
    *near = (NearTouches){.found = array_new(bodies + GRID_SPARE_ROOM, sizeof(int))};
    return near->found && ARRAY_RESERVE(near->touches.items, near->touches.capacity, 0) &&
           grid_resize(&near->grid, bodies);
}

void near_touches_free(NearTouches *near)
{
    free(near->touches.items);
    free(near->found);
    grid_free(&near->grid);
    *near = (NearTouches){0};
}

/* A plank's radius is no measure of what touches it, and the ball's box has the margin. */
static PackedBox box_of(const StepContext *context, const Body *body, double h, double spare_radii)
{
    const double margin = (PILE_MARGIN * CONTACT_GIVE + spare_radii) * body->radius;
    return context_swept_box(context, body, body->since, h, body_is_plank(body) ? 0 : margin);
}

static void add_touches_of(NearTouches *near, StepContext *context, const BodyGroup *group,
                           int member)
{
    const int body = group->members[member];
    const int first = near->touches.count;
    const int count = body < context->first_plank
                          ? grid_search(&near->grid, near->grid.boxes[member], near->found)
                          : 0;
    for (int i = 0; i < count; i++) {
        const int other = group->members[near->found[i]];
        const Touch touch = touch_of_bodies(context, body, other);
        if (touch.a == body && bodies_can_collide(context, body, other))
            touches_add(context, &near->touches, touch);
    }
    touches_add_fixtures(context, &near->touches, body, near->grid.boxes[member]);
    touches_add_joints(context, &near->touches, body);
    touches_sort(&near->touches, first);
}

void near_touches_update(NearTouches *near, StepContext *context, const BodyGroup *group, double h)
{
    bool holds = near->grid.count == group->count;
    for (int i = 0; holds && i < group->count; i++)
        holds = packed_contains(near->grid.boxes[i], box_of(context, group_body(group, i), h, 0));
    if (holds)
        return;
    near->grid.count = group->count;
    for (int i = 0; i < group->count; i++) {
        Body straight = *group_body(group, i);
        straight.velocity = straight.mean;
        straight.bend = (Vec3){0, 0, 0};
        near->grid.boxes[i] = packed_join(box_of(context, group_body(group, i), h, 0),
                                          box_of(context, &straight, LEGS_AHEAD * h, SPARE_RADII));
    }
    grid_build(&near->grid);
    near->touches.count = 0;
    for (int i = 0; i < group->count; i++)
        add_touches_of(near, context, group, i);
}
