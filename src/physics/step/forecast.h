/* Fills the event queue: for every event before the horizon, one of the bodies in it is queued at
 * that time or earlier. A body that comes near a pile is demoted to it. */
#ifndef PHYSICS_FORECAST_H
#define PHYSICS_FORECAST_H

#include "physics/step/workspace.h"

/* After the broad phase has paired the balls: the first for all the bodies that move, and then
 * the second. */
void forecast_begin(Workspace *work, const int *bodies, int count);
void forecast_pairs(Workspace *work);

/* After the body's path has changed, or its event has fallen through. All the bodies of an event
 * must have their new paths before any is forecast. Returns how many things the body touches. */
int forecast_again(Workspace *work, int index);

/* The same for two free balls that have just bounced off each other, with one search for both.
 * Returns the most things that either touches. */
int forecast_parting(Workspace *work, int a, int b);

/* s into the step, or NEVER: when a ball next meets one particular body or fixture. */
double forecast_meeting(Workspace *work, int ball, EncounterKind kind, int partner);

#endif
