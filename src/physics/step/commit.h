/* The way between a world and its step's bodies, in both directions. */
#ifndef PHYSICS_COMMIT_H
#define PHYSICS_COMMIT_H

#include "physics/step/workspace.h"

/* Sets the body as the world has it, free or asleep. With `afresh` it forgets what earlier tries at
 * the step have found. */
void commit_load(const StepContext *context, int index, bool afresh);

/* For bodies that have ended the step, and are closed under what joins them: decides which fall
 * asleep and which stay in piles, and writes them to the world. Returns how many sleep. */
int commit_bodies(StepContext *context, int *bodies, int count);

/* The same for a free ball, whose leg it ends. */
int commit_free_ball(StepContext *context, int index);

#endif
