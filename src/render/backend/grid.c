#include "render/backend/grid.h"

#include "render/shapes/split.h"
#include "render/shapes/walk.h"

Cell *grid_cell(const Pane *pane, int column, int row)
{
    Cell *cell = pane_cell(pane, column, row);
    return cell && cell->layer != LAYER_WORD ? cell : NULL;
}

Layer grid_layer(const Pane *pane, int column, int row)
{
    const Cell *cell = pane_cell(pane, column, row);
    return cell ? (Layer)cell->layer : LAYER_BACK;
}

void grid_put(const Pane *pane, int column, int row, Rune glyph, Ink ink)
{
    Cell *cell = grid_cell(pane, column, row);
    if (cell)
        *cell = (Cell){.glyph = glyph,
                       .color = ink.color,
                       .weight = (unsigned char)ink.weight,
                       .layer = (unsigned char)ink.layer};
}

void grid_put_at(const Pane *pane, Vec2 point, Rune glyph, Ink ink)
{
    grid_put(pane, cell_index(point.x), cell_index(point.y), glyph, ink);
}

void grid_fill(const Pane *pane, Rect area, Rune glyph, Ink ink)
{
    const Rect seen = pane_clip(pane, area);
    for (int row = seen.top; row < seen.top + seen.rows; row++) {
        for (int column = seen.left; column < seen.left + seen.columns; column++)
            grid_put(pane, column, row, glyph, ink);
    }
}

Rect grid_bounds(const Pane *pane, Box box)
{
    return pane_clip(pane, rect_around(box));
}

void grid_cover(const Pane *pane, const Convex *convex, Ink ink,
                void (*paint)(const Pane *pane, int column, int row, Mask mask, Ink ink))
{
    const Rect box = grid_bounds(pane, convex_bounds(convex));
    for (int row = box.top; box.columns > 0 && row < box.top + box.rows; row++) {
        const Band band = convex_band(convex, row);
        const int last = int_min(cell_index(band.outer.right), box.left + box.columns - 1);
        for (int column = int_max(cell_index(band.outer.left), 0); column <= last; column++) {
            const Mask mask = band_samples(&band, column);
            if (mask)
                paint(pane, column, row, mask, ink);
        }
    }
}

static bool is_taken(const Pane *pane, int column, int row)
{
    const Cell *cell = pane_cell(pane, column, row);
    return !cell || cell->layer >= LAYER_BALL;
}

void grid_mark(const Pane *pane, const Mark *mark, Ink ink)
{
    const int column = cell_index(mark->at.x);
    const int row = cell_index(mark->at.y);
    const int way = column + mark->columns <= pane->rect.columns ? 1 : -1;
    if (!pane_cell(pane, column, row))
        return;
    int shift = 0;
    while (shift < mark->columns && is_taken(pane, column + way * shift, row))
        shift++;
    if (ink.layer < LAYER_BALL)
        ink.layer = LAYER_BALL;
    grid_put(pane, column + way * (shift < mark->columns ? shift : 0), row, mark->glyph, ink);
}

void grid_rule(const Pane *pane, Line line, Ink ink)
{
    const bool is_level = line.from.y == line.to.y;
    Walk walk = walk_begin(line, (Vec2){pane->rect.columns, pane->rect.rows});
    for (Vec2 point; walk_next(&walk, &point);) {
        const Cell *cell = pane_cell(pane, cell_index(point.x), cell_index(point.y));
        const Rune level = cell && cell->glyph == '|' ? '+' : '-';
        grid_put_at(pane, point, is_level ? level : '|', ink);
    }
}

void grid_arrow_head(const Pane *pane, Line line, Ink ink)
{
    const Vec2 span = vec_sub(line.to, line.from);
    grid_put_at(pane, line.to, arrow_glyph((Vec2){span.x, span.y * pane->canvas->aspect}), ink);
}

bool grid_sign(const Pane *pane, const Disc *disc, Ink ink)
{
    static const char GLYPHS[] = {[DISC_PIVOT] = '@', [DISC_ANCHOR] = '+', [DISC_DOT] = '*'};
    if (!GLYPHS[disc->kind])
        return false;
    if (grid_layer(pane, cell_index(disc->centre.x), cell_index(disc->centre.y)) != LAYER_BALL)
        grid_put_at(pane, disc->centre, (Rune)GLYPHS[disc->kind], ink);
    return true;
}

void grid_walls(const Pane *pane, Rect room, const Rune glyphs[4], Ink ink)
{
    const Rect sides[] = {{room.left, room.top - 1, room.columns, 1},
                          {room.left - 1, room.top, 1, room.rows},
                          {room.left + room.columns, room.top, 1, room.rows},
                          {room.left - 1, room.top + room.rows, room.columns + 2, 1}};
    for (int side = 0; side < 4; side++)
        grid_fill(pane, sides[side], glyphs[side], ink);
}

typedef struct {
    const Pane *pane;
    void (*draw)(const Pane *pane, const Shape *part);
} Target;

static void draw_part(const void *context, const Shape *part)
{
    const Target *target = context;
    target->draw(target->pane, part);
}

void grid_split(const Pane *pane, const Shape *figure, double flat,
                void (*draw)(const Pane *pane, const Shape *part))
{
    shape_split(figure, &(Splitter){draw_part, &(Target){pane, draw}, flat, pane->canvas->aspect});
}
