/* Writes a finished step to the balls, and puts to sleep the islands that have come to rest. */
#ifndef PHYSICS_COMMIT_H
#define PHYSICS_COMMIT_H

#include "physics/step/workspace.h"

/* These are the arrays that the step has been reading. Returns how many balls fell asleep. */
int commit_step(Workspace *work, Ball *balls, ContactCache *caches);

#endif
