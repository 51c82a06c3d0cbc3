/* Draw mode: time stops, and a cursor adds, changes and deletes things. */
#ifndef UI_DRAW_DRAW_H
#define UI_DRAW_DRAW_H

#include "ui/draw/hand.h"
#include "ui/draw/prompt.h"
#include "ui/widgets/menu.h"

/* A loose ball that has been deleted. It has no line, so the drawing cannot bring it back. */
typedef struct {
    Ball ball;
    int depth;   /* of the drawing's edits, then */
    double time; /* s */
} Deleted;

typedef struct {
    Cursor cursor;
    Hand hand;
    Prompt prompt;
    Menu parts;       /* empty unless one is being chosen */
    Deleted *deleted; /* in this visit, the latest last */
    int deleted_count, deleted_capacity;
} Editor;

/* Hooks for any mode whose state is an Editor. */
void editor_leave(void *state);
void editor_on_mouse(const Context *context);
void editor_draw_cursor(const Overlay *overlay);
/* What is under the cursor or in hand, and the keys that suit it. */
void editor_describe(const Overlay *overlay);

/* For the dialog, which has all the input while a line is edited or a part is chosen. Each returns
 * whether it is. */
bool draw_open_line(const Context *context);
bool draw_open_parts(const Context *context);
bool draw_type(const Context *context);

#endif
