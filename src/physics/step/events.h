/* Events, in order of time. Each cuts short the legs of all the bodies that it concerns, solves
 * their impact, builds their islands anew, and plans and forecasts those. */
#ifndef PHYSICS_EVENTS_H
#define PHYSICS_EVENTS_H

#include "physics/step/workspace.h"

/* The queue must have one at its head. */
void events_take_next(Workspace *work);

/* Adds to the workspace's touches those of the body with whatever is within a touch of it now, but
 * for piles and sleepers. */
void events_find_contacts(Workspace *work, int body);

#endif
