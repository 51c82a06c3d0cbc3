/* Lines in ASCII. */
#ifndef RENDER_BACKEND_ASCII_LINE_H
#define RENDER_BACKEND_ASCII_LINE_H

#include "render/canvas.h"

/* In glyphs that follow the slope. A plank has heavy ones, and a wide one is two cells thick. */
void ascii_line(const Pane *pane, Line line, const Style *style);
void ascii_bend(const Pane *pane, const Bend *bend, const Style *style);

/* In the characters of `pattern`, repeated. */
void ascii_pattern(const Pane *pane, Line line, const char *pattern, Ink ink);

/* In the character for the height at which it crosses each cell, listed from the top down. */
void ascii_dots(const Pane *pane, Line line, const char *by_depth, Ink ink);

/* How far down its cell the glyph of a shallow plank starts, from 0 to 1; NAN for any other. */
double ascii_plank_depth(Rune glyph);

/* Whether the point is truly below a plank that has a glyph in this row, in the point's column. */
bool ascii_is_under_plank(const Pane *pane, int row, Vec2 point);

#endif
