/* A puzzle before it runs: draw mode, but only for a few planks of the player's own. */
#ifndef UI_DRAW_PUZZLE_H
#define UI_DRAW_PUZZLE_H

#include "ui/modes/mode.h"

extern const Mode PUZZLE_MODE;

#endif
