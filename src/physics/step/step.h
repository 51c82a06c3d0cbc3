/* One step of a set of balls. It is a small state machine, so that a caller who has keys to answer
 * can take a heavy step in slices. Only its last slice writes to the balls. */
#ifndef PHYSICS_STEP_H
#define PHYSICS_STEP_H

#include "physics/step/input.h"

typedef struct Step Step;

typedef enum {
    STEP_UNFINISHED,
    STEP_DONE,
    STEP_DONE_AT_REST, /* every ball is asleep now */
    STEP_DIVERGED,
    STEP_OUT_OF_MEMORY,
} StepOutcome;

/* Working memory for any number of steps on one stage, with up to so many balls. NULL if
 * out of it. */
Step *step_new(const Stage *stage, int balls);

/* These two accept NULL. The first must follow any change to the input but the step's own. */
void step_abandon(Step *step);
void step_free(Step *step);

/* Does a few milliseconds of work. A step that fails changes nothing. */
StepOutcome step_work(Step *step, const StepInput *input);

#endif
