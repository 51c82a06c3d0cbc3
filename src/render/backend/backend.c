#include "render/backend/backend.h"

#include "render/backend/ascii.h"
#include "render/backend/blocks.h"
#include "render/backend/braille.h"
#include "render/backend/grid.h"

typedef struct {
    void (*draw)(const Pane *pane, const Shape *shape);
    /* Cells. An ASCII glyph shows the slope of its piece, which must be a cell long to be that of
     * the curve. */
    double shortest_piece;
} Backend;

static void draw_mark_as_word(const Pane *pane, const Shape *shape)
{
    if (shape->kind != SHAPE_MARK)
        return;
    Ink ink = shape->style.ink;
    ink.layer = LAYER_WORD;
    if (ink.color != INK_DEFAULT)
        ink.color = color_toned(ink.color, TONE_VIVID);
    grid_mark(pane, &shape->mark, ink);
}

static const Backend BACKENDS[] = {
    [GLYPHS_ASCII] = {ascii_draw, 1},
    [GLYPHS_BRAILLE] = {braille_draw, 0},
    [GLYPHS_BLOCKS] = {blocks_draw, 0},
    [GLYPHS_PIXELS] = {draw_mark_as_word, 0},
};

static bool is_graph(const Shape *shape)
{
    return shape->kind == SHAPE_LINE && shape->style.stroke == STROKE_GRAPH;
}

/* Whether a piece of a graph is too short, and the next one carries it on. */
static bool takes_in(const Shape *piece, const Shape *next, double shortest)
{
    return is_graph(piece) && is_graph(next) && piece->style.ink.color == next->style.ink.color &&
           vec_distance(piece->line.from, piece->line.to) < shortest &&
           vec_distance(piece->line.to, next->line.from) == 0;
}

void backend_draw(Canvas *canvas, Glyphs glyphs)
{
    const Backend *backend = &BACKENDS[glyphs];
    const ShapeList *list = &canvas->shapes;
    canvas->glyphs = glyphs;
    for (int i = 0; i < list->count;) {
        const Shape *shape = &list->items[i++];
        Shape joined;
        while (i < list->count && takes_in(shape, &list->items[i], backend->shortest_piece)) {
            joined = *shape;
            joined.line.to = list->items[i++].line.to;
            shape = &joined;
        }
        backend->draw(&(Pane){canvas, shape->pane}, shape);
    }
}
