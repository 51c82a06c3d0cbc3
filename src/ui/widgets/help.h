/* The keys of a mode, straight from its table. */
#ifndef UI_WIDGETS_HELP_H
#define UI_WIDGETS_HELP_H

#include "ui/modes/mode.h"

/* A box in the middle of the pane, with the scene's name and title and the first group of keys. The
 * rest go on further pages, in as many columns as fit, counted from 1, and every page says how to
 * quit. */
void help_draw(const Mode *mode, const Run *run, int page, const Pane *pane);
int help_pages(const Mode *mode, const Run *run, Rect room);

/* Reminders at the foot of the pane, if the mode has any. Returns the rows that they take. */
int help_draw_hints(const Mode *mode, const Pane *pane);

#endif
