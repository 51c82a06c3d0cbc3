/* The rows of a pile for one leg: where they stand, what they aim at, and the work that they do.
 * pile.h tells the method that they serve. */
#ifndef PHYSICS_PILE_ROWS_H
#define PHYSICS_PILE_ROWS_H

#include "physics/island/pace.h"
#include "physics/island/pile_layout.h"

/* What a leg knows of a block's rows, beside the solver's part. */
typedef struct {
    LaneAxes first;  /* the first half's impulses */
    Lanes gap;       /* m; where they were last placed */
    Lanes span;      /* m; the distance that each keeps; see span_of */
    Lanes rebound;   /* m/s; the speed of parting at the end, for a row that bounces; or 0 */
    IntLanes is_rod; /* and has not given way, so that it should do no work */
} BlockNotes;

/* J; that rows have done. */
typedef struct {
    double contacts; /* and ropes, stops, and rods that are giving way */
    double rods;
    double drives; /* motors and belts */
} RowWork;

typedef struct {
    /* The caller sets these, and the blocks' velocities and masses. */
    Strength strength;
    double belt_grip; /* N s; the most that a belt gives in the leg */
    bool is_jammed;   /* nothing bounces */
    Lanes *surfaces;  /* by ball: its radius, friction, rolling resistance and bounce */
    Lanes *probes;    /* by body: velocities that are only read */

    bool is_adrift; /* every row pushes two balls equally and oppositely */
    RowWork work;   /* in this leg */
    double worst;   /* the greatest share of its give that any has used by the end */
    RowBlocks blocks;
    BlockNotes *notes; /* by block */
    int note_capacity;
    PileLayout layout;
} PileRows;

/* For so many bodies. False if out of memory. */
bool pile_rows_init(PileRows *rows, int bodies);
void pile_rows_free(PileRows *rows);

/* Makes rows of those touches that the bodies' free legs of h seconds would bring near, and gives
 * their first guesses. `probes` are the velocities at the start, and `velocities` the free means.
 */
void pile_rows_make(PileRows *rows, StepContext *context, const Touches *near, double h);

/* Books the first half, with `probes` now its u, and moves the rows to the end of the leg, with
 * `velocities` the means. Returns the strain of the rods and ropes. */
double pile_rows_move(PileRows *rows, const StepContext *context, double h);

/* Gives the first guesses for the second half, with `velocities` now the free ones at the end.
 * `reweighs` if some mass has changed. */
void pile_rows_carry_on(const PileRows *rows, bool reweighs);

/* Books the second half, with `probes` now its u. */
void pile_rows_book(PileRows *rows);

/* Appends their forces to the store, for owners whose runs are empty. A bounce is counted instead,
 * at the given time. */
void pile_rows_keep(const PileRows *rows, StepContext *context, double h, double time);

/* Aims them at the moves that would ease their violations out, as if those took a second. */
void pile_rows_aim_at_easing(const PileRows *rows, const StepContext *context);

#endif
