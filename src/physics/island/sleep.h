/* Decides when bodies have come to rest. The trace of motion that they had left is not a loss by
 * any law, so it shows as drift. */
#ifndef PHYSICS_SLEEP_H
#define PHYSICS_SLEEP_H

#include "physics/island/context.h"

/* For a group that has ended its step, and that nothing joins to any other body: counts its calm
 * steps, and puts it to sleep if that is due. Returns whether it was. The forces of a heap are not
 * found to rounding, so it need not be quite still. */
bool sleep_review(const StepContext *context, const BodyGroup *group, bool is_heap);

#endif
