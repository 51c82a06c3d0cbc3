/* The books of a run. Nothing here is a remainder, so what they fail to explain is error. */
#ifndef PHYSICS_LEDGER_H
#define PHYSICS_LEDGER_H

typedef struct {
    double initial; /* J; the total energy from which drift is measured */
    double lost;    /* J; taken by bounces, landings, jams, friction, rolling resistance and drag */
    double added;   /* J; put in by the user */
    long long impacts, evaluations;
} Ledger;

#endif
