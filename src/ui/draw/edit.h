/* What must follow an edit of the drawing: the run takes it in, and the user hears of it. */
#ifndef UI_DRAW_EDIT_H
#define UI_DRAW_EDIT_H

#include "ui/modes/mode.h"

/* An edit that is being tried, and may be refused. */
typedef struct {
    /* The first three are what the functions of scene/edit/drawing.h take. */
    Drawing *drawing;
    World *world;
    Error error;
    double time;        /* s; the run's, before the edit */
    Statement settings; /* likewise */
} Attempt;

Attempt attempt_begin(const Context *context);
/* Returns `done`, which says whether the edit was made. */
bool attempt_end(const Attempt *attempt, const Context *context, bool done);

bool attempt_add(const Context *context, const Statement *statement);
bool attempt_move_part(const Context *context, const Statement *statement, const Vec2 *offset);
bool attempt_replace(const Context *context, const Statement *statement,
                     const Statement *successor);

#endif
