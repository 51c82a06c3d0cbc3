/* Sustained contacts: resting, rolling, sliding and piles.
 *
 * The solver finds impulses that make the end-of-step velocities obey every contact, and each ball
 * takes its share as a steady push over the step. With Verlet this is the Moreau-Jean scheme at
 * theta = 1/2, in which the work of a contact is exactly its impulse times the mean velocity. */
#ifndef PHYSICS_SUPPORT_H
#define PHYSICS_SUPPORT_H

#include "physics/step.h"

/* These add to step->contacts. The first returns whether any fixture reaches into the box. */
bool support_find_fixtures(Step *step, int ball, const Box *near);
void support_find_pairs(Step *step);

/* Solves the contacts and bends the flights to suit. */
void support_solve(Step *step);

/* Keeps the impulses for the next step. The world must have room for a load per contact. */
void support_remember(const Step *step, World *world);

/* Notes that a contact between two balls carries a load, unless that is mere rounding. */
void support_note_pressure(Step *step, const Contact *contact);

#endif
