/* Decides when a world has come to rest. */
#ifndef PHYSICS_REST_H
#define PHYSICS_REST_H

#include "physics/world.h"

/* After each step. A world that has been calm for long enough is stopped, and the trace of motion
 * that it had left is booked as lost. */
void rest_update(World *world);

#endif
