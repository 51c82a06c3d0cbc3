#include "bench/engine.h"

#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "cli/tables.h"
#include "support/measures.h"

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

void note_errors(Errors *errors, const World *world)
{
    errors->last_overlap = greater(worst_overlap(world), depth_in_fixtures(world));
    errors->overlap = greater(errors->overlap, errors->last_overlap);
    for (const Link *link = world->links; link < world->links + world->link_count; link++) {
        const double length =
            vec_distance(position_of(world, link->ball), link_other_end(link, world->balls));
        const double stretch = length / link->length - 1;
        errors->stretch =
            greater(errors->stretch, link->kind == LINK_ROD ? fabs(stretch) : stretch);
    }
}

static double time_steps(void (*step)(World *), World *world, int steps, Errors *errors)
{
    double start = processor_seconds();
    for (int i = 0; i < steps; i++) {
        step(world);
        if (errors) {
            const double stopped = processor_seconds();
            note_errors(errors, world);
            start += processor_seconds() - stopped;
        }
    }
    const double seconds = processor_seconds() - start;
    require(report_run(world) == EXIT_OK, "a run that fails has no time");
    return seconds;
}

double run_fallterm(World *world, int steps, Errors *errors)
{
    return time_steps(world_step, world, steps, errors);
}

/* A table of no steps has the rows of the present moment. */
static void step_and_trace(World *world)
{
    world_step(world);
    table_trace(world, &(TableSpec){.row_end = "\n"});
}

double run_traced(World *world, int steps, Errors *errors)
{
    const int kept = dup(STDOUT_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    require(kept >= 0 && nowhere >= 0 && fflush(stdout) == 0 && dup2(nowhere, STDOUT_FILENO) >= 0,
            "cannot redirect the output");
    const double seconds = time_steps(step_and_trace, world, steps, errors);
    require(fflush(stdout) == 0 && dup2(kept, STDOUT_FILENO) >= 0, "cannot restore the output");
    close(nowhere);
    close(kept);
    return seconds;
}
