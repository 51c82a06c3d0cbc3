/* A ball or a moving plank, on its way through one step. That way is a series of legs. Along each,
 * its position is start + velocity t + bend t². */
#ifndef PHYSICS_BODY_H
#define PHYSICS_BODY_H

#include "physics/body/ball.h"
#include "physics/body/mount.h"
#include "physics/body/parabola.h"
#include "physics/body/tolerances.h"

enum { NO_BODY = NO_BALL, NO_ISLAND = -1, NO_DRAIN = -1 }; /* in place of an index */

typedef enum __attribute__((packed)) { SHAPE_BALL, SHAPE_GHOST, SHAPE_PLANK } BodyShape;

typedef enum __attribute__((packed)) {
    REGIME_FREE,   /* it feels only gravity and drag, and the integrator alone moves it */
    REGIME_EXACT,  /* in an island, which every event cuts short and plans again */
    REGIME_PILE,   /* in a pile, which knows no events */
    REGIME_ASLEEP, /* until something runs into it */
} Regime;

typedef struct {
    /* The leg. This is what the search for impacts reads. */
    Vec3 start, velocity, bend;
    double since;  /* s into the step, when it began */
    double radius; /* m; a plank's reach */
    double slack;  /* m; SLACK, grown to suit the size of the coordinates */
    int legs;      /* begun after the first */
    int island;    /* its index, in an exact island; its pile's, in a pile */
    BodyShape shape;
    Regime regime;
    bool is_unborn;              /* a source is to make it at `since` */
    bool is_demoted;             /* an earlier try at this step found that it belongs in a pile */
    bool only_falls;             /* it has no drag, so that a free leg has a closed form */
    bool is_forced;              /* it is in a pile, and feels more than gravity and rows */
    Memory start_memory, memory; /* what the integrator knows as the leg starts, and as it ends */

    union {
        const Ball *ball;
        const Mount *mount;
    };
    BodyState state;
    int first_row;  /* of those that it owns in its exact island */
    int chatter;    /* contacts of the inelastic impacts that have cut its legs short */
    int drain;      /* the first that it has crossed */
    float straying; /* m; how far it is known to go in a pile, from an earlier try at this step */

    /* The integrator's, for the leg. */
    Duo start_pull;
    Vec3 pull; /* the acceleration at `end`, but for drag */
    Vec3 end, end_velocity;
    Vec3 mean; /* its displacement over its duration */
    Vec3 kick; /* what the second half adds to the mean; for `verlet`, the stride x - x_prev */
    union {
        double well;      /* J/kg; of attraction at `end`, with a share of that between balls */
        double drag_loss; /* J; over a free leg */
    };
} Body;

static inline bool body_is_plank(const Body *body)
{
    return body->shape == SHAPE_PLANK;
}

static inline bool body_has_motor(const Body *body)
{
    return body_is_plank(body) && mount_has_motor(body->mount);
}

/* kg */
static inline double body_mass(const Body *body)
{
    return body_is_plank(body) ? body->mount->mass : body->ball->mass;
}

/* J */
static inline double body_kinetic(const Body *body, Vec3 velocity)
{
    return body_is_plank(body) ? mount_kinetic(body->mount, velocity)
                               : ball_kinetic(body->ball, vec3_xy(velocity), velocity.angle);
}

/* 1/s; drag slows it by this times its velocity. */
static inline double body_damping(const Body *body, Vec3 velocity)
{
    return body_is_plank(body) ? body->mount->drag : ball_damping(body->ball, vec3_xy(velocity));
}

/* The part of a velocity that drag acts on, which is all but a ball's spin. */
static inline Vec3 body_dragged(const Body *body, Vec3 velocity)
{
    return (Vec3){.xy = velocity.xy, body_is_plank(body) ? velocity.angle : 0};
}

/* m²/s²; of its centre or its rim, whichever is faster. */
static inline double body_squared_speed(const Body *body, Vec3 velocity)
{
    return greater(vec_square(vec3_xy(velocity)), square(velocity.angle * body->radius));
}

/* These take a time in seconds into the step. */

static inline Vec3 body_position_at(const Body *body, double time)
{
    const double t = time - body->since;
    return vec3_step(body->start, vec3_step(body->velocity, body->bend, t), t);
}

static inline Parabola body_path_from(const Body *body, double time)
{
    const Parabola path = {vec3_xy(body->start), vec3_xy(body->velocity), vec3_xy(body->bend)};
    return parabola_from(&path, time - body->since);
}

/* m; the widest gap that is a touch. */
static inline double body_touch_gap(const Body *body)
{
    return TOUCH_SLACKS * body->slack;
}

/* Bends the leg, of h seconds, so that it has the given mean velocity. */
static inline void body_move_by(Body *body, Vec3 mean, double h)
{
    body->bend = vec3_scale(vec3_sub(mean, body->velocity), 1 / h);
    body->end = vec3_step(body->start, mean, h);
}

/* A leg of no length. */
static inline void body_stand(Body *body)
{
    body->bend = VEC3_ZERO;
    body->end = body->start;
    body->end_velocity = body->mean = body->velocity;
    body->memory = KNOWS_NOTHING;
}

#endif
