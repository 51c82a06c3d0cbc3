/* The parts of a world that a step reads and writes. */
#ifndef PHYSICS_STEP_INPUT_H
#define PHYSICS_STEP_INPUT_H

#include "physics/body/ledger.h"
#include "physics/collision/stage.h"
#include "physics/contact/contact_cache.h"
#include "physics/motion/integrator.h"
#include "physics/pack/pack.h"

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

#endif
