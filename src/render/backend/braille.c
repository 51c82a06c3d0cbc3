#include "render/backend/braille.h"

#include "render/backend/grid.h"
#include "render/backend/walk.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE_BLANK = 0x2800, BRAILLE_DOTS = 0xff };

static const double FLAT = 0.1; /* columns */

/* Dots of radius, below which a ring would have no hole. */
static const double SMALLEST_RING = 2.2;
/* Dots; a grain is drawn this much smaller, so that a pile is not one solid block. */
static const double GRAIN_GAP = 0.55;

static const Rune WALLS[] = {0x28c0, 0x28b8, 0x2847, 0x281b};

static Vec2 in_dots(Vec2 cells)
{
    return (Vec2){cells.x * DOTS_ACROSS, cells.y * DOTS_DOWN};
}

/* The cell of a dot, if it can be drawn in. */
static const Cell *cell_under(const Pane *pane, int x, int y)
{
    return x < 0 || y < 0 ? NULL : grid_cell(pane, x / DOTS_ACROSS, y / DOTS_DOWN);
}

static void put_dot(const Pane *pane, int x, int y, Ink ink)
{
    static const Rune BITS[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    const Cell *cell = cell_under(pane, x, y);
    if (!cell)
        return;
    const bool dotted = (cell->glyph & ~(Rune)BRAILLE_DOTS) == BRAILLE_BLANK;
    const Rune glyph =
        (dotted ? cell->glyph : BRAILLE_BLANK) | BITS[y % DOTS_DOWN][x % DOTS_ACROSS];
    grid_put(pane, x / DOTS_ACROSS, y / DOTS_DOWN, glyph, ink);
}

void braille_line(const Pane *pane, Line line, Ink ink, bool spares_blocks)
{
    Walk walk = walk_begin((Line){in_dots(line.from), in_dots(line.to)},
                           in_dots((Vec2){pane->rect.columns, pane->rect.rows}));
    for (Vec2 point; walk_next(&walk, &point);) {
        const Cell *cell = cell_under(pane, cell_index(point.x), cell_index(point.y));
        if (cell && !(spares_blocks && cell->solid && cell->glyph != ' '))
            put_dot(pane, cell_index(point.x), cell_index(point.y), ink);
    }
}

/* Each dot that is at least half covered. */
static void put_dots(const Pane *pane, int column, int row, Mask mask, Ink ink)
{
    const Mask first = 0x0f0f; /* the samples of the upper left dot */
    for (int y = 0; y < DOTS_DOWN; y++) {
        for (int x = 0; x < DOTS_ACROSS; x++) {
            if (2 * mask_area(mask & first << (16 * y + 4 * x)) >= mask_area(first))
                put_dot(pane, column * DOTS_ACROSS + x, row * DOTS_DOWN + y, ink);
        }
    }
}

static bool is_inside(Vec2 offset, Vec2 radius)
{
    return square(offset.x / radius.x) + square(offset.y / radius.y) < 1;
}

/* Whether a dot of the disc has a neighbour outside it. */
static bool is_rim(Vec2 offset, Vec2 radius)
{
    const Vec2 out = {fabs(offset.x), fabs(offset.y)};
    return !is_inside((Vec2){out.x + 1, out.y}, radius) ||
           !is_inside((Vec2){out.x, out.y + 1}, radius);
}

/* A ring hides the links and trails that are behind it. */
static void clear_inside(const Pane *pane, const Disc *disc, Rect box, Ink ink)
{
    for (int row = box.top; row < box.top + box.rows; row++) {
        for (int column = box.left; column < box.left + box.columns; column++) {
            const Vec2 offset = vec_sub((Vec2){column + 0.5, row + 0.5}, disc->centre);
            if (grid_layer(pane, column, row) == LAYER_BACK && is_inside(offset, disc->radius))
                grid_put(pane, column, row, ' ', ink);
        }
    }
}

static void draw_disc(const Pane *pane, const Disc *disc, Ink ink)
{
    const double gap = disc->kind == DISC_GRAIN ? GRAIN_GAP : 0;
    const Vec2 centre = in_dots(disc->centre);
    const Vec2 radius = {greater(disc->radius.x * DOTS_ACROSS - gap, 0.1),
                         greater(disc->radius.y * DOTS_DOWN - gap, 0.1)};
    const bool ring = ink.layer == LAYER_BALL && radius.x >= SMALLEST_RING;
    const Rect box = grid_bounds(pane, disc_bounds(disc));
    if (ring)
        clear_inside(pane, disc, box, ink);
    for (int y = box.top * DOTS_DOWN; y < (box.top + box.rows) * DOTS_DOWN; y++) {
        for (int x = box.left * DOTS_ACROSS; x < (box.left + box.columns) * DOTS_ACROSS; x++) {
            const Vec2 offset = vec_sub((Vec2){x + 0.5, y + 0.5}, centre);
            if (is_inside(offset, radius) && (!ring || is_rim(offset, radius)))
                put_dot(pane, x, y, ink);
        }
    }
    const Vec2 tip = ellipse_point(disc->centre, vec_scale(disc->radius, 0.7), disc->angle);
    if (!ring)
        put_dot(pane, cell_index(centre.x), cell_index(centre.y), ink);
    else if (disc_spins(disc))
        braille_line(pane, (Line){disc->centre, tip}, ink, false);
}

static void draw_line(const Pane *pane, Line line, const Style *style)
{
    Ink ink = style->ink;
    if (style->fade >= 0.5)
        ink.weight = WEIGHT_DIM;
    if (style->fade >= 0.7)
        line.to = line.from;
    if (style->stroke == STROKE_RULE)
        grid_rule(pane, line, ink);
    else
        braille_line(pane, line, ink, false);
}

void braille_draw(const Pane *pane, const Shape *shape)
{
    const Ink ink = shape->style.ink;
    switch (shape->kind) {
    case SHAPE_DISC:
        if (!grid_sign(pane, &shape->disc, ink) && !disc_is_small_knot(&shape->disc))
            draw_disc(pane, &shape->disc, ink);
        break;
    case SHAPE_LINE:
        draw_line(pane, shape->line, &shape->style);
        break;
    case SHAPE_QUAD:
        grid_cover(pane, (const Convex[]){convex_quad(shape->quad)}, ink, put_dots);
        break;
    case SHAPE_MARK:
        grid_mark(pane, &shape->mark, ink);
        break;
    case SHAPE_WALLS:
        grid_walls(pane, shape->walls.cells, WALLS, ink);
        break;
    default:
        grid_split(pane, shape, FLAT, braille_draw);
    }
}
