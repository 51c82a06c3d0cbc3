/* What the benchmark needs of a physics engine. */
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "physics/world.h"

/* Each starts from the world, takes the steps, and leaves the balls' last state in it. They return
 * the processor seconds that the steps took. */
double run_fallterm(World *world, int steps);
double run_chipmunk(World *world, int steps);

double processor_seconds(void);

/* Exits if it is NULL. */
void *need(void *allocation);

#endif
