/* Draw mode: time stops, and a cursor adds and deletes things. */
#ifndef UI_DRAW_H
#define UI_DRAW_H

#include "ui/keys.h"

extern const ModeSpec DRAW_MODE;

void draw_begin(App *app);

#endif
