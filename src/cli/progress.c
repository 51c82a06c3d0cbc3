#include "cli/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "term/signals.h"

static const double FIRST_DELAY = 1; /* s */
static const double PERIOD = 0.2;    /* s */
enum { BAR_COLUMNS = 30, LINE_COLUMNS = 48 };

Progress progress_begin(double total_steps)
{
    const bool wanted = total_steps > 0 && isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO);
    return (Progress){.total = total_steps,
                      .next_at = wanted ? monotonic_seconds() + FIRST_DELAY : INFINITY};
}

void progress_step(Progress *progress)
{
    static const char BAR[BAR_COLUMNS + 1] = "==============================";
    progress->done++;
    if (isinf(progress->next_at) || monotonic_seconds() < progress->next_at)
        return;
    const double share = progress->done / progress->total;
    progress->shown = fprintf(stderr, "\rfallterm: [%-*.*s] %3.0f%%", BAR_COLUMNS,
                              (int)(share * BAR_COLUMNS), BAR, 100 * share) > 0;
    progress->next_at = progress->shown ? monotonic_seconds() + PERIOD : INFINITY;
}

void progress_end(Progress *progress)
{
    if (progress->shown && fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "") > 0)
        progress->shown = false;
}
