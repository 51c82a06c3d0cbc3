#include "render/world/label.h"

#include "render/typeset.h"

enum { MOST_SHIFT = 4 }; /* rows */

static bool is_free(const Pane *pane, Rect place)
{
    for (int row = place.top; row < place.top + place.rows; row++) {
        for (int column = place.left - 1; column <= place.left + place.columns; column++) {
            const Cell *cell = pane_cell(pane, column, row);
            if (cell && cell->layer == LAYER_WORD)
                return false;
        }
    }
    return place.top >= 0 && place.top + place.rows <= pane->rect.rows;
}

/* Other rows are tried in turn, first the way of `down`, which is 1 or -1. */
static void put_words(const Pane *pane, int left, int top, int down, const char *words, Ink ink)
{
    const int columns = int_min(utf8_width(slice_of(words)), pane->rect.columns);
    if (columns < 1)
        return;
    const int rows = int_min(wrapped_rows(words, columns), pane->rect.rows);
    const Rect wanted = {int_clamp(left, 0, pane->rect.columns - columns),
                         int_clamp(top, 0, pane->rect.rows - rows), columns, rows};
    Rect place = wanted;
    for (int tries = 1; !is_free(pane, place); tries++) {
        if (tries > 2 * MOST_SHIFT)
            return;
        place.top = wanted.top + (tries + 1) / 2 * (tries % 2 ? down : -down);
    }
    const Pane part = pane_part(pane, place);
    pane_wrap(&part, words, ink);
}

static bool is_on(const Pane *pane, Vec2 point, double margin)
{
    const Box inside =
        box_pad(box_of_rect((Rect){0, 0, pane->rect.columns, pane->rect.rows}), margin);
    return box_contains(&inside, &(Box){point, point});
}

void label_at(const Pane *pane, Vec2 point, const char *words, Ink ink)
{
    if (is_on(pane, point, 0.5))
        put_words(pane, cell_index(point.x), cell_index(point.y), 1, words, ink);
}

void label_beside(const Pane *pane, Vec2 point, Vec2 way, const char *words, Ink ink)
{
    const int width = utf8_width(slice_of(words));
    const int down = way.y < 0 ? -1 : 1;
    const int column = cell_index(point.x);
    if (!is_on(pane, point, pane->rect.rows / 2.0))
        return;
    if (fabs(way.y) > fabs(way.x))
        put_words(pane, column - width / 2, cell_index(point.y) + down, down, words, ink);
    else
        put_words(pane, way.x > 0 ? column + 2 : column - 1 - width, cell_index(point.y), down,
                  words, ink);
}
