/* Editing a line of the scene as text. Up and down lead to every other statement, so also to those
 * that the cursor cannot point at. */
#ifndef UI_DRAW_PROMPT_H
#define UI_DRAW_PROMPT_H

#include "ui/draw/cursor.h"
#include "ui/widgets/typing.h"

typedef struct {
    bool open;
    int entry; /* a statement's index; the title and world lines are below 0, a new one last */
    Typing line;
    Typing original;
    bool line_ended; /* by the last character that was pasted */
    Cursor home;     /* where it was opened, and where a new line is about */
    char complaint[sizeof((Notices *)0)->message]; /* about the line as it was last entered */
} Prompt;

/* The statement is one of the scene's things. With none it offers a new line, with the cursor's x
 * and y filled in. */
void prompt_open(Prompt *prompt, const Context *context, const Cursor *cursor,
                 const Statement *statement);

/* Takes the context's event, and may close the prompt. */
void prompt_handle(Prompt *prompt, const Context *context, Cursor *cursor);

/* What the line would make, if it can be read. */
void prompt_preview(const Prompt *prompt, const Overlay *overlay);
/* At the foot of the picture; or at its head, if that would hide this row. */
void prompt_draw(const Prompt *prompt, const Overlay *overlay, int cursor_row);

#endif
