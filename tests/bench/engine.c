#include "bench/engine.h"

#include <stdlib.h>
#include <time.h>

#include "cli/output.h"

double processor_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void *need(void *allocation)
{
    if (!allocation)
        exit((int)complain("out of memory"));
    return allocation;
}

double run_fallterm(World *world, int steps)
{
    const double start = processor_seconds();
    for (int step = 0; step < steps; step++)
        world_step(world);
    return processor_seconds() - start;
}
