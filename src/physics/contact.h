/* The law of one contact. Bounces, landings and piles all go through contact_relax. */
#ifndef PHYSICS_CONTACT_H
#define PHYSICS_CONTACT_H

#include "base/scalar.h"
#include "physics/ball.h"

/* A ball as a contact sees it. All zeros is something immovable. */
typedef struct {
    Vec2 velocity;
    double spin;
    double radius;
    double inverse_mass, inverse_moment;
} Body;

/* One number for each way in which two things can move against each other. */
typedef struct {
    double normal, slide, roll;
} Impulse;

/* Whom a ball touches: another ball's index, or a fixture's made negative. */
typedef int Partner;

static inline Partner partner_fixture(int index)
{
    return -1 - index;
}

static inline bool partner_is_ball(Partner partner)
{
    return partner >= 0;
}

typedef struct {
    int ball;
    Partner partner;
    Vec2 normal;     /* from the partner to the ball */
    double target;   /* m/s; the least speed at which they must part */
    double friction; /* the most sliding impulse per unit of normal impulse */
    double rolling;  /* m; likewise for the rolling impulse */
    Impulse mass;    /* the impulse that changes each relative speed by one unit */
    Impulse total;   /* N s, N s and N m s given to the ball so far */
} Contact;

static inline Surface surface_between(const Surface *a, const Surface *b)
{
    return (Surface){lesser(a->bounce, b->bounce), lesser(a->friction, b->friction),
                     lesser(a->rolling, b->rolling)};
}

/* Fills in the coefficients. At least one of the bodies must be movable. */
static inline void contact_prepare(Contact *contact, const Body *a, const Body *b, Surface surface)
{
    const double linear = a->inverse_mass + b->inverse_mass;
    const double rims =
        a->inverse_moment * square(a->radius) + b->inverse_moment * square(b->radius);
    contact->friction = surface.friction;
    contact->rolling = surface.rolling * (b->radius > 0 ? lesser(a->radius, b->radius) : a->radius);
    contact->mass.normal = 1 / linear;
    contact->mass.slide = 1 / (linear + rims);
    contact->mass.roll = surface.rolling > 0 ? 1 / (a->inverse_moment + b->inverse_moment) : 0;
}

/* Gives the impulse to `a` and its opposite to `b`, at the point where they touch. */
static inline void contact_apply(const Contact *contact, Body *restrict a, Body *restrict b,
                                 Impulse impulse)
{
    const Vec2 push = vec_step(vec_scale(contact->normal, impulse.normal),
                               vec_left(contact->normal), impulse.slide);
    a->velocity = vec_step(a->velocity, push, a->inverse_mass);
    b->velocity = vec_step(b->velocity, push, -b->inverse_mass);
    a->spin += (impulse.roll - impulse.slide * a->radius) * a->inverse_moment;
    b->spin -= (impulse.roll + impulse.slide * b->radius) * b->inverse_moment;
}

/* One Gauss-Seidel update: the impulses that meet the target and stop rolling and sliding, as far
 * as a contact can give them. It can only push, and grips in proportion to that push. Returns the
 * change that it made. */
static inline Impulse contact_relax(Contact *restrict contact, Body *restrict a, Body *restrict b)
{
    const Vec2 relative = vec_sub(a->velocity, b->velocity);
    const Impulse old = contact->total;
    Impulse total = old;

    const double shortfall = contact->target - vec_dot(relative, contact->normal);
    total.normal = positive_part(old.normal + shortfall * contact->mass.normal);

    double slip = vec_cross(contact->normal, relative) - a->spin * a->radius - b->spin * b->radius;
    if (contact->rolling > 0) {
        const double limit = contact->rolling * total.normal;
        total.roll = clamp(old.roll - (a->spin - b->spin) * contact->mass.roll, -limit, limit);
        slip -= (total.roll - old.roll) *
                (a->inverse_moment * a->radius - b->inverse_moment * b->radius);
    }
    const double grip = contact->friction * total.normal;
    total.slide = clamp(old.slide - slip * contact->mass.slide, -grip, grip);

    const Impulse change = {total.normal - old.normal, total.slide - old.slide,
                            total.roll - old.roll};
    contact->total = total;
    contact_apply(contact, a, b, change);
    return change;
}

#endif
