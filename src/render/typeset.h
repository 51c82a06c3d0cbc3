/* Text on a canvas. It fits, wraps or drops out whole, and is never cut in the middle of a number.
 * Wide characters take two cells, combining ones none, and control characters show as '?'. */
#ifndef RENDER_TYPESET_H
#define RENDER_TYPESET_H

#include "render/canvas.h"

/* Draws all of the text, or none if it does not fit. Either way it returns the column after it, so
 * that whatever follows it on the row drops out too. */
int pane_text(const Pane *pane, int column, int row, const char *text, Ink ink);

/* Breaks lines at blanks, and inside a word only if that is longer than a line. Text that needs
 * more rows than the pane has ends in "...". */
void pane_wrap(const Pane *pane, const char *text, Ink ink);
/* The rows that pane_wrap needs for it. */
int wrapped_rows(const char *text, int columns);

/* Fields laid over a picture from the top left, like words in a paragraph. */
typedef struct {
    Pane pane;
    int column, row; /* of the next field */
} Flow;

Flow flow_new(const Pane *pane);
/* Adds a field with a blank on each side, on a new row if need be. Returns its width, or 0 if it
 * is too wide for any row. */
int flow_add(Flow *flow, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);
/* Ends the row, unless it is empty. */
void flow_break(Flow *flow);

#endif
