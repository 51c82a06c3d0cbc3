/* When a world's pack is made, stepped and released. */
#ifndef PHYSICS_PACK_KEEPER_H
#define PHYSICS_PACK_KEEPER_H

#include "physics/pack/pack_step.h"
#include "physics/step/input.h"
#include "physics/step/workspace.h"

/* Once all else is ready to commit, steps the pack if there is one. If it refuses it is released,
 * and the whole step must start again. */
PackOutcome keeper_step(Workspace *work, const StepInput *input);

/* After the commit: makes, renews or releases the pack if it is time. Returns whether it has done
 * or tried any of that, which overwrites the working memory. */
bool keeper_review(Workspace *work, const StepInput *input, PackOutcome outcome);

#endif
