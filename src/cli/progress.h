/* How far a long --print has got. It shows on standard error after a second, if that is a terminal
 * and standard output is not. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>

typedef struct {
    double total, done; /* steps */
    double next_at;     /* s; INFINITY if it is not to be shown */
    bool shown;
} Progress;

Progress progress_begin(double total_steps);
void progress_step(Progress *progress);
/* Wipes the line. */
void progress_end(Progress *progress);

#endif
