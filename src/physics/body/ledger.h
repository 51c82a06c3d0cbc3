/* The books of a run. Nothing here is a remainder, so what they fail to explain is error. */
#ifndef PHYSICS_LEDGER_H
#define PHYSICS_LEDGER_H

#include "physics/body/vec2.h"

typedef struct {
    double initial; /* J; the total energy from which drift is measured */
    double lost;    /* J; taken by bounces, landings, jams, friction, rolling resistance and drag */
    double added;   /* J; put in by the user, driven planks, sources and drains */
    long long impacts, evaluations;
} Ledger;

/* One of the ledger's impacts. */
typedef struct {
    double time;     /* s into its step */
    int ball, other; /* ids: the lower, and the higher or 0 for anything but a ball */
    Vec2 point;      /* m; where they touch */
    double approach; /* m/s, along the normal */
    double impulse;  /* N s, likewise */
} ImpactRecord;

typedef struct {
    ImpactRecord *items;
    int count, capacity;
} ImpactLog;

#endif
