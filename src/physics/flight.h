/* One ball's way through one step. It is a series of legs: each runs to the end of the step unless
 * an impact cuts it short. A leg is free flight by the integrator, plus a constant push if
 * something supports the ball. */
#ifndef PHYSICS_FLIGHT_H
#define PHYSICS_FLIGHT_H

#include "physics/parabola.h"
#include "physics/tolerances.h"
#include "physics/world.h"

typedef struct {
    Parabola path; /* of this leg */
    double since;  /* s into the step, when it began */
    double radius; /* m */
    double slack;  /* m; SLACK, grown to suit the size of the coordinates */
    int legs;      /* begun after the first */
    bool crowded;
    bool pressed;      /* by another ball, in this step */
    bool supported;    /* on this leg */
    bool jammed;       /* held still for the rest of the step */
    bool needs_easing; /* it may overlap a fixture */

    Leap leap;          /* where the leg ends */
    double spin, angle; /* at its start */
    Vec2 push;          /* m/s², from the support */
    double spin_push;   /* rad/s², likewise */

    int inelastic_touches;
    int squeezes; /* turns of being knocked between a free ball and something fixed */
    int loaded_contacts;
} Flight;

static inline Parabola flight_path_from(const Flight *flight, double time)
{
    return time == flight->since ? flight->path
                                 : parabola_from(&flight->path, time - flight->since);
}

/* m; the widest gap that the contact solver takes for a touch. `radius` is the smaller one's. */
static inline double flight_margin(const Flight *flight, bool crowded, double radius)
{
    return crowded ? PILE_MARGIN * radius : LONE_TOUCH_SLACKS * flight->slack;
}

/* Plans the first legs of the balls from `first` to `end - 1`. */
void flights_begin(Step *step, int first, int end);

/* Ends the leg at step->now and books its work. The path then starts from there, and flight_plan
 * must follow. */
void flight_cut(Step *step, int ball);
void flight_plan(Step *step, int ball);

/* The ball at the start of its leg; and a sudden change to that, whose work is booked. */
Body flight_body(const Step *step, int ball);
void flight_kick(Step *step, int ball, const Body *after);

/* The ball at the end of its leg; and a change to that, made by a steady push over the leg. */
Body flight_end_body(const Step *step, int ball);
void flight_support(Step *step, int ball, const Body *after);
void flight_release(Flight *flight);

/* m/s², the mean over the leg */
Vec2 flight_acceleration(const Step *step, int ball);

/* Books the last legs, and moves the balls to where those end. */
void flights_finish(Step *step, Ball *balls);

#endif
