/* A frame that knows no terminal: a list of shapes, and a grid of cells. Words go straight into the
 * cells, and hide whatever is behind them. A back end then draws the shapes round the words.
 * Columns run right and rows down, from 0. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "render/shapes/shape.h"
#include "render/tile.h"

/* Words use only these inks. The terminal's own two colours are the only ones that are sure to read
 * on every theme, so the others are kept for things in the picture and for their marks. */
#define PLAIN_INK ((Ink){.color = INK_DEFAULT})
#define BOLD_INK ((Ink){.color = INK_DEFAULT, .weight = WEIGHT_BOLD})
#define DIM_INK ((Ink){.color = INK_DEFAULT, .weight = WEIGHT_DIM})
#define ALERT_INK ((Ink){.color = INK_DEFAULT, .weight = WEIGHT_REVERSE})

enum {
    WIDE_TAIL = 0,  /* the glyph of the cell under the right half of a wide character */
    CELL_MARKS = 2, /* combining characters on one glyph; any more are dropped */
};

typedef struct {
    Rune glyph;
    uint16_t marks[CELL_MARKS]; /* or 0 */
    Color color;
    Color paper;                 /* behind the glyph of a solid cell */
    unsigned char weight, layer; /* the rest of an Ink, packed: a frame is mostly copying cells */
    bool solid;                  /* it shows the Block that fits its tile */
    unsigned char surface;       /* in ASCII, how high a plank really is here; or 0 */
} Cell;

/* With pixels the cells hold only the words. */
typedef enum { GLYPHS_ASCII, GLYPHS_BRAILLE, GLYPHS_BLOCKS, GLYPHS_PIXELS } Glyphs;

typedef struct {
    Cell *cells;
    int columns, rows;
    double aspect; /* a cell's height over its width */
    ShapeList shapes;
    Glyphs glyphs; /* that the shapes were last drawn in */
    Tile *tiles;   /* by cell; only those of solid cells mean anything */
    Fitter fitter;
} Canvas;

/* Part of a canvas, with its own origin. Whatever is drawn outside it is dropped. */
typedef struct {
    Canvas *canvas;
    Rect rect;
} Pane;

/* Blanks it too. False if out of memory, and then it stays as it was. */
bool canvas_resize(Canvas *canvas, int columns, int rows);
void canvas_clear(Canvas *canvas);
void canvas_free(Canvas *canvas);

static inline Cell *canvas_cell(const Canvas *canvas, int column, int row)
{
    return &canvas->cells[row * canvas->columns + column];
}

static inline bool cell_equals(const Cell *a, const Cell *b)
{
    return a->glyph == b->glyph && a->color == b->color && a->weight == b->weight &&
           a->paper == b->paper && a->marks[0] == b->marks[0] && a->marks[1] == b->marks[1];
}

static inline bool cell_is_blank(const Cell *cell)
{
    return cell->glyph == ' ' && !cell->marks[0] && cell->weight != WEIGHT_REVERSE;
}

/* Appends every row as a line of UTF-8, without trailing blanks. Solid shapes are as if in one
 * colour. */
void canvas_write(const Canvas *canvas, Text *text);

/* Those of the cells that are in the pane. */
static inline Rect pane_clip(const Pane *pane, Rect cells)
{
    return rect_meet(cells, (Rect){0, 0, pane->rect.columns, pane->rect.rows});
}

/* The part of the pane that `area`, in the pane's own cells, covers. */
Pane pane_part(const Pane *pane, Rect area);

/* Adds a shape to the canvas's list. */
void pane_add(const Pane *pane, Shape shape);

static inline void pane_line(const Pane *pane, Vec2 from, Vec2 to, Style style)
{
    pane_add(pane, (Shape){SHAPE_LINE, style, .line = {from, to}});
}

/* NULL outside the pane. */
Cell *pane_cell(const Pane *pane, int column, int row);

/* These write words. */
void pane_put(const Pane *pane, int column, int row, Rune glyph, Ink ink);
/* Takes this cell and the next, or neither. */
void pane_put_wide(const Pane *pane, int column, int row, Rune glyph, Ink ink);
/* Adds a combining character to the glyph that covers the cell. */
void pane_combine(const Pane *pane, int column, int row, Rune mark);
void pane_put_at(const Pane *pane, Vec2 point, Rune glyph, Ink ink);
void pane_fill(const Pane *pane, Rect area, Rune glyph, Ink ink);

#endif
