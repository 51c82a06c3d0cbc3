/* A driven plank is infinitely strong, but stalls rather than crush a ball. It stands for the rest
 * of the step, and tries again at the next. These take a set of balls that are starting a leg. */
#ifndef PHYSICS_STALL_H
#define PHYSICS_STALL_H

#include "physics/island/context.h"

/* Whether any is a driven plank in motion. */
bool stall_is_possible(const StepContext *context, const int *balls, int count);

/* Whether one has pushed too hard: in the flights' first half, of h seconds; or in the impact that
 * has left the bodies as they are. */
bool stall_by_force(const StepContext *context, const int *balls, int count, double h);
bool stall_by_blow(const StepContext *context, const int *balls, int count);

/* Whether a driven plank is pressing the ball of this contact too far into anything. */
bool stall_by_depth(const StepContext *context, const Contact *contact);

/* Stalls them, and puts every body back as it starts. */
void stall_all(StepContext *context, const int *balls, int count);

#endif
