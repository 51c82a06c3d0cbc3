/* Every constant that changes the result of a run, and the reason for its value. */
#ifndef PHYSICS_TOLERANCES_H
#define PHYSICS_TOLERANCES_H

/* ---- Touching ---- */

/* m; an overlap this small is rounding, not an impact, so joined planks don't bump. Far from the
 * origin it grows by SLACK_PER_METRE, a few units in the last place of a coordinate. */
#define SLACK 1e-9
#define SLACK_PER_METRE 1e-15
/* Things this many slacks apart touch. Impacts between things that touch are simultaneous. */
#define TOUCH_SLACKS 10
/* m/s; a touch is a lasting contact if it closes slower than this, */
#define LASTING_SPEED 1e-6
/* and opens slower than this, or than a fall through the width of a touch. Otherwise a ball could
 * rock in a corner for ever, on the speed that it gains by sinking through the slack. */
#define PARTING_SPEED 1e-3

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

/* A series of bounces at speed v under acceleration a dies out within 2 v / (a (1 - bounce)). If
 * that is under twice this many steps, the ball lands at once instead. */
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
/* Impulses that one direct solve may find to have reached their bounds. */
#define BLOCKING_BOUNDS 12
/* The share added to the diagonal of a matrix, so that redundant constraints do no harm. */
#define REGULARIZATION 1e-11
/* A rod whose pivot is under this share of its diagonal is redundant. It has no bound that would
 * stop a huge and useless tension, so it is left out. */
#define REDUNDANT_PIVOT 1e-9
/* The least share of a diagonal that may be left as its pivot, where friction follows the loads. A
 * smaller one shows a wedge that locks itself, for which those equations have no good solution. */
#define LEAST_PIVOT 1e-6
/* Multiplications that one factorization may take; a wider matrix is left to the sweeps. */
#define FACTORIZATION_WORK 2e6

/* ---- Shorter legs ---- */

/* rad; the most that a contact's normal may turn in one leg. */
#define LEG_TURN 0.3
/* rad; tension is a sideways spring, and this is the most of its swing that a leg may take. Verlet
 * is unstable from 2. */
#define LEG_SWING 1.2
/* The share of a linkage's energy that its links may give or take in one leg. */
#define LEG_ERROR 5e-4
/* Radii; how far from its planned path a leg that is cut short may end. */
#define MOST_STRAYING 0.01
/* Times that a leg is shortened before its island is given up as a pile, */
#define LEG_ATTEMPTS 6
/* the factor by which it is when the solver has failed, */
#define LEG_SHORTENING 4
/* and the most legs that the rest of a step is cut into. */
#define MOST_LEGS 65536

/* ---- When an island becomes a pile ---- */

/* It has more ropes than this, or more places where balls press on each other; */
#define EXACT_CONTACTS 48
/* or more than this where they touch, which shrinks in a world of even more balls. */
#define EXACT_TOUCHES 2000
/* Or it needs short legs because a link holds this many times all the forces on it, */
#define MOST_LEVERAGE 30
/* or only this many where a hinged plank holds it, which may go on to pull it straight. */
#define MOST_HINGED_LEVERAGE 10
/* Or one of its balls has used up its patience: inelastic impacts with other balls in one step.
 * The balls of a world share PATIENCE, within these bounds, so that a crowd stays quick. */
#define PATIENCE 2048
#define LEAST_PATIENCE 8
#define MOST_PATIENCE 256
/* Or its balls press on each other at more places than their patience divided by this. */
#define PATIENCE_PER_CONTACT 3
/* Or those places, times the factorizations of one solve, come to this. In a rough heap that is
 * settling, Coulomb's law may cycle through a hundred of them at every step. */
#define DEAR_SOLVE 1000
/* Or one of its balls has had this many events of any kind. Galperin's 31,415 impacts must fit. */
#define EVENTS_PER_BALL 50000
/* Once a step's events have moved STEP_WORK balls and contacts, plus so many for each ball, far
 * fewer are enough. That bounds the time of any step. */
#define STEP_WORK 400000
#define STEP_WORK_PER_BALL 1000
#define HURRIED_EVENTS_PER_BALL 64

/* Every event of balls that attract each other takes all their forces again. So more than this many
 * finish the step as a pile after their first, though their impacts stay hard. */
#define EXACT_STARS 48

/* ---- Piles ---- */

/* m/s; slower touches in a pile don't bounce. */
#define PILE_SPEED 1.0
/* Passes that draw free balls into a pile at the start of a step; any more follow a step later. */
#define SPREADING_ROUNDS 3
/* The fewest and the most sweeps in each half of a step. A sweep passes a load through only a few
 * layers, so a pile gets one for every LAYERS_PER_SWEEP of its depth. */
#define PILE_SWEEPS 4
#define MOST_PILE_SWEEPS 14
#define LAYERS_PER_SWEEP 3
/* So many of those solve for friction too. */
#define PILE_ROUNDS 2
/* Radii; past this mean overlap a pile gets a sweep for each OVERLAP_PER_SWEEP, up to so many. */
#define SQUASHED_OVERLAP 0.025
#define OVERLAP_PER_SWEEP 0.001
#define SQUASHED_SWEEPS 40
/* Heavy balls on light ones need more rounds. A world can afford this over its number of balls. */
#define SHARED_SWEEPS 2400
#define MOST_SHARED_SWEEPS 100
/* The rows of a pile take turns from several sets of stripes: one more for so many contacts. */
#define PILE_STRIPE_SETS 4
#define PILE_STRIPED_CONTACTS 64
/* A pile's rods and hinges are solved after every few sweeps, and at least so often
 * in each half. */
#define SWEEPS_PER_JOINT_ROUND 2
#define FEWEST_JOINT_ROUNDS 4
/* That goes on until no speed changes by more than this, in m/s, while the world can afford it: for
 * SHARED_JOINT_ROUNDS over the number of its balls, or MOST_JOINT_ROUNDS. */
#define SETTLED_JOINT_SPEED 1e-4
#define SHARED_JOINT_ROUNDS 8000
#define MOST_JOINT_ROUNDS 64
/* How many times the stiffness that a link has in excess damps its turning. */
#define LINK_DAMPING 6
/* Successive over-relaxation: each normal impulse between balls overshoots by up to this. The
 * slow squashing of a deep pile then converges about w / (2 - w) times sooner, at no cost. */
#define OVER_RELAXATION 1.92
/* With few sweeps it overshoots less, so as to leave no more than this share of the error. */
#define ERROR_LEFT_BY_SWEEPS 0.2
/* A ball of a pile that is knocked about this often in one step, by things no lighter than itself,
 * is jammed when it next hits the floor. It stops, and the others meet it as part of that. */
#define JAMMED_KNOCKS 32
/* The rest are in radii of the smaller ball. The solver takes a pile's contacts within this gap. */
#define PILE_MARGIN 0.06
/* How much deeper a ball may sink in a step before that is an impact. */
#define PILE_SINK 0.05
/* Past this depth in a fixture it may sink no further, so nothing is squeezed through a plank. */
#define PILE_DEEPEST 0.25
/* Overlap that a pile keeps, so that correcting it does not open gaps to fall through. */
#define PILE_SLOP 0.01
/* A gap over which two balls go on pressing. Correction opens such gaps, and if they let go, a deep
 * pile would keep shedding and taking up its load for a minute. */
#define PILE_HOLD 0.015
/* A pile is not calm while correction moves one of its balls this far in a step; or far less,
 * while any overlap is over SQUASHED_OVERLAP. A pile that is wedged must still get to sleep. */
#define CALM_CORRECTION 5e-4
#define STUCK_CORRECTION 2e-5
/* An overlap this little past the slop is only rounding in single precision. */
#define PILE_SLOP_NOISE 1e-6
/* The stretch that a rod or rope of a pile keeps, as a share of its length. */
#define LINK_SLOP 0.002

/* ---- Packs ---- */

/* Balls in piles. Fewer are cheap enough as they are. */
#define PACK_FEWEST 200
/* The most other balls that a pack takes in, as a share of those. */
#define PACK_LOOSE 0.3
/* The most bounces in the step before, for each of them. */
#define PACK_BOUNCES 0.0002
/* The most that its radii and its masses may differ by, as factors. Heavy balls on light ones
 * settle sooner as a pile. */
#define PACK_SIZES 3
#define PACK_MASSES 10
/* Radii a step; the greatest root mean square speed. A faster pile changes its contacts so soon
 * that keeping them does not pay. */
#define PACK_TRAVEL 0.08
/* A member's reach is so many radii, or more if it is loose and so may fall, plus the way that its
 * speed takes it in so many steps. */
#define PACK_REACH 0.25
#define PACK_LOOSE_REACH 0.6
#define PACK_REACH_STEPS 8
/* A reach is widened when so many more steps like the last would take its member past this share of
 * it. If more members than this need that at once, a new pack is cheaper. */
#define PACK_WIDENING_STEPS 2
#define PACK_WORN_REACH 0.9
#define PACK_MOST_WIDENED 400
/* A pair is only watched, until so many steps like the last would bring it within so many radii. */
#define PACK_WARNING_STEPS 1.5
#define PACK_NEAR 0.03
/* A pack never drops a pair, so it is made anew once its work has grown by this factor. So many
 * watched pairs cost as much as a row. */
#define PACK_GROWTH 1.06
#define PACK_WATCHES_PER_ROW 32
/* A loose ball is part of a pile if it is within this many times that distance of one of its own.
 */
#define PACK_POCKET 1.3
/* A pack has better first guesses than a pile. So where a pile would take this many sweeps in a
 * round, it is deep, and has a single round of so many, and then so many more. */
#define PACK_DEEP_SWEEPS 6
#define PACK_SWEEPS 5
#define PACK_TAIL_SWEEPS 4
/* A deep pack rings at up to this many times the speed that gravity gives in half a step. After
 * each step, a slower member loses this share of the last half's change in its speed. */
#define PACK_RINGING 2.5
#define PACK_DAMPING 0.8
/* Under this many times that speed, what is left of the ringing counts as calm. */
#define PACK_HUM 0.25
/* The sweeps of its position correction while it is squashed. */
#define PACK_DEEP_EASING 3
/* The share by which its position correction overshoots. As with the impulses, that lets a deep
 * pile rise out of its overlaps many times sooner. */
#define PACK_OVERSHOOT 0.9
/* Members may doze once no more than this share of them are restless, and more of them do whenever
 * those have become so many times fewer. So many layers round each stay awake. */
#define PACK_RESTLESS 0.05
#define PACK_FEWER_RESTLESS 4
#define PACK_AWAKE_HOPS 6
/* Steps until its dozers are chosen anew. With none, it is released for a while, so that a heap in
 * it that is calm may fall asleep. */
#define PACK_LIFE 240
/* Steps from a failed try to the next. Packs that do not last double that, up to the longest. */
#define PACK_PAUSE 4
#define LONGEST_PACK_PAUSE 8
/* m/s; a smaller change in a member's velocity is rounding in single precision, not a touch. */
#define PACK_TOUCH_SPEED 3e-5

/* ---- Driven planks ---- */

/* One stalls if a blow takes it over this many rounds of bouncing, */
#define STALL_ROUNDS 16
/* or this many times the work that the balls have to show for it, */
#define STALL_WORK 6
/* or speeds a ball up by this many times the speed of its tip; */
#define STALL_SPEED 4
/* or if a lasting push takes this many times the force that would carry them all round; */
#define STALL_FORCE 20
/* or if it hits a ball of a pile that has had so many knocks in this step; */
#define STALL_KNOCKS 3
/* or if it has squeezed a ball by this many radii. */
#define STALL_DEPTH 0.08

/* ---- Position correction ---- */

/* Radii; the furthest that it moves a ball in a step. With PILE_DEEPEST it stays under 1, so a
 * centre cannot cross a plank. */
#define MOST_CORRECTION 0.3
/* An exact island is left as it is if a ball would have to move this many times further than all
 * the errors together, and over HARMLESS_CORRECTION metres. So a straight chain between two pins,
 * which would need an infinite tension, keeps the little stretch that lets it sag. */
#define CORRECTION_LEVERAGE 16
#define HARMLESS_CORRECTION 1e-6
/* The most sweeps over a squashed pile's pairs, in a world of few balls. Others get one. */
#define CORRECTION_SWEEPS 4
/* Rounds over the ropes and the rods of a pile. */
#define ROPE_CORRECTION_ROUNDS 4
#define ROD_CORRECTION_ROUNDS 8
/* Slacks; a rod is put right if its length is off by more. */
#define ROD_SLACKS 0.05
/* Rounds over a ball's fixtures; in a corner, leaving one presses it into the other. */
#define CORRECTION_ROUNDS 4

/* ---- Sleep ---- */

/* m/s, of a centre or a rim. An island sleeps once it has been calm for long enough, if it is */
#define CALM_SPEED 2e-3
/* a heap that is slowing down, or else is this slow, which is still but for rounding. */
#define STILL_SPEED 1e-8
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
