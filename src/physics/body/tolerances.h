/* The thresholds of the methods, and the reason for each value. The constants that other files have
 * are limits of speed or memory, or belong to a formula. */
#ifndef PHYSICS_TOLERANCES_H
#define PHYSICS_TOLERANCES_H

/* ---- Touching ---- */

/* m; an overlap this small is rounding, not an impact, so joined planks don't bump. Far from the
 * origin it is SLACK_PER_METRE, a few units in the last place of a coordinate. */
#define SLACK 1e-9
#define SLACK_PER_METRE 2e-15
/* Things this many slacks apart touch. Impacts between things that touch are simultaneous. */
#define TOUCH_SLACKS 10
/* m/s; a touch is a lasting contact if it closes slower than this, */
#define LASTING_SPEED 1e-6
/* and opens slower than this, or than a fall through the width of a touch. Otherwise a ball could
 * rock in a corner for ever, on the speed that it gains by sinking through the slack. */
#define PARTING_SPEED 1e-3
/* m/s; a row that opens or closes slower than this is steady but for rounding. */
#define STEADY_SPEED 1e-12

/* ---- Time of impact ---- */

/* Rounds of conservative advancement; a direct hit takes three or four. If they run out, the time
 * reached so far is reported: too early, which is safe. */
#define ADVANCEMENT_ROUNDS 100
/* The share of the slack within which advancement has arrived. */
#define ADVANCEMENT_SLACKS 0.01
/* m/s; below this a touch is a graze, and its time is not worth correcting for the slack. */
#define GRAZING_SPEED 1e-3
/* s; a shorter leg is an instant, and dividing by its length would give only noise. */
#define INSTANT 1e-14

/* ---- Impacts ---- */

/* Radii; a lower bounce cannot be seen, and may be taken as a landing. */
#define UNSEEN_BOUNCE 0.1
/* A series of bounces at speed v under acceleration a dies out within 2 v / (a (1 - bounce)). An
 * exact impact lands only if that is under twice this many steps. */
#define LANDING_STEPS 10
/* An elastic series never dies out; it lands if a bounce lasts under twice this share of a step. */
#define ELASTIC_LANDING_STEPS 0.01
/* Rounds of bouncing at one instant, times the contacts involved, that show a jam. A ball dropped
 * on one n times lighter needs about 1.6 sqrt(n) rounds. */
#define JAM_WORK 40000

/* ---- The exact solver ---- */

/* It has converged when a sweep changes no impulse by more than this share of its size, */
#define CONVERGED_IMPULSE 1e-12
/* or no speed by more than this share of the greatest, taken as at least 1 m/s. */
#define CONVERGED_SPEED 1e-14
/* Rounds of a sweep and a direct solve. Coulomb's law can cycle, so after COULOMB_ROUNDS the
 * limits of friction stay as they are, which leaves a convex problem. */
#define SOLVER_ROUNDS 32
#define COULOMB_ROUNDS 20
/* Nearly every problem takes no more rounds than this. Until then Newton's method keeps its first
 * matrix, without the redundant rows, and the sweeps leave out the rods, which have no bounds to be
 * found. */
#define QUICK_ROUNDS 4
/* Impulses that one direct solve may find to have reached their bounds. */
#define BLOCKING_BOUNDS 32
/* It goes past each by this share of the way there, so that rounding cannot leave it short. */
#define BOUND_OVERSHOOT 1e-9
/* The share added to the diagonal of a matrix, so that redundant constraints do no harm. */
#define REGULARIZATION 1e-11
/* A row whose pivot is under this share of its diagonal is redundant. A rod has no bound that would
 * stop a huge and useless tension, so such a one is always left out. */
#define REDUNDANT_PIVOT 1e-9
/* A pivot under this share of its diagonal may show a wedge that locks itself. Where friction
 * follows the loads, those equations have no good solution. */
#define LEAST_PIVOT 1e-6
/* Multiplications that one factorization may take; a wider matrix is left to the sweeps. */
#define FACTORIZATION_WORK 2e6

/* ---- The iterative solver ---- */

/* It has converged when its duality gap is under this share of the kinetic energy, times the
 * square of the leg in steps, so that a shorter leg is a truer one. What it leaves is a creep that
 * easing must lift back, at that share of the energy in every step. */
#define CONVERGED_GAP 5e-4
/* So it has when the gap is that of rows that miss by so many m/s. */
#define SETTLED_SPEED 1e-5
/* Either way, no row may miss by enough to use this share of its give in one leg. */
#define CONVERGED_GIVE 0.2
/* The share added to the diagonal of a chain's matrix, which is singular if it is straight between
 * two anchors. It must be well over the rounding of single precision. */
#define CHAIN_REGULARIZATION 1e-5
/* Its momentum is cut back when a sweep has changed this many times more than the least so far. */
#define RESTART_GROWTH 1.3
/* After so many sweeps it is content with the second share, of the kinetic energy plus a fall by so
 * many of the smallest radii, since the next solve goes on from there. With more, a deep pile rings
 * for long enough to spoil a bounce, or far enough to be eased out and fall back for ever. A blow
 * that has to pass through it all takes up to the most. */
#define USUAL_SWEEPS 12
#define FAIR_GAP 0.02
#define SETTLING_FALL 0.015
#define MOST_SWEEPS 400
/* That share shrinks with the leg, once a step has more than so many. */
#define FAIR_LEGS 8
/* Short of the most, no row may miss by more than this share of its give in a leg, plus the pile's
 * root mean square speed v. The gap is the whole pile's: one heavy ball that sinks into light ones
 * is lost in it, and so is everything beside a ball that is wedged under a huge load. Under
 * sqrt(g r) the speed counts only as v² / sqrt(g r). What sinks is eased out again, and a lift in
 * proportion to the speed would keep a ball rocking against friction for ever. */
#define FAIR_GIVE 0.001

/* ---- The length of a leg ---- */

/* rad; the most that a spring, a damper or a drive may advance its phase in one leg. Verlet's
 * energy wobbles by a quarter of the square of this. */
#define LEG_PHASE 0.125
/* rad; the most that a row's normal may turn. */
#define LEG_TURN 0.3
/* rad; tension is a sideways spring, and this is the most of its swing that a leg may take. Verlet
 * is unstable from 2. */
#define LEG_SWING 1.2
/* The share of an island's energy that its rows may give or take in one leg. Where the step is to
 * be plain it is more, so that a pendulum shows its integrator's order; and in a pile more again.
 */
#define LEG_ERROR 2e-5
#define PLAIN_LEG_ERROR 1e-4
#define PILE_ERROR 1e-3
/* The share of an orbit's energy by which it may wobble. A change of step loses part of that. */
#define ORBIT_WOBBLE 1e-4
/* Legs in a row that could have been twice as long, before the next is. Steady legs are symmetric
 * in time, and ones that keep changing pump energy in. */
#define EASY_LEGS 30
/* An orbit that impacts cut short is not the same out as in, and waits for so many whole steps. */
#define EASY_STEPS 120
/* So does a spring whose strain is over this, since each change of step would move its energy. */
#define SMOOTH_STRAIN 0.125
/* On any other, a leg twice as long is tried as soon as its strain is expected to be under this. */
#define HOPEFUL_STRAIN 1.4
/* The most times that a step is halved, for an exact island and for a pile. */
#define MOST_HALVINGS 16
#define MOST_PILE_HALVINGS 10
/* A pile that still has this strain then may have broken the bounds that the manual gives. */
#define ROUGH_STRAIN 1.6
/* Radii; how far from its planned path a leg that is cut short may end. */
#define MOST_STRAYING 0.01

/* ---- When an island becomes a pile ---- */

/* It has more ropes than this, or more places where its bodies press on each other; */
#define EXACT_CONTACTS 48
/* or more than a few, and one solve is stopped by more bounds than this, as it is in a rough heap
 * whose contacts keep sticking and slipping; */
#define FEW_CONTACTS 12
#define COSTLY_BLOCKS 1
/* or its solver fails for so many lengths of leg, which in a heap need not come in a row: one that
 * is wedged fails now and then at any length; */
#define SOLVER_FAILURES 4
/* or a link holds so many times its strength, with that against a blow taken for a link of so many
 * metres. Only a straight chain does; one that is struck is stepped more truly as it is; */
#define STRAIGHT_OVERLOAD 30
#define STRAIGHT_LENGTH 1e-6
/* or the inelastic impacts of a ball in one step involve so many contacts, as a collapse begins. A
 * jam counts as half of them; */
#define MOST_CHATTER 1000
/* or so many legs. Galperin's 31,415 impacts must fit, and so must the shortest legs. */
#define MOST_LEGS 200000
/* It stays one for so many steps after the last of those. */
#define PILE_STEPS 30

/* ---- Piles ---- */

/* A row's give is how far it may be violated: so many radii of the smaller ball for a contact, this
 * share of its length for a link, and so many radians or metres for a stop. */
#define CONTACT_GIVE 0.06
#define LINK_GIVE 0.012
#define STOP_GIVE 0.005
/* Each of the rest is a share of the give. A violation is eased out once it is over the first, and
 * down to the second, so that easing opens no gaps to fall through. */
#define EASED_FROM 0.25
#define EASED_TO 0.15
/* A row that has used all its give may still grow by this much in a leg. */
#define LAST_GIVE 0.05
/* The solver takes the rows that would come within this of touching. */
#define PILE_MARGIN 2
/* Radii of both together; the most that two things which are near may pass each other by in a leg.
 */
#define PILE_TRAVEL 0.7

/* A row seldom bears more than this many times all the forces on its island, as a link does that
 * sags by a degree. */
#define MOST_LEVERAGE 30
/* A link gives way at that, plus the force that would stop all the motion there within this share
 * of its length. */
#define LINK_YIELD 0.01

/* ---- Motors ---- */

/* A motor's lasting force is at most this many times what would carry all that it moves, */
#define MOTOR_FORCE 10
/* and the work of a blow this many times what would bring all that to the speed of its tip. A clean
 * elastic blow takes 2. */
#define MOTOR_BLOW 4

/* ---- Position correction ---- */

/* Radii of the smallest ball nearby; the furthest that it moves a body at once. It knows only the
 * rows, and two other balls that have used their give may still be moved together by this each. */
#define MOST_CORRECTION 0.02
/* An exact island is left as it is if a ball would have to move this many times further than all
 * the errors together, and over HARMLESS_CORRECTION metres. So a straight chain between two pins,
 * which would need an infinite tension, keeps the little stretch that lets it sag. */
#define CORRECTION_LEVERAGE 16
#define HARMLESS_CORRECTION 1e-6
/* So it is if shortening its links against their loads would give it this share of its energy. */
#define CORRECTION_WORK 1e-3
/* Slacks; a rod is put right if its length is off by more. */
#define ROD_SLACKS 0.05

/* ---- Sleep ---- */

/* m/s, of a centre or a rim. An island sleeps once it has been calm for long enough, if it is */
#define CALM_SPEED 2e-3
/* a heap that is slowing down, or else is this slow, which is still but for rounding. */
#define STILL_SPEED 1e-8
/* m/s²; the root mean square of a heap that may sleep. */
#define CALM_ACCELERATION 0.02
/* m/s. A large pile always has a few loose balls that rattle in their pockets. One of them may be
 * this fast while the root mean square of them all is calm. */
#define RATTLING_SPEED 0.05
/* s, and steps at a low rate: longer than any ball lingers at the top of an arc. */
#define CALM_TIME 0.5
#define FEWEST_CALM_STEPS 4

/* ---- Limits ---- */

/* Balls in a world; sources wait at these. */
#define BALL_LIMIT 100000
#define BALL_LIMIT_WITH_ATTRACTION 2000
/* Radii; a new ball may overlap a fixture by this much, and is eased out. */
#define STARTING_OVERLAP 0.01
/* m/s; a faster ball means that the run has diverged. */
#define DIVERGED_SPEED 1e6

#endif
