/* What happens at an event: balls bounce, land or jam, and their islands are planned again. */
#ifndef PHYSICS_EVENTS_H
#define PHYSICS_EVENTS_H

#include "physics/step/workspace.h"

/* Moves the step's clock to the earliest event and deals with it. There must be one. */
void events_take_next(Workspace *work);

#endif
