/* What happens when a ball runs into something: it bounces, it lands, or it is jammed. */
#ifndef PHYSICS_IMPACT_H
#define PHYSICS_IMPACT_H

#include "physics/step.h"

/* Moves step->now to the earliest appointment and deals with it. There must be one. */
void impact_next(Step *step);

#endif
