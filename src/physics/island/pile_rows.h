/* The rows of a pile for one leg: which touches they are, where they stand, and what they aim at.
 * pile.h tells the method that they serve. */
#ifndef PHYSICS_PILE_ROWS_H
#define PHYSICS_PILE_ROWS_H

#include "physics/island/near_touches.h"
#include "physics/island/pace.h"
#include "physics/solver/row_block.h"

/* What a leg knows of a block's rows, beside the solver's part. */
typedef struct {
    Partner partners[LANES];
    LaneAxes first; /* the first half's impulses */
    Lanes gap;      /* m; where they were last placed */
    Lanes rebound;  /* m/s; the speed of parting at the end, for a row that bounces; or 0 */
} BlockNotes;

/* J; that rows have done. */
typedef struct {
    double contacts; /* and ropes, stops, and rods that are giving way */
    double rods;
    double drives; /* motors and belts */
} RowWork;

typedef struct {
    /* The caller sets these three. */
    Strength strength;
    double belt_grip; /* N s; the most that a belt gives in the leg */
    bool is_jammed;   /* nothing bounces */

    bool is_adrift; /* every row pushes two balls equally and oppositely */
    RowBlocks blocks;
    BlockNotes *notes; /* by block */
    int note_capacity;
    /* For each row, in the order of the touches: LANES times its block plus its lane. Until it is
     * dealt, its index among those. */
    int *places;
    int count, place_capacity;
} PileRows;

/* For so many bodies. False if out of memory. */
bool pile_rows_init(PileRows *rows, int bodies);
void pile_rows_free(PileRows *rows);

/* Makes rows of those touches that the bodies' free legs of h seconds would bring near, with the
 * velocities as the bodies start. Each has its first guess as its total, but has not yet given it.
 */
void pile_rows_make(PileRows *rows, StepContext *context, const Touches *near, double h);

/* Gives those guesses, with the velocities now the free means. */
void pile_rows_warm_start(const PileRows *rows, const StepContext *context, double h);

/* Moves the rows to the end of the leg. Returns the strain of their tensions. */
double pile_rows_move(const PileRows *rows, const StepContext *context, double h);

/* Gives the first guesses for the second half, with the velocities now the free ones at the end. */
void pile_rows_carry_on(const PileRows *rows);

/* Adds the work of one half's impulses, with the velocities u for that half. */
void pile_rows_book(const PileRows *rows, bool is_second_half, RowWork *work);

/* Appends their forces to the store, for owners whose runs are empty. A bounce is counted instead,
 * at the given time. */
void pile_rows_keep(const PileRows *rows, StepContext *context, double h, double time);

/* The greatest share of its give that any has used. */
double pile_rows_worst(const PileRows *rows, const StepContext *context);

/* Aims them at the moves that would ease their violations out, as if those took a second. */
void pile_rows_aim_at_easing(const PileRows *rows, const StepContext *context);

#endif
