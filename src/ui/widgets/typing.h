/* A line of text that the user types or pastes. */
#ifndef UI_WIDGETS_TYPING_H
#define UI_WIDGETS_TYPING_H

#include "render/canvas.h"
#include "ui/event.h"

enum { LONGEST_TYPING = 4095 }; /* bytes */

/* All zeros is empty. */
typedef struct {
    char bytes[LONGEST_TYPING + 1]; /* followed by a NUL */
    int length;
    int caret; /* bytes before the place where the next character goes */
    int shown; /* bytes that have scrolled off to the left */
} Typing;

static inline Slice typing_slice(const Typing *line)
{
    return (Slice){line->bytes, line->length};
}

/* These leave the caret after the new text. If it does not fit they return false, and change
 * nothing. */
bool typing_start(Typing *line, Slice text);
bool typing_replace(Typing *line, int from, int to, Slice text);

/* Takes a character or one of the usual editing keys, and ignores the rest. A paste can only add.
 * False if there was no room. */
bool typing_apply(Typing *line, const Event *event);

/* Scrolls no further than it must for the caret to show in so many columns. */
void typing_scroll(Typing *line, int columns);
/* In the pane's first row, with a mark at each edge where there is more. */
void typing_draw(const Typing *line, const Pane *pane);

/* For a sentence: the part round the caret, with `mark` there and "..." for what is left out. */
Excerpt typing_excerpt(const Typing *line, const char *mark);

#endif
