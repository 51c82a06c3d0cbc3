/* Setting balls in motion, for fun. The energy is booked as `added`; run_touched is due after. */
#ifndef UI_SESSION_POKE_H
#define UI_SESSION_POKE_H

#include "ui/session/run.h"

/* m/s; about that of a throw across so many metres, so that play suits a world of any size. */
double poke_speed(const Run *run, double distance);

/* Kicks every ball upward, each a little differently. */
void poke_shake(Run *run);

/* Throws balls away from a point: hard within `reach` metres of it, and ever less beyond. */
void poke_burst(Run *run, Vec2 centre, double reach);

#endif
