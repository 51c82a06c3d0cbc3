/* The narrow phase: which of the things that are near each other are in contact, and how. Unless
 * it says otherwise, a function here looks at the balls as they start their legs. */
#ifndef PHYSICS_NARROW_PHASE_H
#define PHYSICS_NARROW_PHASE_H

#include "physics/island/context.h"

static inline void touches_add(StepContext *context, Touches *touches, Touch touch)
{
    if (ARRAY_RESERVE(touches->items, touches->capacity, touches->count + 1))
        touches->items[touches->count++] = touch;
    else
        context->out_of_memory = true;
}

/* The smaller ball owns it, or the first of two alike; a hinge never does. */
static inline Touch touch_of_balls(const StepContext *context, int a, int b)
{
    if (int_max(a, b) >= first_hinge(&context->forces))
        return (Touch){int_min(a, b), int_max(a, b), {PARTNER_HINGE, int_max(a, b)}};
    const double excess = context->flights[a].radius - context->flights[b].radius;
    const bool swap = excess > 0 || (excess == 0 && a > b);
    return (Touch){swap ? b : a, swap ? a : b, {PARTNER_BALL, swap ? a : b}};
}

static inline Touch touch_of_fixture(int ball, int fixture)
{
    return (Touch){ball, NO_BALL, {PARTNER_FIXTURE, fixture}};
}

static inline Touch touch_of_link(const StepContext *context, int link)
{
    const Link *tie = &context->forces.links[link];
    return (Touch){tie->ball, tie->other, {PARTNER_LINK, link}};
}

/* Puts a ball in the island of another, or with itself in one of its own. */
static inline Touch touch_joining(int ball, int other)
{
    return (Touch){ball, other, {PARTNER_NONE, 0}};
}

/* NULL if it is not of a link. */
static inline const Link *touch_link(const StepContext *context, const Touch *touch)
{
    return touch->partner.kind == PARTNER_LINK ? &context->forces.links[touch->partner.index]
                                               : NULL;
}

static inline bool touch_is_rod(const StepContext *context, const Touch *touch)
{
    const Link *link = touch_link(context, touch);
    return link && link->kind == LINK_ROD;
}

/* Whether a pile solves it apart from its rows. */
static inline bool touch_is_jointed(const StepContext *context, const Touch *touch)
{
    return touch->partner.kind == PARTNER_HINGE || touch_is_rod(context, touch);
}

/* Whether it can carry an impulse, and does not merely join balls in an island. */
static inline bool touch_is_rigid(const StepContext *context, const Touch *touch)
{
    const Link *link = touch_link(context, touch);
    return link ? link->kind != LINK_SPRING : touch->partner.kind != PARTNER_NONE;
}

/* Planks pass through each other, and ghosts through other balls. A rod already keeps its two balls
 * apart. */
bool balls_can_collide(const StepContext *context, int a, int b);

static inline const Fixture *touch_fixture(const StepContext *context, const Touch *touch)
{
    return touch->partner.kind == PARTNER_HINGE
               ? stage_plank_of(context->stage, &context->balls[touch->other])
               : &context->stage->fixtures[touch->partner.index];
}

ALWAYS_INLINE Surface touch_surface(const StepContext *context, const Touch *touch)
{
    const Ball *ball = &context->balls[touch->ball];
    if (touch->partner.kind == PARTNER_BALL)
        return surface_between(&ball->surface, &context->balls[touch->other].surface);
    if (touch->partner.kind != PARTNER_LINK)
        return fixture_surface(touch_fixture(context, touch), ball);
    return (Surface){.bounce = touch_link(context, touch)->bounce};
}

typedef enum { AT_START, AT_END } Moment; /* of the leg */

static inline Vec2 context_position(const StepContext *context, int ball, Moment moment)
{
    const Flight *flight = &context->flights[ball];
    return moment == AT_START ? flight->path.start : flight->end.position;
}

static inline Fixture touch_hinged_plank(const StepContext *context, const Touch *touch,
                                         Moment moment)
{
    return fixture_turned(touch_fixture(context, touch), context_pivot(context, touch->other),
                          context_position(context, touch->other, moment).x);
}

ALWAYS_INLINE Feature touch_feature(const StepContext *context, const Touch *touch, Moment moment)
{
    if (touch->partner.kind == PARTNER_HINGE) {
        const Fixture plank = touch_hinged_plank(context, touch, moment);
        return fixture_nearest_feature(&plank, context_position(context, touch->ball, moment));
    }
    if (touch->partner.kind != PARTNER_FIXTURE)
        return FEATURE_FACE;
    return fixture_nearest_feature(touch_fixture(context, touch),
                                   context_position(context, touch->ball, moment));
}

ALWAYS_INLINE Separation touch_separation(const StepContext *context, const Touch *touch,
                                          Feature feature, Moment moment)
{
    const Vec2 centre = context_position(context, touch->ball, moment);
    const double radius = context->flights[touch->ball].radius;
    if (touch->partner.kind == PARTNER_BALL)
        return separation_of(vec_sub(centre, context_position(context, touch->other, moment)),
                             radius + context->flights[touch->other].radius);
    if (touch->partner.kind == PARTNER_FIXTURE)
        return feature_separation(touch_fixture(context, touch), feature, centre, radius);
    if (touch->partner.kind == PARTNER_HINGE) {
        const Fixture plank = touch_hinged_plank(context, touch, moment);
        return feature_separation(&plank, feature, centre, radius);
    }
    const Link *link = touch_link(context, touch);
    const Vec2 far_end =
        touch->other == NO_BALL ? link->anchor : context_position(context, touch->other, moment);
    return separation_within(vec_sub(centre, far_end), link->length);
}

ALWAYS_INLINE Separation touch_nearest(const StepContext *context, const Touch *touch,
                                       Moment moment)
{
    return touch_separation(context, touch, touch_feature(context, touch, moment), moment);
}

/* m; between two balls, or a ball and a hinged plank, where their paths have them now. */
double gap_between(const StepContext *context, int a, int b);

/* Whether the two are in contact, by the margin of the ball's regime, and stay so. */
bool touch_lasts(const StepContext *context, const Touch *touch);

/* Adds the contacts of the pairs that are inside a pile. Moves the other pairs to the front, and
 * returns their number. */
int narrow_phase_inside_piles(StepContext *context, Pairs *pairs, Touches *touches);

/* Draws into the pile regime the free balls that rest against one of its balls or are linked to
 * one, so that their other contacts are found with a pile's margins too. */
void narrow_phase_spread_piles(const StepContext *context, const Pairs *pairs);

/* For free balls at the start of a step: moves to the front the pairs that touch, or may do on
 * their paths as they are, and returns their number. */
int narrow_phase_sift(const StepContext *context, const Pairs *pairs);

/* Adds the lasting contacts among the pairs. */
void narrow_phase_pairs(StepContext *context, const Pairs *pairs, Touches *touches);

/* Adds the ball's lasting contacts with the fixtures that reach into the box. */
void narrow_phase_fixtures(StepContext *context, int ball, const Box *near, Touches *touches);

/* m; from a hinge's pivot to the ball's centre. */
static inline Vec2 touch_arm(const StepContext *context, const Touch *touch, Moment moment)
{
    return vec_sub(context_position(context, touch->ball, moment),
                   context_pivot(context, touch->other));
}

ALWAYS_INLINE void contact_place(const StepContext *context, Contact *contact, Moment moment)
{
    const Touch *touch = &contact->touch;
    const Separation apart = touch_separation(context, touch, contact->feature, moment);
    contact->normal = apart.normal;
    contact->gap = apart.gap;
    contact->curvature = apart.curvature;
    if (contact->is_hinged) {
        const Vec2 arm = touch_arm(context, touch, moment);
        contact->lever = vec_cross(arm, apart.normal);
        contact->rim = vec_dot(arm, apart.normal) - context->flights[touch->ball].radius;
    }
}

/* Makes a contact with no impulse yet, between bodies as they start their legs. */
ALWAYS_INLINE void contact_between(const StepContext *context, const Touch *touch, const Body *a,
                                   const Body *b, Contact *contact)
{
    contact->touch = *touch;
    contact->total = contact->target = (Axes){0, 0, 0};
    contact->load = 0;
    contact->least = touch_is_rod(context, touch) ? -INFINITY : 0;
    contact->feature = touch_feature(context, touch, AT_START);
    contact->is_hinged = touch->partner.kind == PARTNER_HINGE;
    contact->lever = contact->rim = 0;
    contact_place(context, contact, AT_START);
    contact_set_surface(contact, a, b, touch_surface(context, touch));
    contact->start = contact_speeds(contact, a, b);
}

/* The same, with the context's bodies. */
void contact_from_touch(const StepContext *context, const Touch *touch, Contact *contact);

/* Moves a contact to the end of the leg. It keeps its feature. */
void contact_move_to_end(const StepContext *context, Contact *contact);

/* Writes a bounce in the log, which must be kept. */
void contact_record(StepContext *context, const Contact *contact, double approach, double impulse);

#endif
