/* The start of a step: each ball's path, were it free, and the box round that path. */
#ifndef PHYSICS_PLAN_H
#define PHYSICS_PLAN_H

#include "physics/step/workspace.h"

/* Parts the sleepers from the rest, and forgets the last step's flights. It must come first unless
 * the world is just as that step left it, and no ball woke or fell asleep in it. */
void plan_enrol(Workspace *work);

/* Plans and bounds the awake balls with ids from `first` to `end - 1`, and lists the exposed. */
void plan_balls(Workspace *work, int first, int end);

#endif
