/* One ball's way through one step. It is a series of legs: each is planned to the end of the step,
 * and an event may cut it short. */
#ifndef PHYSICS_FLIGHT_H
#define PHYSICS_FLIGHT_H

#include "physics/body/ball.h"
#include "physics/body/parabola.h"
#include "physics/body/tolerances.h"

typedef enum __attribute__((packed)) {
    REGIME_FREE,   /* it touches nothing: the integrator alone moves it */
    REGIME_EXACT,  /* in a small island, which every event cuts and plans again */
    REGIME_PILE,   /* in an island that is too dear for that */
    REGIME_ASLEEP, /* until something runs into it */
} Regime;

enum { NO_ISLAND = -1 }; /* in place of an index */

typedef struct {
    /* What the search for impacts reads, in as few cache lines as it can be. */
    Parabola path; /* of this leg */
    double since;  /* s into the step, when it began */
    double radius; /* m */
    double slack;  /* m; SLACK, grown to suit the size of the coordinates */
    int legs;      /* begun after the first */
    int island;
    Regime regime;
    bool ghost, is_hinge;
    bool only_falls; /* while it is free; see ballistic.h */
    bool is_soft;    /* it sinks and lands as in a pile, as a star in one does not */

    bool jammed;        /* in a pile: held still for the rest of the step */
    bool stays_in_pile; /* for the next step */
    int knocks;         /* inelastic impacts that count towards a pile, or in one towards a jam */
    union {
        int supports;      /* in a pile: contacts that carry a load */
        int first_contact; /* in an exact island: of the chain of those that it owns */
    };

    double spin, angle; /* at the start of the leg */
    Particle end;       /* where the leg ends */
    Vec2 mean;          /* m/s; the leg's displacement over its duration */
    double drag_work;   /* J/kg; for a method that sums it itself */
    union {
        double twist; /* rad/s; what contacts added to the spin in the first half */
        double well;  /* as in a Ball, once the last leg is finished among attractors */
    };
} Flight;

/* The first lines of them all would then compete for a quarter of the cache. */
_Static_assert(sizeof(Flight) != 256, "a flight's size must not be a power of two");

/* Gives the integrator what it remembers of the last step. */
static inline void flight_recall(Flight *flight, const Particle *last)
{
    flight->end.stride = last->stride;
    flight->end.pull = last->pull;
    flight->end.memory = last->memory;
}

static inline Parabola flight_path_from(const Flight *flight, double time)
{
    return time == flight->since ? flight->path
                                 : parabola_from(&flight->path, time - flight->since);
}

static inline Vec2 flight_position_at(const Flight *flight, double time)
{
    return parabola_at(&flight->path, time - flight->since);
}

/* m; the widest gap that is a touch. */
static inline double flight_touch_gap(const Flight *flight)
{
    return TOUCH_SLACKS * flight->slack;
}

/* m; the widest gap that is a contact in the ball's regime. */
static inline double flight_margin(const Flight *flight)
{
    return flight->regime == REGIME_PILE ? PILE_MARGIN * flight->radius : flight_touch_gap(flight);
}

/* Bends the leg, of h seconds, so that it has the given mean velocity. */
static inline void flight_move_by(Flight *flight, Vec2 mean, double h)
{
    flight->path.bend = vec_scale(vec_sub(mean, flight->path.velocity), 1 / h);
    flight->end.position = vec_step(flight->path.start, mean, h);
}

/* Starts the next leg, at `time`, from where this one ends. */
static inline void flight_next_leg(Flight *flight, double time)
{
    flight->path.start = flight->end.position;
    flight->path.velocity = flight->end.velocity;
    flight->since = time;
    flight->legs++;
}

#endif
