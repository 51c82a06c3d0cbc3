/* Fills the event queue: for every event before the horizon, one of the balls in it is queued at
 * that time or earlier. */
#ifndef PHYSICS_FORECAST_H
#define PHYSICS_FORECAST_H

#include "physics/step/workspace.h"

/* After the broad phase has paired the balls: the first for each ball that is in an island or near
 * a fixture or a sleeper, and then the second. */
void forecast_begin(Workspace *work, int ball);
void forecast_pairs(Workspace *work);

/* After the ball's path has changed, or its event has fallen through. All the balls of an event
 * must have their new paths before any is forecast. Returns how many things the ball touches. */
int forecast_again(Workspace *work, int ball);

/* The same for two ballistic balls that have just bounced off each other, and fall alike, so that
 * they cannot meet again. One search serves both. Returns how many other things they touch. */
int forecast_parting(Workspace *work, int a, int b);

/* s into the step, or NEVER: when a ball next meets one particular thing. */
double forecast_meeting(const Workspace *work, int ball, Partner partner);

#endif
