/* One step of a set of balls. It is a small state machine, so that a caller who has keys to answer
 * can take a heavy step in slices. Only its last slice writes to the balls. */
#ifndef PHYSICS_STEP_H
#define PHYSICS_STEP_H

#include "physics/body/ledger.h"
#include "physics/collision/stage.h"
#include "physics/contact/contact_cache.h"
#include "physics/motion/integrator.h"
#include "physics/pack/pack.h"

typedef struct Step Step;

typedef struct {
    const Stage *stage;
    Ball *balls;
    ContactCache *caches; /* by ball */
    Pack *pack;
    Forces forces;
    IntegratorId integrator;
    double length; /* s */
    Ledger *ledger;
    ImpactLog *log; /* optional: for the impacts of this step alone */
} StepInput;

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
