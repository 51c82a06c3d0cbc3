#include "physics/island/narrow_phase.h"

#include <stdlib.h>

enum { FEW_TOUCHES = 16 }; /* that are sorted quicker by insertion */

static int compare_touches(const void *first, const void *second)
{
    return touch_compare(first, second);
}

void touches_sort(Touches *touches, int first)
{
    Touch *items = touches->items;
    int ordered = first + 1;
    while (ordered < touches->count && touch_compare(&items[ordered - 1], &items[ordered]) < 0)
        ordered++;
    if (ordered >= touches->count)
        return;
    if (touches->count - first > FEW_TOUCHES)
        qsort(items + first, (size_t)(touches->count - first), sizeof *items, compare_touches);
    for (int i = first + 1; i < touches->count; i++) {
        const Touch touch = items[i];
        int place = i;
        for (; place > first && touch_compare(&items[place - 1], &touch) > 0; place--)
            items[place] = items[place - 1];
        items[place] = touch;
    }
    int kept = first;
    for (int i = first; i < touches->count; i++) {
        if (kept == first || touch_compare(&items[kept - 1], &items[i]) != 0)
            items[kept++] = items[i];
    }
    touches->count = kept;
}

Touch touch_of_partner(const StepContext *context, int owner, Partner partner)
{
    const int index = partner_index(partner);
    switch (partner_kind(partner)) {
    case PARTNER_LINK:
        return (Touch){owner, context->in.forces.links[index].other, partner};
    case PARTNER_BALL:
        return (Touch){owner, index, partner};
    case PARTNER_PLANK:
        return (Touch){owner, context->first_plank + index, partner};
    case PARTNER_FIXTURE:
    case PARTNER_WHEEL:
        return (Touch){owner, NO_BODY, partner};
    default:
        return (Touch){NO_BODY, owner, partner};
    }
}

void touches_add_joints(StepContext *context, Touches *touches, int body)
{
    const Link *links = context->in.forces.links;
    for (int at = context_first_link(context, body); at != NO_LINK;
         at = link_next(&links[at], body)) {
        if (links[at].kind == LINK_PULLEY)
            touches_add(context, touches,
                        touch_of_partner(context, body, partner_of(PARTNER_WHEEL, at)));
        if (links[at].ball == body && link_is_rigid(&links[at]))
            touches_add(context, touches,
                        touch_of_partner(context, body, partner_of(PARTNER_LINK, at)));
    }
    for (int side = 0; side < 2 && body >= context->first_plank; side++) {
        const Mount *mount = context->bodies[body].mount;
        if (mount_has_motor(mount) && side == 1)
            touches_add(context, touches, (Touch){NO_BODY, body, partner_of(PARTNER_MOTOR, side)});
        else if (mount->mass > 0 && isfinite(mount->stops[side]))
            touches_add(context, touches, (Touch){NO_BODY, body, partner_of(PARTNER_STOP, side)});
    }
}

void touches_add_fixtures(StepContext *context, Touches *touches, int ball, PackedBox box)
{
    if (ball >= context->first_plank || stage_is_clear(context->in.stage, box))
        return;
    const Box near = box_unpack(box);
    const int count = stage_search_solids(context->in.stage, &near, context->found);
    for (int i = 0; i < count; i++)
        touches_add(context, touches, touch_of_fixture(ball, context->found[i]));
}

double bodies_gap(const StepContext *context, int a, int b, double time)
{
    const Body *ball = &context->bodies[int_min(a, b)];
    const Body *other = &context->bodies[int_max(a, b)];
    const Vec2 centre = vec3_xy(body_position_at(ball, time));
    const Vec3 place = body_position_at(other, time);
    if (!body_is_plank(other))
        return vec_distance(centre, vec3_xy(place)) - ball->radius - other->radius;
    const Fixture plank = stage_plank_at(context->in.stage, other->mount, place);
    return fixture_separation(&plank, centre, ball->radius).gap;
}

bool body_blocks_birth(const StepContext *context, int other, int unborn)
{
    const Body *body = &context->bodies[unborn];
    const double allowed =
        other >= context->first_plank ? STARTING_OVERLAP * body->radius : body->slack;
    return !context->bodies[other].is_unborn && bodies_can_collide(context, other, unborn) &&
           bodies_gap(context, other, unborn, body->since) < -allowed;
}

/* As the stage has it. */
static const Fixture *fixture_of(const StepContext *context, const Touch *touch)
{
    return &context->in.stage
                ->fixtures[touch->b == NO_BODY ? partner_index(touch->partner)
                                               : context->bodies[touch->b].mount->fixture];
}

/* A stop is dead unless the plank has a bounce of its own. */
Surface touch_other_surface(const StepContext *context, const Touch *touch)
{
    switch (partner_kind(touch->partner)) {
    case PARTNER_LINK:
        return (Surface){.bounce = context->in.forces.links[partner_index(touch->partner)].bounce};
    case PARTNER_WHEEL:
        return (Surface){0};
    case PARTNER_PLANK:
    case PARTNER_FIXTURE: {
        const Ball *ball = &context->in.balls[touch->a];
        Surface surface = fixture_surface(fixture_of(context, touch), ball);
        surface.rolling = ball->inertia > 0 ? surface.rolling : 0;
        return surface;
    }
    default:
        return (Surface){.bounce = positive_part(fixture_of(context, touch)->bounce)};
    }
}

static inline void set_separation(Row *row, Separation apart)
{
    row->normal = apart.normal;
    row->back = vec_scale(apart.normal, -1);
    row->gap = apart.gap;
    row->curvature = apart.curvature;
}

/* The other's arm for friction spans the gap, so that the two arms make no torque together. */
static inline void place_between_balls(const StepContext *context, Row *row, Moment moment)
{
    const double radius = context->bodies[row->touch.b].radius;
    const Vec3 offset = vec3_sub(context_position(context, row->touch.a, moment),
                                 context_position(context, row->touch.b, moment));
    row->arm = context->bodies[row->touch.a].radius;
    set_separation(row, separation_of(vec3_xy(offset), row->arm + radius));
    row->rim = radius + row->gap;
}

static void place_on_fixture(const StepContext *context, Row *row, Moment moment, bool is_new)
{
    const Vec2 centre = vec3_xy(context_position(context, row->touch.a, moment));
    const Fixture *fixture = fixture_of(context, &row->touch);
    Fixture moved;
    if (row->touch.b != NO_BODY) {
        const Mount *mount = context->bodies[row->touch.b].mount;
        moved = stage_plank_at(context->in.stage, mount,
                               context_position(context, row->touch.b, moment));
        fixture = &moved;
        row->kind = mount->turns ? ROW_HINGED : ROW_SLIDING;
    }
    if (is_new)
        row->feature = fixture_nearest_feature(fixture, centre);
    row->arm = context->bodies[row->touch.a].radius;
    set_separation(row, feature_separation(fixture, row->feature, centre, row->arm));
    if (fixture->belt != 0)
        row->belt = context->in.forces.clock.direction *
                    vec_cross(row->normal, fixture_belt_velocity(fixture, centre));
    if (row->kind == ROW_HINGED) {
        const Vec2 arm = vec_sub(centre, vec3_xy(context->bodies[row->touch.b].start));
        row->lever = vec_cross(arm, row->normal);
        row->rim = vec_dot(arm, row->normal) - row->arm;
    }
}

static void place_link(const StepContext *context, Row *row, Moment moment)
{
    const Link *link = &context->in.forces.links[partner_index(row->touch.partner)];
    const Vec2 centre = vec3_xy(context_position(context, link->ball, moment));
    const Vec2 far_end = link->other == NO_BALL
                             ? link->anchor
                             : vec3_xy(context_position(context, link->other, moment));
    if (link->kind != LINK_PULLEY) {
        row->kind = link->kind == LINK_ROD ? ROW_ROD : ROW_ROPE;
        set_separation(row, separation_within(vec_sub(centre, far_end), link->length));
        return;
    }
    const Separation far = separation_within(vec_sub(far_end, link->anchor2), 0);
    row->kind = ROW_PULLEY;
    set_separation(row, separation_within(vec_sub(centre, link->anchor), link->length + far.gap));
    row->back = far.normal;
    row->far_curvature = far.curvature;
}

static void place_on_wheel(const StepContext *context, Row *row, Moment moment)
{
    const Link *link = &context->in.forces.links[partner_index(row->touch.partner)];
    const Vec2 centre = vec3_xy(context_position(context, row->touch.a, moment));
    row->arm = context->bodies[row->touch.a].radius;
    set_separation(row, separation_of(vec_sub(centre, link_wheel(link, row->touch.a)), row->arm));
}

/* A plank's own rows measure the way that its further end goes: forward for the first stop, and
 * backward for the second and for its motor, whose bound is then a least impulse like any other. */
static void place_on_mount(const StepContext *context, Row *row, Moment moment)
{
    const Mount *mount = context->bodies[row->touch.b].mount;
    const int side = partner_index(row->touch.partner);
    double gearing = side == 0 ? mount_gearing(mount) : -mount_gearing(mount);
    if (partner_kind(row->touch.partner) == PARTNER_MOTOR) {
        row->kind = ROW_MOTOR;
        gearing *= context->motors[row->touch.b - context->first_plank].direction;
    } else {
        row->kind = ROW_STOP;
        row->gap = gearing * (mount_travel(mount, context_position(context, row->touch.b, moment)) -
                              mount->stops[side]);
    }
    row->back = vec_scale(vec3_xy(mount->axis), gearing);
    row->lever = -mount->axis.angle * gearing;
}

static inline void place_any(const StepContext *context, Row *row, Moment moment, bool is_new)
{
    const PartnerKind kind = partner_kind(row->touch.partner);
    if (kind == PARTNER_BALL)
        place_between_balls(context, row, moment);
    else if (kind == PARTNER_LINK)
        place_link(context, row, moment);
    else if (kind == PARTNER_WHEEL)
        place_on_wheel(context, row, moment);
    else if (row->touch.a != NO_BODY)
        place_on_fixture(context, row, moment, is_new);
    else
        place_on_mount(context, row, moment);
}

void row_place(const StepContext *context, Row *row, Moment moment)
{
    place_any(context, row, moment, false);
}

double touch_gap(const StepContext *context, const Touch *touch, Moment moment)
{
    Row row;
    row_make(context, touch, moment, &row);
    return row.gap;
}

void row_make(const StepContext *context, const Touch *touch, Moment moment, Row *row)
{
    const Surface surface = touch_surface(context, touch);
    row->touch = *touch;
    row->kind = ROW_CONTACT;
    row->feature = FEATURE_FACE;
    row->normal = (Vec2){0, 0};
    row->lever = row->arm = row->rim = row->belt = row->load = 0;
    row->gap = row->curvature = row->far_curvature = 0;
    row->target = row->total = (Axes){0, 0, 0};
    place_any(context, row, moment, true);
    row->least = row->kind == ROW_ROD ? -INFINITY : 0;
    row->friction = surface.friction;
    row->most_grip = INFINITY;
    row->rolling = surface.rolling * row->arm;
}

bool row_lasts(const StepContext *context, const Row *row)
{
    if (row->kind == ROW_ROD || row->kind == ROW_MOTOR)
        return true;
    const double widest = body_touch_gap(&context->bodies[touch_owner(&row->touch)]);
    const double parting = row_starting_speeds(context, row).normal;
    return row->gap <= widest && parting >= -LASTING_SPEED &&
           (parting <= PARTING_SPEED || row->gap + parting * context->in.length < -widest ||
            square(parting) <= 2 * vec_length(context->in.forces.gravity) * widest);
}
