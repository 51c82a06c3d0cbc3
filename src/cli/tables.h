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
    /* In a sweep each run has its table, and these make them one. */
    bool is_swept, has_header;
    const char *header_end, *row_end; /* with the line end */
} TableSpec;

/* Each runs the world from where it is. */
typedef ExitCode Table(World *world, const TableSpec *spec);
Table table_trace, table_energy, table_impacts, table_planks, table_measures, table_forces;
Table table_prediction, table_comparison;

/* Says on standard error whether the run was rough or has failed, and gives the exit code. */
ExitCode report_run(const World *world);

#endif
