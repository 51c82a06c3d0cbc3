/* The running world and its history; when comparing, one of each for every integrator. */
#ifndef UI_LAB_H
#define UI_LAB_H

#include "render/history.h"

typedef struct {
    World world;
    History history;
} Run;

typedef struct {
    Run *runs; /* INTEGRATOR_COUNT of them, in the order of the integrators but rotated */
    int lead;  /* the one that the user acts on, and the only live one unless comparing */
    bool comparing;
    int turn; /* runs that have finished the step in hand */
} Lab;

/* The functions that return bool return false if out of memory. */
bool lab_init(Lab *lab);
void lab_free(Lab *lab);

static inline World *lab_world(const Lab *lab)
{
    return &lab->runs[lab->lead].world;
}

/* While comparing. */
const Run *lab_run_of(const Lab *lab, IntegratorId id);

/* Copies the leading world for the other integrators, or drops the copies. */
bool lab_compare(Lab *lab, bool comparing);

/* Forgets the past of the leading world, which has been restarted or replaced. */
void lab_forget(Lab *lab);

/* Goes to the next or previous integrator: switches the world, or when comparing, the lead. */
void lab_cycle(Lab *lab, int direction);
void lab_set_rate(Lab *lab, double rate);

bool lab_is_moving(const Lab *lab);

/* Does a slice of a step, and returns true once every run has finished that step. */
bool lab_work(Lab *lab);

#endif
