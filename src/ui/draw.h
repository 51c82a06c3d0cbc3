/* Draw mode: time stops, and a cursor adds and deletes things. */
#ifndef UI_DRAW_H
#define UI_DRAW_H

#include "ui/mode.h"

extern const Mode DRAW_MODE;

#endif
