/* What draw mode has in hand between two keys: a new plank, a new rod, or a thing being moved. */
#ifndef UI_DRAW_HAND_H
#define UI_DRAW_HAND_H

#include "ui/draw/cursor.h"

typedef enum { HAND_EMPTY, HAND_PLANK, HAND_ROD, HAND_MOVED } HandKind;

typedef struct {
    HandKind kind;
    Vec2 from;   /* m; where a plank begins, or where the cursor would leave a thing as it is */
    double bend; /* degrees; of a plank, new or moved */
    bool smooth; /* a new plank bends as it must to carry on from the one that it joins */
    int ball;    /* that a rod holds, by its number in the scene */
    int line;    /* of the statement that is being moved */
} Hand;

void hand_begin_plank(Hand *hand, const Spot *spot);
/* These two say why, if the target will not do. */
void hand_begin_rod(Hand *hand, const Context *context, Target target);
void hand_pick_up(Hand *hand, const Context *context, const Spot *spot, Target target);

/* Bends the plank in hand a step either way; with an empty hand, the target. */
void hand_bend(Hand *hand, const Context *context, const Spot *spot, Target target, int direction);

/* Makes the edit. If that is refused, a rod or a moved thing stays in hand. Returns the line of the
 * plank or thing that has been put down, or else 0. */
int hand_put_down(Hand *hand, const Context *context, const Spot *spot);

/* The preview, and its figures. */
void hand_draw(const Hand *hand, const Overlay *overlay, const Spot *spot);

#endif
