/* Draw mode: time stops, and a cursor adds, changes and deletes things. */
#ifndef UI_DRAW_DRAW_H
#define UI_DRAW_DRAW_H

#include "ui/modes/mode.h"

extern const Mode DRAW_MODE;

/* For the dialog, which has all the input while a line is edited. Each returns whether it is. */
bool draw_open_line(const Context *context);
bool draw_type(const Context *context);

#endif
