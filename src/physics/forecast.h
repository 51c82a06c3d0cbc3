/* Keeps the agenda: for every impact before the horizon, one of the balls in it has an appointment
 * at that time or earlier. */
#ifndef PHYSICS_FORECAST_H
#define PHYSICS_FORECAST_H

#include "physics/step.h"

/* After pairs_find: these two, the first for each ball, fill the agenda. */
void forecast_begin(Step *step, int ball);
void forecast_pairs(Step *step);

/* After the ball's path has changed, or its appointment has fallen through. Both balls of an impact
 * must have their new paths before either is forecast. */
void forecast_again(Step *step, int ball);

#endif
