/* Straight lines. Their ends are in cells, and may lie anywhere. */
#ifndef RENDER_STROKE_H
#define RENDER_STROKE_H

#include "render/canvas.h"

/* In braille dots, or in ASCII glyphs that follow the slope. */
void stroke_line(const Pane *pane, Vec2 from, Vec2 to, Ink ink);

/* In braille dots, or in the characters of `pattern`, repeated. */
void stroke_pattern(const Pane *pane, Vec2 from, Vec2 to, const char *pattern, Ink ink);

/* Whether a line in this direction, in cells, is drawn with slashes or bars. */
bool stroke_is_steep(Vec2 direction);

/* The ASCII glyph for a thin line that passes through a cell: `direction` is in cells, and `depth`
 * says how far down the cell it passes, from 0 to 1. */
Rune stroke_glyph(Vec2 direction, double depth);

#endif
