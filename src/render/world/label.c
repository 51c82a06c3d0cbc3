#include "render/world/label.h"

#include <limits.h>

#include "base/array.h"
#include "render/shapes/split.h"
#include "render/shapes/walk.h"
#include "render/typeset.h"

enum {
    MOST_SHIFT = 4,     /* rows */
    MOST_SHAPES = 1000, /* that words try to keep off; among more, nowhere is clear */
};

/* Some words, and the best place that has been tried for them. */
typedef struct {
    const Pane *pane;
    const char *words;
    Rect place;
    int hidden; /* shapes that they cover there; INT_MAX until there is a place */
} Placing;

static bool is_free(const Pane *pane, Rect place)
{
    for (int row = place.top; row < place.top + place.rows; row++) {
        for (int column = place.left - 1; column <= place.left + place.columns; column++) {
            const Cell *cell = pane_cell(pane, column, row);
            if (cell && cell->layer == LAYER_WORD)
                return false;
        }
    }
    return true;
}

typedef struct {
    Rect place;
    bool *is_met;
} Probe;

static void probe_shape(const void *target, const Shape *shape)
{
    const Probe *probe = target;
    const Box box = box_of_rect(probe->place);
    if (shape->kind == SHAPE_LINE) {
        const Line line = {vec_sub(shape->line.from, box.low), vec_sub(shape->line.to, box.low)};
        *probe->is_met |= walk_begin(line, box_size(box)).left > 0;
    } else if (shape->kind == SHAPE_DISC || shape->kind == SHAPE_BLOCK) {
        const Rect both = rect_meet(rect_around(disc_bounds(&shape->disc)), probe->place);
        *probe->is_met |= both.columns > 0 && both.rows > 0;
    } else {
        shape_split(shape, &(Splitter){probe_shape, probe, 0.5, 2});
    }
}

/* Trails and grains do not count, or words would hop about among them. */
static int count_hidden(const Pane *pane, Rect place)
{
    const ShapeList *list = &pane->canvas->shapes;
    int count = 0;
    for (int i = int_max(list->count - MOST_SHAPES, 0); i < list->count; i++) {
        const Shape *shape = &list->items[i];
        bool is_met = false;
        if (shape->style.stroke != STROKE_TRAIL &&
            (shape->kind != SHAPE_DISC || shape->disc.kind != DISC_GRAIN))
            probe_shape(&(Probe){place, &is_met}, shape);
        count += is_met;
    }
    return count;
}

/* They take at most so many columns, and are wrapped to that. */
static Placing placing_of(const Pane *pane, const char *words, int most_columns)
{
    const int columns = int_max(int_min(utf8_width(slice_of(words)), most_columns), 1);
    const int rows = int_min(wrapped_rows(words, columns), pane->rect.rows);
    return (Placing){pane, words, {0, 0, columns, rows}, INT_MAX};
}

/* The place is moved into the pane, and kept if it is the best so far. */
static void try_place(Placing *placing, int left, int top, bool minds_shapes)
{
    const Pane *pane = placing->pane;
    Rect place = placing->place;
    place.left = int_max(int_min(left, pane->rect.columns - place.columns), 0);
    place.top = int_max(int_min(top, pane->rect.rows - place.rows), 0);
    if (placing->hidden == 0 || !is_free(pane, place))
        return;
    const int hidden = minds_shapes ? count_hidden(pane, place) : 0;
    if (hidden < placing->hidden) {
        placing->place = place;
        placing->hidden = hidden;
    }
}

/* If they have no place yet, rows near this one are tried, first the way of `down`: 1 or -1. */
static void put_words(Placing *placing, int left, int top, int down, Ink ink)
{
    for (int tries = 0; tries <= 2 * MOST_SHIFT && placing->hidden == INT_MAX; tries++)
        try_place(placing, left, top + (tries + 1) / 2 * (tries % 2 ? down : -down), false);
    const Pane part = pane_part(placing->pane, placing->place);
    if (placing->hidden < INT_MAX)
        pane_wrap(&part, placing->words, ink);
}

static bool is_on(const Pane *pane, Vec2 point, double margin)
{
    const Box inside =
        box_pad(box_of_rect((Rect){0, 0, pane->rect.columns, pane->rect.rows}), margin);
    return box_contains(&inside, &(Box){point, point});
}

void label_at(const Pane *pane, Vec2 point, const char *words, Ink ink)
{
    const int left = cell_index(point.x);
    const int columns = pane->rect.columns;
    if (!is_on(pane, point, 0.5))
        return;
    Placing placing = placing_of(pane, words, int_clamp(columns - 1 - left, columns / 2, columns));
    put_words(&placing, left, cell_index(point.y), 1, ink);
}

void label_beside(const Pane *pane, Vec2 point, Vec2 way, const char *words, Ink ink)
{
    if (!is_on(pane, point, pane->rect.rows / 2.0))
        return;
    Placing placing = placing_of(pane, words, pane->rect.columns);
    const int width = placing.place.columns;
    const int down = way.y < 0 ? -1 : 1;
    const int column = cell_index(point.x);
    const int row = cell_index(point.y);
    const bool is_upright = fabs(way.y) > fabs(way.x);
    const int ahead = way.x >= 0 ? column + 2 : column - 1 - width;
    const int behind = way.x >= 0 ? column - 1 - width : column + 2;
    const struct {
        int left, top;
    } places[] = {{is_upright ? column - width / 2 : ahead, is_upright ? row + down : row},
                  {ahead, row + down},
                  {is_upright ? behind : ahead, is_upright ? row + down : row - down},
                  {ahead, is_upright ? row : row + 2 * down},
                  {ahead, row - 2 * down},
                  {ahead, row - 3 * down}};
    for (int i = 0; i < COUNT_OF(places); i++)
        try_place(&placing, places[i].left, places[i].top, true);
    put_words(&placing, places[0].left, places[0].top, down, ink);
}
