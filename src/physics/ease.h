/* Eases overlaps out at the end of a step. Only positions move, so nothing gets a kick; the little
 * potential energy that this makes is left to show as drift. */
#ifndef PHYSICS_EASE_H
#define PHYSICS_EASE_H

#include "physics/step.h"

/* First this, then ease_from_fixtures for each ball, so that fixtures have the last word. */
void ease_pairs(Step *step);
void ease_from_fixtures(Step *step, int ball);

#endif
