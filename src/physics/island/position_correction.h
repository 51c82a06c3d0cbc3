/* Eases overlaps out at the end of a step. Only positions move, so nothing gets a kick; the little
 * potential energy that this makes is left to show as drift. */
#ifndef PHYSICS_POSITION_CORRECTION_H
#define PHYSICS_POSITION_CORRECTION_H

#include "physics/island/projection.h"

/* After its last leg: the least move that clears every contact and gives each rod its length. */
void correct_exact(StepContext *context, IslandSolver *solver, const Island *island);

/* These three serve a pile. */
void correct_link(const StepContext *context, const Touch *touch, Separation apart);
void correct_joints(StepContext *context, IslandSolver *solver, const Island *island);
void correct_from_fixtures(const StepContext *context, const int *balls, int count);

/* Where a ball that has `arrived` somewhere ends, if other balls have `eased` it to another place:
 * not far away, and no deeper in any fixture. */
Vec2 correct_position(const StepContext *context, double radius, Vec2 arrived, Vec2 eased);

#endif
