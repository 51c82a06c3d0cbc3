/* Checks by brute force what a step relies on, in builds that have assertions. */
#ifndef PHYSICS_VALIDATE_H
#define PHYSICS_VALIDATE_H

#include "physics/step/workspace.h"

#ifdef NDEBUG
enum { VALIDATING = 0 };
#else
enum { VALIDATING = 1 };
#endif

/* Before each event: the islands agree with their bodies, and no impact has been overlooked. */
void validate_events(Workspace *work);

/* Before the commit: every body has ended the step, its reactions are with bodies that were stepped
 * with it, and nothing outside a pile has sunk into anything. */
void validate_result(const Workspace *work);

#endif
