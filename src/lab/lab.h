/* The running world and its history; when comparing, one of each for every integrator. */
#ifndef LAB_LAB_H
#define LAB_LAB_H

#include "lab/history.h"

typedef struct {
    World world;
    History history;
} Trial;

typedef struct {
    Trial *trials; /* INTEGRATOR_COUNT of them, in the order of the integrators but rotated */
    int lead;      /* the one that the user acts on, and the only live one unless comparing */
    bool comparing;
    int turn; /* trials that have finished the step in hand */
} Lab;

/* The functions that return bool return false if out of memory. */
bool lab_init(Lab *lab);
void lab_free(Lab *lab);

static inline World *lab_world(const Lab *lab)
{
    return &lab->trials[lab->lead].world;
}

/* While comparing. */
const Trial *lab_trial_of(const Lab *lab, IntegratorId id);

/* Copies the leading world for the other integrators, or drops the copies. */
bool lab_compare(Lab *lab, bool comparing);

/* Forgets the past of the leading world, which has been restarted or replaced. */
void lab_forget(Lab *lab);

/* Goes to the next or previous integrator: switches the world, or when comparing, the lead. */
void lab_cycle(Lab *lab, int direction);
void lab_set_rate(Lab *lab, double rate);

bool lab_is_moving(const Lab *lab);

/* Does a slice of a step, and returns true once every trial has finished that step. */
bool lab_work(Lab *lab);

#endif
