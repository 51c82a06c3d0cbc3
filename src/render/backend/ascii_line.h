/* Thin lines in ASCII. */
#ifndef RENDER_BACKEND_ASCII_LINE_H
#define RENDER_BACKEND_ASCII_LINE_H

#include "render/canvas.h"

/* In glyphs that follow the slope. */
void ascii_line(const Pane *pane, Line line, Ink ink);

/* In the characters of `pattern`, repeated. */
void ascii_pattern(const Pane *pane, Line line, const char *pattern, Ink ink);

void ascii_bend(const Pane *pane, const Bend *bend, Ink ink);

/* How far down its cell the glyph of a shallow line lies, from 0 to 1; NAN for any other glyph. */
double ascii_depth(Rune glyph);

/* Half the chord of an ellipse, `offset` from its centre along the axis of half-length `along`. */
static inline double half_chord(double offset, double along, double across)
{
    return across * sqrt(greater(1 - square(offset / along), 0));
}

#endif
