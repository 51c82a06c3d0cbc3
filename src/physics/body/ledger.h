/* The books of a run. Each entry is the work of some force or impulse, summed where that acts. So
 * what they fail to explain of the change in energy is error. */
#ifndef PHYSICS_LEDGER_H
#define PHYSICS_LEDGER_H

#include "physics/body/vec2.h"

typedef struct {
    double initial; /* J; the total energy from which drift is measured */
    double lost;    /* J; taken by bounces, landings, jams, friction, rolling, drag and dampers */
    double added;   /* J; put in by the user, drives, sources and drains */
    long long impacts, evaluations;
    long long rough_steps; /* in which even the shortest leg was too long to keep the bounds */
} Ledger;

/* J, or W where it says so */
typedef struct {
    double lost, added;
} Work;

/* One of the ledger's impacts. */
typedef struct {
    double time;     /* s into its step */
    int ball, other; /* ids: the lower, and the higher or 0 for anything but a ball */
    Vec2 point;      /* m; where they touch */
    double approach; /* m/s, along the normal */
    double impulse;  /* N s, likewise */
    int serial;      /* it orders those of one instant */
} ImpactRecord;

typedef struct {
    ImpactRecord *items;
    int count, capacity;
} ImpactLog;

#endif
