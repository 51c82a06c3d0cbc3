/* The fixed-step clock: real time comes in at any pace, and whole steps go out. */
#ifndef UI_SESSION_CLOCK_H
#define UI_SESSION_CLOCK_H

#include <stdbool.h>

typedef struct {
    double now;        /* real seconds, from any origin */
    double speed;      /* simulated seconds per real second */
    double owed;       /* simulated seconds that are due */
    double slow_until; /* real seconds */
} Clock;

/* Moves on to `now`, and returns the simulated seconds that this is worth. */
double clock_tick(Clock *clock, double now);

/* Makes them due. Time that the machine cannot catch up with is dropped. */
void clock_owe(Clock *clock, double seconds, double step);

bool clock_is_due(const Clock *clock, double step);
void clock_pay(Clock *clock, double step);

/* Whether time has been dropped lately. */
bool clock_is_slow(const Clock *clock);

#endif
