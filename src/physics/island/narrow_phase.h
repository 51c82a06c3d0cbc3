/* The narrow phase: from two things that are near each other to the row that holds them apart. */
#ifndef PHYSICS_NARROW_PHASE_H
#define PHYSICS_NARROW_PHASE_H

#include "physics/island/context.h"

typedef enum { AT_START, AT_END } Moment; /* of the bodies' legs */

static inline Vec3 context_position(const StepContext *context, int body, Moment moment)
{
    return moment == AT_START ? context->bodies[body].start : context->bodies[body].end;
}

static inline void touches_add(StepContext *context, Touches *touches, Touch touch)
{
    if (ARRAY_RESERVE(touches->items, touches->capacity, touches->count + 1))
        touches->items[touches->count++] = touch;
    else
        context->out_of_memory = true;
}

/* Puts those from `first` on in the order of touch_compare, and drops any doubles. */
void touches_sort(Touches *touches, int first);

/* Of a ball that owns it, and another body. */
static inline Touch touch_with(const StepContext *context, int owner, int other)
{
    return (Touch){owner, other,
                   other < context->first_plank
                       ? partner_of(PARTNER_BALL, other)
                       : partner_of(PARTNER_PLANK, other - context->first_plank)};
}

/* The smaller ball owns it, or the first of two alike; a plank never does. */
static inline Touch touch_of_bodies(const StepContext *context, int a, int b)
{
    const int first = int_min(a, b);
    const int last = int_max(a, b);
    return last < context->first_plank &&
                   context->bodies[last].radius < context->bodies[first].radius
               ? touch_with(context, last, first)
               : touch_with(context, first, last);
}

static inline Touch touch_of_fixture(int ball, int fixture)
{
    return (Touch){ball, NO_BODY, partner_of(PARTNER_FIXTURE, fixture)};
}

/* The one that a reaction in the owner's run stands for. */
Touch touch_of_partner(const StepContext *context, int owner, Partner partner);

/* Adds the joints that the body owns: a ball's rods, ropes and pulleys, or a plank's stops and
 * motor. */
void touches_add_joints(StepContext *context, Touches *touches, int body);

/* Adds the ball's touches with the fixtures that may reach into the box. */
void touches_add_fixtures(StepContext *context, Touches *touches, int ball, PackedBox box);

/* Planks pass through each other, and ghosts through other balls. A rod already keeps its two balls
 * apart. */
static inline bool bodies_can_collide(const StepContext *context, int a, int b)
{
    const BodyShape shapes[] = {context->bodies[a].shape, context->bodies[b].shape};
    if (shapes[0] != SHAPE_BALL || shapes[1] != SHAPE_BALL)
        return (shapes[0] == SHAPE_PLANK) != (shapes[1] == SHAPE_PLANK);
    const Link *links = context->in.forces.links;
    for (int at = context->in.forces.link_count > 0 ? context_first_link(context, a) : NO_LINK;
         at != NO_LINK; at = link_next(&links[at], a)) {
        if (links[at].kind == LINK_ROD && link_far_ball(&links[at], a) == b)
            return false;
    }
    return a != b;
}

/* m; between two bodies that can, where their legs have them at the given time. */
double bodies_gap(const StepContext *context, int a, int b, double time);

/* Whether the other body leaves no room for an unborn ball, where its leg starts. */
bool body_blocks_birth(const StepContext *context, int other, int unborn);

/* Of anything but two balls. */
Surface touch_other_surface(const StepContext *context, const Touch *touch);

static inline Surface touch_surface(const StepContext *context, const Touch *touch)
{
    if (partner_kind(touch->partner) != PARTNER_BALL)
        return touch_other_surface(context, touch);
    const Surface *a = &context->in.balls[touch->a].surface;
    const Surface *b = &context->in.balls[touch->b].surface;
    return (Surface){lesser(a->bounce, b->bounce), lesser(a->friction, b->friction),
                     lesser(a->rolling, b->rolling)};
}

/* m; at that moment. It is negative for an overlap, and for a link that is too long. */
double touch_gap(const StepContext *context, const Touch *touch, Moment moment);

/* Makes a row with no impulse, target or masses yet. */
void row_make(const StepContext *context, const Touch *touch, Moment moment, Row *row);

/* Moves it to another moment. It keeps its feature. */
void row_place(const StepContext *context, Row *row, Moment moment);

/* As the bodies start their legs. */
static inline Axes row_starting_speeds(const StepContext *context, const Row *row)
{
    const Vec3 still = VEC3_ZERO;
    return row_speeds_at(row,
                         row->touch.a == NO_BODY ? still : context->bodies[row->touch.a].velocity,
                         row->touch.b == NO_BODY ? still : context->bodies[row->touch.b].velocity);
}

/* For a row at the start: whether it is in contact, and stays so. A rod or a motor always is, and
 * so is an overlap that is too slow to open in a step. What does not last is left to be found as an
 * impact, and may bounce. */
bool row_lasts(const StepContext *context, const Row *row);

#endif
