/* The shortest way through an event, and nearly all that a gas has: two ballistic balls that fall
 * alike bounce off each other with no friction. */
#ifndef PHYSICS_SMOOTH_IMPACT_H
#define PHYSICS_SMOOTH_IMPACT_H

#include "physics/step/workspace.h"

/* False if the event is more than that: it has then changed no ball's motion. */
bool smooth_impact(Workspace *work, int a, int b);

#endif
