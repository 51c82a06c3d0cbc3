/* What the benchmark needs of a physics engine. */
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "physics/world.h"

typedef struct {
    double overlap, last_overlap; /* radii; the worst after any step, and after the last */
    double stretch;               /* the worst after any step, as a share of the link's length */
} Errors;

/* Starts from the world, takes the steps, and returns the processor seconds that they took. Unless
 * `errors` is NULL, it stops the clock after each step and adds to them. */
typedef double Engine(World *world, int steps, Errors *errors);
Engine run_fallterm, run_chipmunk;
/* fallterm, writing the rows of --print trace to /dev/null. */
Engine run_traced;

/* A debug build of it prints its version when first used. This keeps that out of a table. */
void announce_chipmunk(void);

void note_errors(Errors *errors, const World *world);

double processor_seconds(void);

/* Exits if it is NULL. */
void *need(void *allocation);

#endif
