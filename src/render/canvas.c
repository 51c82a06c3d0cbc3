#include "render/canvas.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/scalar.h"

static const double USUAL_ASPECT = 2;

bool canvas_resize(Canvas *canvas, int columns, int rows)
{
    Cell *cells = array_new(columns * rows, sizeof *cells);
    Tile *tiles = array_new(columns * rows, sizeof *tiles);
    if (!cells || !tiles) {
        free(cells);
        free(tiles);
        return false;
    }
    canvas_free(canvas);
    *canvas = (Canvas){cells, columns, rows, USUAL_ASPECT, .tiles = tiles};
    canvas_clear(canvas);
    return true;
}

void canvas_clear(Canvas *canvas)
{
    const int count = canvas->columns * canvas->rows;
    for (Cell *cell = canvas->cells; cell < canvas->cells + count; cell++)
        *cell = (Cell){.glyph = ' ', .color = INK_DEFAULT};
    canvas->shapes.count = 0;
    canvas->shapes.failed = false;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    free(canvas->shapes.items);
    free(canvas->tiles);
    fitter_free(&canvas->fitter);
    *canvas = (Canvas){0};
}

static Tile *tile_of(const Canvas *canvas, const Cell *cell)
{
    return &canvas->tiles[cell - canvas->cells];
}

static Rune plain_glyph(const Canvas *canvas, const Cell *cell)
{
    return cell->solid ? tile_silhouette(tile_of(canvas, cell)) : cell->glyph;
}

static void write_cell(const Canvas *canvas, const Cell *cell, Text *text)
{
    if (cell->glyph != WIDE_TAIL)
        utf8_append(text, plain_glyph(canvas, cell));
    for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
        utf8_append(text, cell->marks[i]);
}

void canvas_write(const Canvas *canvas, Text *text)
{
    for (int row = 0; row < canvas->rows; row++) {
        int length = canvas->columns;
        while (length > 0 && plain_glyph(canvas, canvas_cell(canvas, length - 1, row)) == ' ')
            length--;
        for (int column = 0; column < length; column++)
            write_cell(canvas, canvas_cell(canvas, column, row), text);
        text_add(text, "\n");
    }
}

Pane pane_part(const Pane *pane, Rect area)
{
    const Rect whole = pane->rect;
    const int left = int_clamp(area.left, 0, whole.columns);
    const int top = int_clamp(area.top, 0, whole.rows);
    Pane part = *pane;
    part.rect = (Rect){whole.left + left, whole.top + top,
                       int_clamp(area.left + area.columns, left, whole.columns) - left,
                       int_clamp(area.top + area.rows, top, whole.rows) - top};
    return part;
}

void pane_add(const Pane *pane, Shape shape)
{
    ShapeList *list = &pane->canvas->shapes;
    shape.pane = pane->rect;
    if (ARRAY_RESERVE(list->items, list->capacity, list->count + 1))
        list->items[list->count++] = shape;
    else
        list->failed = true;
}

Cell *pane_cell(const Pane *pane, int column, int row)
{
    const Rect rect = pane->rect;
    if (column < 0 || column >= rect.columns || row < 0 || row >= rect.rows)
        return NULL;
    return canvas_cell(pane->canvas, rect.left + column, rect.top + row);
}

static Cell cell_of(Rune glyph, Ink ink)
{
    return (Cell){.glyph = glyph,
                  .color = ink.color,
                  .weight = (unsigned char)ink.weight,
                  .layer = LAYER_WORD};
}

/* No terminal can show half of a wide character, so covering one half blanks the other. */
static void blank_other_half(const Canvas *canvas, Cell *cell)
{
    const Cell *end = canvas_cell(canvas, 0, canvas->rows);
    if (cell->glyph == WIDE_TAIL)
        cell[-1] = cell_of(' ', PLAIN_INK);
    else if (cell + 1 < end && cell[1].glyph == WIDE_TAIL)
        cell[1] = cell_of(' ', PLAIN_INK);
}

void pane_put(const Pane *pane, int column, int row, Rune glyph, Ink ink)
{
    Cell *cell = pane_cell(pane, column, row);
    if (!cell)
        return;
    blank_other_half(pane->canvas, cell);
    *cell = cell_of(glyph, ink);
}

void pane_put_wide(const Pane *pane, int column, int row, Rune glyph, Ink ink)
{
    if (!pane_cell(pane, column, row) || !pane_cell(pane, column + 1, row))
        return;
    pane_put(pane, column, row, glyph, ink);
    pane_put(pane, column + 1, row, WIDE_TAIL, ink);
}

void pane_combine(const Pane *pane, int column, int row, Rune mark)
{
    Cell *cell = pane_cell(pane, column, row);
    if (!cell || mark > UINT16_MAX)
        return;
    if (cell->glyph == WIDE_TAIL)
        cell--;
    for (int i = 0; i < CELL_MARKS; i++) {
        if (cell->marks[i] == 0) {
            cell->marks[i] = (uint16_t)mark;
            return;
        }
    }
}

void pane_put_at(const Pane *pane, Vec2 point, Rune glyph, Ink ink)
{
    pane_put(pane, cell_index(point.x), cell_index(point.y), glyph, ink);
}

void pane_fill(const Pane *pane, Rect area, Rune glyph, Ink ink)
{
    const Rect seen = pane_clip(pane, area);
    for (int row = seen.top; row < seen.top + seen.rows; row++) {
        for (int column = seen.left; column < seen.left + seen.columns; column++)
            pane_put(pane, column, row, glyph, ink);
    }
}
