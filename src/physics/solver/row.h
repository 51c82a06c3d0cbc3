/* The law of one constraint. Contacts, rods, ropes, pulleys, stops and motors are all rows, and
 * impacts and both solvers all go through row_relax.
 *
 * A row has three axes. Along its normal it keeps a speed from falling below a target, with an
 * impulse that has a lower bound. Along the other two, friction and rolling resistance work
 * towards their targets with impulses that are bounded by the load. */
#ifndef PHYSICS_ROW_H
#define PHYSICS_ROW_H

#include "base/array.h"
#include "physics/body/vec3.h"
#include "physics/collision/fixture.h"
#include "physics/collision/touch.h"

/* A body as a row sees it. All zeros is the ground, which stands in an array at the index -1. */
typedef struct {
    Vec3 velocity;
    double xx, xy, yy;     /* 1/kg; its inverse mass, which for a slide depends on the direction */
    double inverse_moment; /* 1/(kg m²) */
} Mover;

/* One number for each way in which two things can move against each other. */
typedef struct {
    double normal, slide, roll;
} Axes;

typedef enum __attribute__((packed)) {
    ROW_CONTACT, /* of a ball with a ball or a fixture */
    ROW_HINGED,  /* or with a plank that turns, */
    ROW_SLIDING, /* or that slides */
    ROW_ROD,
    ROW_ROPE,
    ROW_PULLEY,
    ROW_STOP,
    ROW_MOTOR,
} RowKind;

typedef struct {
    Touch touch;
    RowKind kind;

    /* The Jacobian. */
    Vec2 normal, back; /* the directions in which it pushes a and b */
    double lever;      /* m; b's arm for the normal impulse */
    double arm, rim;   /* m; a's and b's for the sliding impulse */
    double belt;       /* m/s; of b's surface, along the slide axis */

    double least;     /* N s; the least normal impulse: 0 for a contact, and no limit for a rod */
    double friction;  /* the most sliding impulse per unit of load */
    double most_grip; /* N s; and the most under any load, which only a belt has */
    double rolling;   /* m; the most rolling impulse per unit of load */
    double load;      /* N s; the normal impulse that sets those limits */
    Axes target;      /* the least speed of parting; the slip and the roll that friction seeks */
    Axes total;       /* N s, N s and N m s given to a so far */

    Axes mass;             /* the impulse that changes each relative speed by one unit */
    double grip_roll_mass; /* as mass.roll, while the rims grip each other */
    double coupling;       /* m/s per N m s; how much a rolling impulse takes from the slip */

    /* Where it is. A pulley has a curvature at each end. */
    double gap, curvature, far_curvature;
    Feature feature;

    /* For whoever holds the row. */
    Axes start;         /* the relative speeds before the impulses, for the books */
    Axes force;         /* N, N and N m; its last, and so the first guess at its next */
    double centripetal; /* N s; the part of the first half's impulse that only turns the motion */
} Row;

static inline Axes axes_scale(Axes axes, double factor)
{
    return (Axes){axes.normal * factor, axes.slide * factor, axes.roll * factor};
}

static inline double axes_dot(Axes a, Axes b)
{
    return a.normal * b.normal + a.slide * b.slide + a.roll * b.roll;
}

static inline double inverse_or_zero(double value)
{
    return value > 0 ? 1 / value : 0;
}

/* The change of velocity that an impulse makes. */
static inline Vec3 mover_response(const Mover *mover, Vec3 impulse)
{
    return (Vec3){.xy = {mover->xx * impulse.xy[0] + mover->xy * impulse.xy[1],
                         mover->xy * impulse.xy[0] + mover->yy * impulse.xy[1]},
                  mover->inverse_moment * impulse.angle};
}

/* The same for a ball or the ground, which has the same mass in every direction. */
static inline Vec3 mover_ball_response(const Mover *mover, Vec3 impulse)
{
    return (Vec3){.xy = impulse.xy * mover->xx, impulse.angle * mover->inverse_moment};
}

/* Makes it so many times heavier; in its turning too, if `wholly`. */
static inline void mover_slow(Mover *mover, double factor, bool wholly)
{
    if (factor == 1)
        return;
    *mover = (Mover){mover->velocity, mover->xx / factor, mover->xy / factor, mover->yy / factor,
                     mover->inverse_moment / (wholly ? factor : 1)};
}

/* Whether it both pushes and pulls, and so never lets go. */
static inline bool row_is_two_way(const Row *row)
{
    return row->least < 0;
}

static inline bool row_is_rough(const Row *row)
{
    return row->friction + row->rolling > 0;
}

/* What an impulse along the row's axes gives to a, and to b. */

static inline Vec3 row_push(const Row *row, Axes impulse)
{
    const Vec2 n = row->normal;
    return vec3_of(vec_step(vec_scale(n, impulse.normal), vec_left(n), impulse.slide),
                   impulse.roll - impulse.slide * row->arm);
}

static inline Vec3 row_push_back(const Row *row, Axes impulse)
{
    const Vec2 n = row->back;
    return vec3_of(vec_step(vec_scale(n, impulse.normal), vec_left(n), impulse.slide),
                   -impulse.normal * row->lever - impulse.slide * row->rim - impulse.roll);
}

/* How fast the bodies part, their rims slip, and they roll on each other, at these velocities. */
static inline Axes row_speeds_at(const Row *row, Vec3 a, Vec3 b)
{
    return (Axes){
        vec_dot(row->normal, vec3_xy(a)) + vec_dot(row->back, vec3_xy(b)) - b.angle * row->lever,
        vec_cross(row->normal, vec3_xy(a)) + vec_cross(row->back, vec3_xy(b)) - a.angle * row->arm -
            (b.angle * row->rim + row->belt),
        a.angle - b.angle,
    };
}

static inline Axes row_speeds(const Row *row, const Mover *movers)
{
    return row_speeds_at(row, movers[row->touch.a].velocity, movers[row->touch.b].velocity);
}

/* m/s; of a's centre past b, square to the normal. */
static inline double row_speed_across(const Row *row, const Mover *movers)
{
    const Vec3 b = movers[row->touch.b].velocity;
    const double across = vec_cross(row->normal, vec3_xy(movers[row->touch.a].velocity)) +
                          vec_cross(row->back, vec3_xy(b));
    return row->kind == ROW_HINGED ? across - b.angle * row->rim : across;
}

ALWAYS_INLINE void row_apply(const Row *row, Mover *movers, Axes impulse)
{
    Mover *a = &movers[row->touch.a];
    a->velocity = vec3_add(a->velocity, mover_ball_response(a, row_push(row, impulse)));
    Mover *b = &movers[row->touch.b];
    b->velocity = vec3_add(b->velocity, mover_response(b, row_push_back(row, impulse)));
}

/* The same for an impulse along the normal alone. */
ALWAYS_INLINE void row_press(const Row *row, Mover *movers, double impulse)
{
    Mover *a = &movers[row->touch.a];
    a->velocity.xy += duo_of(row->normal) * (impulse * a->xx);
    Mover *b = &movers[row->touch.b];
    b->velocity =
        vec3_step(b->velocity, mover_response(b, vec3_of(row->back, -row->lever)), impulse);
}

/* Whichever of those two the row has use for. */
ALWAYS_INLINE void row_give(const Row *row, Mover *movers, Axes impulse)
{
    if (row_is_rough(row))
        row_apply(row, movers, impulse);
    else
        row_press(row, movers, impulse.normal);
}

/* Works out the masses that it has use for. */
ALWAYS_INLINE void row_weigh(Row *row, const Mover *movers)
{
    const Mover *a = &movers[row->touch.a];
    const Mover *b = &movers[row->touch.b];
    const Vec3 push = vec3_of(row->back, -row->lever);
    row->mass = (Axes){inverse_or_zero(a->xx + vec3_dot(push, mover_response(b, push))), 0, 0};
    if (!row_is_rough(row))
        return;
    const Vec3 rub = vec3_of(vec_left(row->back), 0);
    const double linear = a->xx + vec3_dot(rub, mover_response(b, rub));
    const double angular = a->inverse_moment + b->inverse_moment;
    const double rims = a->inverse_moment * square(row->arm) + b->inverse_moment * square(row->rim);
    row->mass.slide = inverse_or_zero(linear + rims);
    row->coupling = a->inverse_moment * row->arm - b->inverse_moment * row->rim;
    row->grip_roll_mass = 0;
    if (angular == 0)
        row->rolling = 0;
    if (row->rolling > 0) {
        /* The determinant of sliding and rolling, in a form that does not cancel. */
        const double determinant =
            linear * angular + a->inverse_moment * b->inverse_moment * square(row->arm + row->rim);
        row->mass.roll = 1 / angular;
        row->grip_roll_mass = (linear + rims) * inverse_or_zero(determinant);
    }
}

/* N s; the limit of the sliding impulse. */
static inline double row_grip_limit(const Row *row)
{
    return lesser(row->friction * row->load, row->most_grip);
}

/* The sliding and rolling impulses that come nearest to their targets within their limits. Each
 * changes the other's speed. Clamping the free solution for one, then solving for the other, then
 * for the first again, finds the least of a quadratic over a rectangle exactly. */
ALWAYS_INLINE Axes row_grip(const Row *row, Axes speeds)
{
    const Axes old = row->total;
    const double grip = row_grip_limit(row);
    const double slip = speeds.slide - row->target.slide;
    if (row->rolling == 0)
        return (Axes){old.normal, clamp(old.slide - slip * row->mass.slide, -grip, grip), old.roll};
    const double limit = row->rolling * row->load;
    const double roll = speeds.roll - row->target.roll;
    const double gripped_roll = roll + row->coupling * slip * row->mass.slide;
    const double twist =
        clamp(old.roll - gripped_roll * row->grip_roll_mass, -limit, limit) - old.roll;
    const double slide =
        clamp(old.slide - (slip - row->coupling * twist) * row->mass.slide, -grip, grip);
    const double roll_left = roll - row->coupling * (slide - old.slide);
    return (Axes){old.normal, slide, clamp(old.roll - roll_left * row->mass.roll, -limit, limit)};
}

/* Which impulses a solve may change. Those of two-way rows always do. */
typedef enum {
    SOLVE_COULOMB,    /* all, and the load follows the normal impulse */
    SOLVE_FIXED_LOAD, /* all, under the loads as they are; with none, there is no friction */
    SOLVE_FRICTION,   /* only sliding and rolling, likewise */
} SolveMode;

/* N s; the normal impulse that comes nearest to its target, if the mode lets it change. */
ALWAYS_INLINE double row_support(const Row *row, double speed, SolveMode mode)
{
    if (mode == SOLVE_FRICTION && !row_is_two_way(row))
        return row->total.normal;
    return greater(row->total.normal + (row->target.normal - speed) * row->mass.normal, row->least);
}

/* One Gauss-Seidel update: the impulses that meet the targets, as far as the row can give them. */
ALWAYS_INLINE void row_relax(Row *row, Mover *movers, SolveMode mode)
{
    const Axes old = row->total;
    row->total.normal = row_support(row, row_speeds(row, movers).normal, mode);
    row_press(row, movers, row->total.normal - old.normal);
    if (mode == SOLVE_COULOMB)
        row->load = fabs(row->total.normal);
    if (!row_is_rough(row))
        return;
    const Axes total = row_grip(row, row_speeds(row, movers));
    row->total.slide = total.slide;
    row->total.roll = total.roll;
    row_apply(row, movers, (Axes){0, total.slide - old.slide, total.roll - old.roll});
}

/* J; what friction and rolling resistance took while the speeds went from `start` to `end`. */
static inline double row_friction_loss(const Row *row, Axes end)
{
    return -(row->total.slide * (row->start.slide + end.slide) +
             row->total.roll * (row->start.roll + end.roll)) /
           2;
}

static inline bool row_is_curved(const Row *row)
{
    return row->curvature != 0 || row->kind == ROW_HINGED;
}

/* Whether it is a contact between two bodies that carries a load. */
static inline bool row_presses(const Row *row)
{
    return partner_is_body(row->touch.partner) && row->total.normal > 0;
}

/* m/s; the speed of parting that keeps the gap as it is over a straight move of h seconds. Round a
 * circle the move is a chord, which leans inward from the tangent. */
static inline double chord_speed_round_circle(double curvature, double across, double h)
{
    const double sine = clamp(curvature * h * across, -1, 1);
    return -sine * across / (1 + sqrt(1 - square(sine)));
}

/* The same for a plank that turns, or a pulley. */
double chord_speed_of_machine(const Row *row, const Mover *movers, double h);

/* And for any row. */
static inline double row_chord_speed(const Row *row, const Mover *movers, double h)
{
    if (row->kind == ROW_HINGED || row->kind == ROW_PULLEY)
        return chord_speed_of_machine(row, movers, h);
    return chord_speed_round_circle(row->curvature, row_speed_across(row, movers), h);
}

#endif
