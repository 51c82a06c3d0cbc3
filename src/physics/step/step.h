/* One step of a world's bodies. It is a small state machine, so that a caller who has keys to
 * answer can take a heavy step in slices. Only its last slice changes the bodies. */
#ifndef PHYSICS_STEP_H
#define PHYSICS_STEP_H

#include "physics/island/context.h"

typedef struct Step Step;

typedef enum {
    STEP_UNFINISHED,
    STEP_DONE,
    STEP_DONE_AT_REST, /* every body is asleep now */
    STEP_DIVERGED,
    STEP_OUT_OF_MEMORY,
} StepOutcome;

/* Working memory for any number of steps on one stage, with up to so many balls. NULL if
 * out of it. */
Step *step_new(const Stage *stage, int balls);

/* These three accept NULL. The first must follow any change to the input but the step's own. */
void step_abandon(Step *step);
void step_free(Step *step);
/* Between steps, after the store has been tidied: its sleepers still point into the old one. */
void step_follow_store(Step *step);
bool step_is_under_way(const Step *step);

/* Each does a few milliseconds of work. A step that fails changes nothing. */
StepOutcome step_begin(Step *step, const StepInput *input);
StepOutcome step_resume(Step *step);

/* By ball, as the last step left them: they tell which were born, and which were drained. */
const Body *step_bodies(const Step *step);

/* Likewise: one of the reactions that the ball owns, as a row where it stands, with its force.
 * False if it has not so many. */
bool step_reaction(const Step *step, int ball, int index, Row *row);

#endif
