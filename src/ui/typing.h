/* A line of text that the user types or pastes. */
#ifndef UI_TYPING_H
#define UI_TYPING_H

#include "ui/event.h"

/* Characters add to the end, Backspace takes one off and Ctrl-U all. Nothing else has any effect,
 * and a paste can only add. */
void typing_apply(Text *line, const Event *event);

/* The end of a line that may be too long to show, after "..." if it is. */
Excerpt typing_tail(const Text *line);

#endif
