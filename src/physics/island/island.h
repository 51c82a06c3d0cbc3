/* An island is the balls that links and lasting contacts join. It is stepped, cut short and put to
 * sleep as a whole. Its cost decides whether it is exact or a pile. */
#ifndef PHYSICS_ISLAND_H
#define PHYSICS_ISLAND_H

#include "physics/contact/pile_solver.h"
#include "physics/island/context.h"

typedef struct {
    Regime regime; /* exact or pile; free once it has been dissolved */
    int *members;
    int member_count;
    Touch *touches; /* that can carry an impulse; only until it is planned */
    int touch_count;
    Contact *contacts; /* of an exact island; of a pile, only the jointed ones */
    int contact_count;
    int first_row, row_count; /* of a pile, in the pile solver */
    PileEffort effort;        /* of a pile, in each half */
    double fastest, smallest; /* of a pile as planned: a speed in m/s, and a radius in m */
    double stir;      /* m²/s²; of a finished pile: the sum of its balls' squared speeds */
    bool is_squashed; /* of a pile: somewhere, by more than SQUASHED_OVERLAP */
    bool is_easing;   /* of a finished pile: correction is still moving it */
    double work;      /* J; of a pile's contacts in this step */
    double since;     /* s into the step, when its leg began */
    double duration;  /* s; of that leg as planned */
    bool is_dear; /* of an exact island: its forces took so long to find that it should be a pile */
    bool ends_early; /* the leg is too short to reach the end of the step */
} Island;

/* The islands of one step. Their members and contacts are runs of two shared arrays. */
typedef struct {
    Island *items;
    int count, capacity;
    int *members;
    int member_count, member_capacity;
    Contact *contacts;
    int contact_count, contact_capacity;
    Touches sorted; /* those of the last build, island by island, but for the largest */
    int *listed;    /* the balls of the next build */
    int listed_count;
    int *parent; /* by ball, for union-find */
    int *label;  /* by ball: during a build, one more than its island; otherwise 0 */
} Islands;

/* For the given number of balls. False if out of memory. */
bool islands_init(Islands *islands, int balls);
void islands_free(Islands *islands);

/* Empties them for a new step, and gives back memory that the last had no use for. */
void islands_begin(Islands *islands);

enum { LISTED = -1 }; /* in place of a label */

/* Has the next build put the ball in an island, even if it touches nothing. Once for each. */
static inline int islands_enlist(Islands *islands, int ball)
{
    islands->label[ball] = LISTED;
    return islands->parent[ball] = islands->listed[islands->listed_count++] = ball;
}

/* Makes islands of the balls that are enlisted or in the touches, which must all be starting a leg
 * now and be in no island. Returns the index of the first; the rest follow it. Earlier islands may
 * move. The touches are used up, and their array must be left alone until the new islands are
 * planned. */
int islands_build(Islands *islands, StepContext *context, Touches *touches);

/* Leaves its members free. */
void island_dissolve(StepContext *context, Island *island);
/* For one that has just been built. */
void island_make_pile(StepContext *context, Island *island);

/* Of an exact island: the ball's lasting contact with the partner, if it owns one; or NULL. */
const Contact *island_find_contact(const Island *island, const Flight *flight, Partner partner);

static inline BallGroup island_group(const StepContext *context, const Island *island,
                                     IntegratorId integrator)
{
    return (BallGroup){integrator, &context->forces, context->flights, island->members,
                       .count = island->member_count};
}

#endif
