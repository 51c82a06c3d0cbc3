/* Where exact physics gives way, and why.
 *
 * A ball is either lone or crowded. A lone ball's impacts are exact. A ball that another presses
 * on, or that is caught in a flurry of inelastic touches, is crowded: it may sink a little into its
 * neighbours, and its slow touches go to the contact solver. Otherwise a pile would drown in
 * ever smaller impacts. */
#ifndef PHYSICS_TOLERANCES_H
#define PHYSICS_TOLERANCES_H

/* m; an overlap this small is rounding, not an impact, so joined planks don't bump. Far from the
 * origin it grows by SLACK_PER_METRE, a few units in the last place of a coordinate. */
#define SLACK 1e-9
#define SLACK_PER_METRE 1e-15

/* A lone ball rests on something if it is within this many slacks of it, */
#define LONE_TOUCH_SLACKS 10
/* and nears or leaves it slower than this, in m/s. Any other touch is found as an impact. */
#define LONE_STILL_SPEED 1e-6

/* m/s; a smaller change of speed is rounding, and does not make a ball crowded. */
#define PRESSED_SPEED 1e-7
/* Inelastic touches in one step that do: it is collapsing into a corner or a clump. */
#define CROWDING_TOUCHES 8

/* m/s; slower touches in a pile don't bounce. */
#define PILE_SPEED 1.0
/* The rest are in radii of the smaller ball. The solver takes a pile's contacts within this gap. */
#define PILE_MARGIN 0.06
/* How much deeper a crowded ball may sink before that is an impact; half this into a fixture. */
#define PILE_SINK 0.1
/* Past this depth in a fixture it may sink no further, so nothing is squeezed through a plank. */
#define PILE_DEEPEST 0.25
/* Overlap that a pile keeps, so that easing it out does not open gaps to fall through. */
#define PILE_SLOP 0.01

/* m/s; a faster ball means that the run has diverged. */
#define DIVERGED_SPEED 1e6

#endif
