/* What the back ends that draw in cells have in common. */
#ifndef RENDER_BACKEND_GRID_H
#define RENDER_BACKEND_GRID_H

#include "render/canvas.h"
#include "render/shapes/convex.h"

/* NULL outside the pane, and where there is a word. */
Cell *grid_cell(const Pane *pane, int column, int row);

/* LAYER_BACK outside the pane. */
Layer grid_layer(const Pane *pane, int column, int row);

void grid_put(const Pane *pane, int column, int row, Rune glyph, Ink ink);
void grid_put_at(const Pane *pane, Vec2 point, Rune glyph, Ink ink);
void grid_fill(const Pane *pane, Rect area, Rune glyph, Ink ink);

/* The cells of the pane that the box touches. */
Rect grid_bounds(const Pane *pane, Box box);

/* Calls `paint` for each cell of the pane in which the thing covers any samples. */
void grid_cover(const Pane *pane, const Convex *convex, Ink ink,
                void (*paint)(const Pane *pane, int column, int row, Mask mask, Ink ink));

void grid_mark(const Pane *pane, const Mark *mark, Ink ink);

/* In '-' and '|', with a '+' where a level one crosses an upright one that was there before. */
void grid_rule(const Pane *pane, Line line, Ink ink);

/* One character, at the line's end. */
void grid_arrow_head(const Pane *pane, Line line, Ink ink);

/* Draws a pivot, an anchor or a dot as one character. False for any other disc. */
bool grid_sign(const Pane *pane, const Disc *disc, Ink ink);

/* Round the cells of a room. The glyphs are those of the ceiling, left, right and floor. */
void grid_walls(const Pane *pane, Rect room, const Rune glyphs[4], Ink ink);

/* Hands the parts of a figure to `draw`. See Splitter for `flat`. */
void grid_split(const Pane *pane, const Shape *figure, double flat,
                void (*draw)(const Pane *pane, const Shape *part));

#endif
