/* The narrow phase: from two things that are near each other to the row that holds them apart. */
#ifndef PHYSICS_NARROW_PHASE_H
#define PHYSICS_NARROW_PHASE_H

#include "physics/island/context.h"

typedef enum { AT_START, AT_END } Moment; /* of the bodies' legs */

static inline void touches_add(StepContext *context, Touches *touches, Touch touch)
{
    if (ARRAY_RESERVE(touches->items, touches->capacity, touches->count + 1))
        touches->items[touches->count++] = touch;
    else
        context->out_of_memory = true;
}

/* Puts those from `first` on in the order of touch_compare, and drops any doubles. */
void touches_sort(Touches *touches, int first);

/* The smaller ball owns it, or the first of two alike; a plank never does. */
static inline Touch touch_of_bodies(const StepContext *context, int a, int b)
{
    const int last = int_max(a, b);
    if (last >= context->first_plank)
        return (Touch){int_min(a, b), last, partner_of(PARTNER_PLANK, last - context->first_plank)};
    const double excess = context->bodies[a].radius - context->bodies[b].radius;
    const bool swap = excess > 0 || (excess == 0 && a > b);
    return (Touch){swap ? b : a, swap ? a : b, partner_of(PARTNER_BALL, swap ? a : b)};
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
bool bodies_can_collide(const StepContext *context, int a, int b);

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
Axes row_starting_speeds(const StepContext *context, const Row *row);

/* For a row at the start: whether it is in contact, and stays so. A rod or a motor always is. What
 * does not last is left to be found as an impact, and may bounce. */
bool row_lasts(const StepContext *context, const Row *row);

#endif
