/* The CSV forms of --print. */
#ifndef CLI_TABLES_H
#define CLI_TABLES_H

#include "cli/output.h"
#include "physics/world.h"

/* What the options ask of a table. */
typedef struct {
    long long steps;
    long long stride; /* between rows, which also come at both ends */
    int ball;         /* the id of the chosen one */
    bool only_ball;   /* rows about others are left out */
    bool equal_cost;
} TableSpec;

/* Each runs the world from where it is. */
ExitCode table_trace(World *world, const TableSpec *spec);
ExitCode table_energy(World *world, const TableSpec *spec);
ExitCode table_impacts(World *world, const TableSpec *spec);

ExitCode table_prediction(const World *world, const TableSpec *spec);
ExitCode table_comparison(const World *world, const TableSpec *spec);

/* Says why the run has failed, if it has. */
ExitCode table_verdict(const World *world);

#endif
