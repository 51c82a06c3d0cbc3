/* The CSV forms of --print. */
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "cli/output.h"
#include "physics/world.h"

/* Each runs the world from where it is. A row comes every `stride` steps, and at both ends. */
ExitCode table_trace(World *world, long long steps, long long stride);
ExitCode table_energy(World *world, long long steps, long long stride);

ExitCode table_prediction(const World *world);
ExitCode table_comparison(const World *world, long long steps);

/* Says why the run has failed, if it has. */
ExitCode table_verdict(const World *world);

#endif
