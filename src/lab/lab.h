/* The running world and its history; when comparing, one of each for every integrator.
 *
 * The lab counts its own steps, called ticks. A tick steps every world that is due, which is all of
 * them unless they run at equal cost. */
#ifndef LAB_LAB_H
#define LAB_LAB_H

#include "lab/history.h"

enum { NO_TICK = -1 };

/* One integrator's run. */
typedef struct {
    World world;
    long long impact_tick; /* the one just before its latest impact, or NO_TICK */
} Trial;

typedef struct {
    long long tick;
    double rate; /* ticks per second, since `epoch` */
    double epoch;
    long long epoch_tick;
} LabClock;

/* All that a lab is, apart from its worlds and their histories. */
typedef struct {
    LabClock clock;
    int lead; /* the trial that the user acts on, and the only live one unless comparing */
    bool comparing;
    bool equal_cost; /* compared integrators get as many evaluations a second as each other */
    bool touched;    /* the user has launched, dropped or drawn something */
    int turns;       /* of params, through which the motion has carried on */
    int shots;       /* launches in this round */
    double shot_at;  /* s; the latest of them, or INFINITY if the ball has been put back since */
    int era;         /* it changes whenever the histories start afresh */
} LabState;

typedef struct {
    Trial *trials;      /* INTEGRATOR_COUNT of them, in the order of the integrators but rotated */
    History *histories; /* by trial; NULL in a lab that is only kept, and never run */
    int subject;        /* the id of the chosen ball, which need not be there */
    LabState state;
} Lab;

/* The functions that return bool return false if out of memory. lab_free is due either way. */
bool lab_init(Lab *lab, bool with_histories);
void lab_free(Lab *lab);
/* Leaves the copy's histories and subject alone. */
bool lab_copy(Lab *copy, const Lab *lab);
/* Bytes that a copy without histories takes. */
size_t lab_footprint(const Lab *lab);

static inline bool lab_is_live(const Lab *lab, int trial)
{
    return lab->state.comparing || trial == lab->state.lead;
}

static inline World *lab_world(const Lab *lab)
{
    return &lab->trials[lab->state.lead].world;
}

static inline const History *lab_history(const Lab *lab)
{
    return &lab->histories[lab->state.lead];
}

/* While comparing. */
const Trial *lab_trial_of(const Lab *lab, IntegratorId id);
const History *lab_history_of(const Lab *lab, IntegratorId id);

/* s; at this tick, if the rate holds. */
static inline double lab_time_at(const Lab *lab, long long tick)
{
    const LabClock *clock = &lab->state.clock;
    return clock->epoch + (double)(tick - clock->epoch_tick) / clock->rate;
}

static inline long long lab_tick(const Lab *lab)
{
    return lab->state.clock.tick;
}

static inline double lab_time(const Lab *lab)
{
    return lab_time_at(lab, lab_tick(lab));
}

/* The leading world has been restarted or replaced, and is to run alone at this rate. */
void lab_begin(Lab *lab, double rate);
/* Copies the leading world for the other integrators, or drops the copies. One or the other is due
 * after any change to that world. */
bool lab_compare(Lab *lab, bool comparing);
/* Forgets what the histories hold. */
void lab_start_histories(Lab *lab);

/* Goes to the next or previous integrator: switches the world, or when comparing, the lead. */
void lab_cycle(Lab *lab, int direction);
void lab_set_rate(Lab *lab, double rate);
/* Reverses the motion in every world that has not failed. */
void lab_reverse(Lab *lab);

bool lab_is_moving(const Lab *lab);
bool lab_has_failed(const Lab *lab); /* in every world */

/* Does a slice of a tick, and returns true once every world has finished it. */
bool lab_work(Lab *lab);

#endif
