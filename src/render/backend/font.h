/* The letters of a video: ASCII, in lines. */
#ifndef RENDER_BACKEND_FONT_H
#define RENDER_BACKEND_FONT_H

#include "render/shapes/shape.h"

enum { FONT_WIDTH = 8, FONT_HEIGHT = 16, MOST_LINES_IN_A_LETTER = 20 };

/* Sets the lines of a letter, in pixels from its cell's corner, and returns their number. One that
 * the font lacks is an empty box. */
int font_lines(Rune glyph, Line lines[MOST_LINES_IN_A_LETTER]);

#endif
