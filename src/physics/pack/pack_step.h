/* The step of a pack: it solves for its members, moves them, and judges what is to become of it. */
#ifndef PHYSICS_PACK_STEP_H
#define PHYSICS_PACK_STEP_H

#include "physics/island/context.h"
#include "physics/pack/pack.h"

typedef enum {
    PACK_GOES_ON,
    PACK_IS_STALE,  /* it has taken the step, and should be made anew */
    PACK_HAS_ENDED, /* it has taken the step, and should be released */
    PACK_REFUSES,   /* it cannot take the step, and has moved no ball */
} PackOutcome;

/* `scratch` is as in a PileProblem. It books in the context's ledger. */
PackOutcome pack_step(Pack *pack, StepContext *context, Ball *balls, Lanes *scratch);

#endif
