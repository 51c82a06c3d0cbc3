/* Draw mode: time stops, and a cursor adds, changes and deletes things. */
#ifndef UI_DRAW_DRAW_H
#define UI_DRAW_DRAW_H

#include "ui/modes/mode.h"

extern const Mode DRAW_MODE;
/* The same for a puzzle, in which only a few planks may be added. */
extern const Mode PUZZLE_MODE;

/* For the dialog, which has all the input while a line is edited or a part is chosen. Each returns
 * whether it is. */
bool draw_open_line(const Context *context);
bool draw_open_parts(const Context *context);
bool draw_type(const Context *context);

#endif
