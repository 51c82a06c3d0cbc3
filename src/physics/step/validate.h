/* Checks a step's invariants by brute force, in builds that have assertions. */
#ifndef PHYSICS_VALIDATE_H
#define PHYSICS_VALIDATE_H

#include "physics/step/workspace.h"

#ifdef NDEBUG
#define VALIDATING false
#else
#define VALIDATING true
#endif

/* Between events: islands and flights agree, and the queue misses no impact. */
void validate_events(const Workspace *work);

/* Before the commit: the books only grow, and nothing outside a pile has sunk into anything. */
void validate_result(const Workspace *work);

#endif
