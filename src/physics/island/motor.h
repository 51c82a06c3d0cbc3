/* The motor of a driven plank, which stalls rather than crush a ball.
 *
 * It is a row that holds the plank to its speed. It brakes as hard as need be, but pushes only with
 * a bounded force. The bound follows the weight of all that the plank is moving, so it suits a
 * scene of any size.
 *
 * A driven plank has no mass. For the solvers' sake it is lent some, and the energy in that is kept
 * out of the books. In an exact impact it is immovable, and has a bound on its work instead. */
#ifndef PHYSICS_MOTOR_H
#define PHYSICS_MOTOR_H

#include "physics/island/narrow_phase.h"

/* Before a leg: fits the motors of a group to its other members. One that has nothing to move is at
 * its speed at once. */
void motors_fit(const StepContext *context, const BodyGroup *group);

/* In a pile, a blow is part of a leg of h seconds. This gives the motors the force for those of the
 * touches that are about to be struck. */
void motors_brace(const StepContext *context, const Touches *near, double h);

/* Sets the target of a motor's row: the mean speed over a leg of h seconds, or the speed at its
 * end. The drive may push for so many seconds. */
void motor_aim(const StepContext *context, Row *row, double h, Moment moment, double pushing_time);

/* N; the most that a belt drags any of the group with. It slips rather than drive a
 * ball into a wedge with ever more force. */
double motors_belt_force(const StepContext *context, const BodyGroup *group);

/* J; what the lent masses of a group have gained over its leg. */
double motors_lent_energy(const StepContext *context, const BodyGroup *group);

/* J; the most work that the driven planks of a group, and belts of up to `belt` m/s, may do in one
 * blow. */
double motors_hardest_blow(const BodyGroup *group, double belt);

#endif
