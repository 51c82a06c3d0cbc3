#include "render/backend/braille.h"

#include "render/backend/grid.h"
#include "render/backend/tone.h"
#include "render/shapes/walk.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE_BLANK = 0x2800, BRAILLE_DOTS = 0xff };

static const double FLAT = 0.1; /* columns */

/* Dots of radius, below which a ball has no room for a spot. */
static const double SMALLEST_SPOTTED = 3.4;
/* Dots; a grain is drawn this much smaller, so that a pile is not one solid block. */
static const double GRAIN_GAP = 0.55;

static const double SMALLEST_SQUARE = 0.5; /* columns of radius; a smaller might miss every dot */

/* Rows */
static const double THINNEST_PLANK = 0.5;
static const double THICKEST_PLANK = 0.75;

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

/* A ball hides the links and trails that are behind it, which would show through its spot. */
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

/* Filled, but for a spot that turns with a ball. */
static void draw_disc(const Pane *pane, const Disc *disc, Ink ink)
{
    const double gap = disc->kind == DISC_GRAIN ? GRAIN_GAP : 0;
    const Vec2 centre = in_dots(disc->centre);
    const Vec2 radius = {greater(disc->radius.x * DOTS_ACROSS - gap, 0.1),
                         greater(disc->radius.y * DOTS_DOWN - gap, 0.1)};
    const bool spotted = disc_spins(disc) && radius.x >= SMALLEST_SPOTTED;
    const Vec2 spot = ellipse_point(centre, vec_scale(radius, 0.45), disc->angle);
    const Rect box = grid_bounds(pane, disc_bounds(disc));
    if (spotted)
        clear_inside(pane, disc, box, ink);
    for (int y = box.top * DOTS_DOWN; y < (box.top + box.rows) * DOTS_DOWN; y++) {
        for (int x = box.left * DOTS_ACROSS; x < (box.left + box.columns) * DOTS_ACROSS; x++) {
            const Vec2 dot = {x + 0.5, y + 0.5};
            if (is_inside(vec_sub(dot, centre), radius) &&
                !(spotted && is_inside(vec_sub(dot, spot), vec_scale(radius, 0.3))))
                put_dot(pane, x, y, ink);
        }
    }
    put_dot(pane, cell_index(centre.x), cell_index(centre.y), ink);
}

static void draw_line(const Pane *pane, Line line, const Style *style, Ink ink)
{
    if (style->stroke == STROKE_RULE) {
        grid_rule(pane, line, ink);
    } else if (style->stroke == STROKE_PLANK) {
        const double rows = clamp(style->width, THINNEST_PLANK, THICKEST_PLANK);
        const Convex plank = convex_hanging(line, (Vec2){rows, rows / 2});
        grid_cover(pane, &plank, ink, put_dots);
    } else {
        braille_line(pane, (Line){line.from, style->fade < 0.7 ? line.to : line.from}, ink, false);
    }
}

void braille_draw(const Pane *pane, const Shape *shape)
{
    const Ink ink = tone_for_strokes(shape);
    switch (shape->kind) {
    case SHAPE_DISC:
        if (!grid_sign(pane, &shape->disc, ink) && !disc_is_small_knot(&shape->disc))
            draw_disc(pane, &shape->disc, ink);
        break;
    case SHAPE_LINE:
        draw_line(pane, shape->line, &shape->style, ink);
        break;
    case SHAPE_QUAD:
        grid_cover(pane, (const Convex[]){convex_quad(shape->quad)}, ink, put_dots);
        break;
    case SHAPE_MARK:
        grid_mark(pane, &shape->mark, ink);
        break;
    case SHAPE_ARROW:
        braille_line(pane, shape->line, ink, false);
        grid_arrow_head(pane, shape->line, ink);
        break;
    case SHAPE_BLOCK:
        if (shape->disc.radius.x < SMALLEST_SQUARE)
            draw_disc(pane, &shape->disc, ink);
        else
            grid_split(pane, shape, FLAT, braille_draw);
        break;
    case SHAPE_WALLS:
        grid_walls(pane, shape->walls.cells, WALLS, ink);
        break;
    default:
        grid_split(pane, shape, FLAT, braille_draw);
    }
}
