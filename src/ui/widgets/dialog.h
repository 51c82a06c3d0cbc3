/* The questions that guard a drawing: where to save it, and whether to drop it; and the line that
 * draw mode edits. While one is being asked it gets all the input, and the mode waits underneath.
 */
#ifndef UI_WIDGETS_DIALOG_H
#define UI_WIDGETS_DIALOG_H

#include "ui/modes/mode.h"
#include "ui/widgets/typing.h"

typedef enum {
    ASKING_NOTHING,
    ASKING_NAME,
    ASKING_REPLACE_OTHER,
    ASKING_REPLACE_CHANGED,
    ASKING_KEEP_DROPPED,
    ASKING_DISCARD,
    ASKING_DISCARD_RECOVERED,
    ASKING_LINE,
} Asking;

typedef struct {
    Asking asking;
    Request pending; /* what the user wanted when asked about an unsaved drawing */
    Typing path;
    int dropped;       /* the balls that it offers to keep */
    const char *cause; /* a sentence before the question about an unsaved drawing, or "" */
} Dialog;

void dialog_close(Dialog *dialog);

static inline bool dialog_is_open(const Dialog *dialog)
{
    return dialog->asking != ASKING_NOTHING;
}

void dialog_save_as(Dialog *dialog, const Run *run);
/* Saves to the opened file, and asks only if there is none or it has changed. */
void dialog_save(Dialog *dialog, const Context *context);
/* In draw mode: asks for a line of the scene, or a ready part. */
void dialog_edit(Dialog *dialog, const Context *context, bool part);
/* Asks about the unsaved drawing. Once that is saved or given up, `pending` is requested again. */
void dialog_guard(Dialog *dialog, Request pending, const char *cause);
/* Asks whether to delete the file of a recovered drawing, and then makes a request of that. */
void dialog_confirm_discard(Dialog *dialog, const char *path);

/* While it is open. */
void dialog_handle(Dialog *dialog, const Context *context);
void dialog_question(const Dialog *dialog, char *question, size_t size);

#endif
