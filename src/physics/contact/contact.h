/* The law of one contact. Bounces, rolling, rods and ropes all go through contact_relax. */
#ifndef PHYSICS_CONTACT_H
#define PHYSICS_CONTACT_H

#include "base/array.h"
#include "physics/collision/fixture.h"
#include "physics/collision/touch.h"

/* A ball as a contact sees it. All zeros is something immovable. In an array of bodies, that is
 * what stands at the index NO_BALL. */
typedef struct {
    Vec2 velocity;
    double spin;
    double radius;
    double inverse_mass, inverse_moment;
} Body;

/* One number for each way in which two things can move against each other. */
typedef struct {
    double normal, slide, roll;
} Axes;

enum { NO_CONTACT = -1 }; /* in place of an index */

typedef struct {
    Touch touch;
    Vec2 normal;     /* the direction in which it pushes the ball */
    Axes total;      /* N s, N s and N m s given to the ball so far */
    Axes target;     /* the least speed of parting; the slip and the roll that friction seeks */
    Axes mass;       /* the impulse that changes each relative speed by one unit */
    double least;    /* N s; the least normal impulse: 0, or minus infinity for a rod */
    double friction; /* the most sliding impulse per unit of load */
    double rolling;  /* m; likewise for the rolling impulse */
    double load;     /* N s; the normal impulse that sets those limits */
    double grip_roll_mass; /* as mass.roll, while the rims grip each other */

    /* The other is a hinge, whose spin is the x of its body's velocity. */
    bool is_hinged;
    double lever; /* m; a hinge's arm for the normal impulse */
    double rim;   /* m; the other's arm for the sliding impulse */

    Axes start; /* the relative speeds before the impulses, for the books */
    double gap, curvature;
    double centripetal; /* N s; the part of the first half's impulse that only turns the motion */
    Feature feature;
    int next; /* an index, for whoever holds the contacts */
} Contact;

static inline Surface surface_between(const Surface *a, const Surface *b)
{
    return (Surface){lesser(a->bounce, b->bounce), lesser(a->friction, b->friction),
                     lesser(a->rolling, b->rolling)};
}

static inline Axes axes_scale(Axes axes, double factor)
{
    return (Axes){axes.normal * factor, axes.slide * factor, axes.roll * factor};
}

static inline bool contact_is_rod(const Contact *contact)
{
    return contact->least < 0;
}

/* The other body as this contact sees it: a hinge is a wheel of radius `rim` on a fixed axle. */
static inline Body contact_other(const Contact *contact, const Body *b)
{
    if (!contact->is_hinged)
        return *b;
    return (Body){.spin = b->velocity.x, .radius = contact->rim, .inverse_moment = b->inverse_mass};
}

static inline double inverse_or_zero(double value)
{
    return value > 0 ? 1 / value : 0;
}

/* m/s per N m s; how much a rolling impulse takes from the slip. */
static inline double contact_coupling(const Body *a, const Body *b)
{
    return a->inverse_moment * a->radius - b->inverse_moment * b->radius;
}

/* Works out the masses. */
ALWAYS_INLINE void contact_weigh(Contact *contact, const Body *a, const Body *other)
{
    const Body seen = contact_other(contact, other);
    const Body *b = &seen;
    const double linear = a->inverse_mass + b->inverse_mass;
    const double angular = a->inverse_moment + b->inverse_moment;
    const double rims =
        a->inverse_moment * square(a->radius) + b->inverse_moment * square(b->radius);
    contact->mass = (Axes){inverse_or_zero(linear + b->inverse_moment * square(contact->lever)),
                           inverse_or_zero(linear + rims), 0};
    if (angular == 0)
        contact->rolling = 0;
    if (contact->rolling > 0) {
        /* The determinant of sliding and rolling, in a form that does not cancel. */
        const double determinant = linear * angular + a->inverse_moment * b->inverse_moment *
                                                          square(a->radius + b->radius);
        contact->mass.roll = 1 / angular;
        contact->grip_roll_mass = (linear + rims) * inverse_or_zero(determinant);
    }
}

/* m; the most rolling impulse per unit of load. */
static inline double contact_rolling_arm(const Body *a, const Body *b, Surface surface)
{
    return surface.rolling * (b->radius > 0 ? lesser(a->radius, b->radius) : a->radius);
}

ALWAYS_INLINE void contact_set_surface(Contact *contact, const Body *a, const Body *b,
                                       Surface surface)
{
    contact->friction = surface.friction;
    contact->rolling =
        contact->is_hinged ? surface.rolling * a->radius : contact_rolling_arm(a, b, surface);
    contact_weigh(contact, a, b);
}

/* How fast the bodies part, their rims slip, and they roll on each other. */
static inline Axes contact_speeds(const Contact *contact, const Body *a, const Body *other)
{
    const Body seen = contact_other(contact, other);
    const Body *b = &seen;
    const Vec2 relative = vec_sub(a->velocity, b->velocity);
    return (Axes){
        vec_dot(relative, contact->normal) - b->spin * contact->lever,
        vec_cross(contact->normal, relative) - a->spin * a->radius - b->spin * b->radius,
        a->spin - b->spin,
    };
}

/* Gives the impulse to `a` and its opposite to `b`, at the point where they touch. */
ALWAYS_INLINE void contact_apply(const Contact *contact, Body *restrict a, Body *restrict b,
                                 Axes impulse)
{
    const Vec2 push = vec_step(vec_scale(contact->normal, impulse.normal),
                               vec_left(contact->normal), impulse.slide);
    a->velocity = vec_step(a->velocity, push, a->inverse_mass);
    a->spin += (impulse.roll - impulse.slide * a->radius) * a->inverse_moment;
    if (contact->is_hinged) {
        const double turn =
            impulse.normal * contact->lever + impulse.slide * contact->rim + impulse.roll;
        b->velocity.x -= turn * b->inverse_mass;
        b->spin += b->inverse_mass == 0 ? turn : 0;
        return;
    }
    b->velocity = vec_step(b->velocity, push, -b->inverse_mass);
    b->spin -= (impulse.roll + impulse.slide * b->radius) * b->inverse_moment;
}

/* The sliding and rolling impulses that come nearest to their targets within their limits. Each
 * changes the other's speed. Clamping the free solution for one, then solving for the other, then
 * for the first again, finds the least of a quadratic over a rectangle exactly. */
ALWAYS_INLINE void contact_grip(Contact *restrict contact, double coupling, Axes speeds)
{
    const Axes old = contact->total;
    const double grip = contact->friction * contact->load;
    const double slip = speeds.slide - contact->target.slide;
    if (contact->rolling == 0) {
        contact->total.slide = clamp(old.slide - slip * contact->mass.slide, -grip, grip);
        return;
    }
    const double limit = contact->rolling * contact->load;
    const double roll = speeds.roll - contact->target.roll;
    const double gripped_roll = roll + coupling * slip * contact->mass.slide;
    const double twist =
        clamp(old.roll - gripped_roll * contact->grip_roll_mass, -limit, limit) - old.roll;
    const double slide =
        clamp(old.slide - (slip - coupling * twist) * contact->mass.slide, -grip, grip);
    const double roll_left = roll - coupling * (slide - old.slide);
    contact->total.slide = slide;
    contact->total.roll = clamp(old.roll - roll_left * contact->mass.roll, -limit, limit);
}

/* Which impulses a solve may change. Those of rods always do. */
typedef enum {
    SOLVE_COULOMB,    /* all, and the load follows the normal impulse */
    SOLVE_FIXED_LOAD, /* all, under the loads as they are; with none, there is no friction */
    SOLVE_FRICTION,   /* only sliding and rolling, likewise */
} SolveMode;

/* One Gauss-Seidel update: the impulses that meet the targets, as far as a contact can give them.
 * It can only push, and grips in proportion to its load. Returns the change that it made. */
ALWAYS_INLINE Axes contact_relax(Contact *restrict contact, Body *restrict a, Body *restrict b,
                                 SolveMode mode)
{
    const Axes speeds = contact_speeds(contact, a, b);
    const Axes old = contact->total;
    if (mode != SOLVE_FRICTION || contact_is_rod(contact)) {
        const double shortfall = contact->target.normal - speeds.normal;
        contact->total.normal =
            greater(old.normal + shortfall * contact->mass.normal, contact->least);
    }
    if (mode == SOLVE_COULOMB)
        contact->load = fabs(contact->total.normal);
    const Body seen = contact_other(contact, b);
    contact_grip(contact, contact_coupling(a, &seen), speeds);
    const Axes change = {contact->total.normal - old.normal, contact->total.slide - old.slide,
                         contact->total.roll - old.roll};
    contact_apply(contact, a, b, change);
    return change;
}

/* J; what friction and rolling resistance took while the speeds went from `start` to `end`. */
static inline double contact_friction_loss(const Contact *contact, Axes end)
{
    return -(contact->total.slide * (contact->start.slide + end.slide) +
             contact->total.roll * (contact->start.roll + end.roll)) /
           2;
}

/* m/s; of the ball's centre past the other, square to the normal. */
static inline double contact_speed_across(const Contact *contact, const Body *a, const Body *b)
{
    const Body other = contact_other(contact, b);
    const double across = vec_cross(contact->normal, vec_sub(a->velocity, other.velocity));
    return contact->is_hinged ? across - other.spin * contact->rim : across;
}

/* The same for a contact whose bodies are in an array. */

static inline Axes contact_speeds_in(const Contact *contact, const Body *bodies)
{
    return contact_speeds(contact, &bodies[contact->touch.ball], &bodies[contact->touch.other]);
}

static inline void contact_apply_in(const Contact *contact, Body *bodies, Axes impulse)
{
    contact_apply(contact, &bodies[contact->touch.ball], &bodies[contact->touch.other], impulse);
}

static inline Axes contact_relax_in(Contact *contact, Body *bodies, SolveMode mode)
{
    return contact_relax(contact, &bodies[contact->touch.ball], &bodies[contact->touch.other],
                         mode);
}

static inline double contact_speed_across_in(const Contact *contact, const Body *bodies)
{
    return contact_speed_across(contact, &bodies[contact->touch.ball],
                                &bodies[contact->touch.other]);
}

/* m/s; the speed of parting that keeps the gap as it is over a straight move of h seconds. */
double contact_chord_speed(const Contact *contact, const Body *bodies, double h);

#endif
