/* The keys of the present mode, straight from their table. */
#ifndef UI_HELP_H
#define UI_HELP_H

#include "ui/app.h"

/* A box in the middle of the pane, under the scene's name and title. */
void help_draw(const App *app, const Pane *pane);

/* A line of reminders in the pane's last row, if the mode has any. */
void help_draw_hints(const App *app, const Pane *pane);

#endif
