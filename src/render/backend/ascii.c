#include "render/backend/ascii.h"

#include "base/array.h"
#include "render/backend/ascii_disc.h"
#include "render/backend/ascii_line.h"
#include "render/backend/grid.h"
#include "render/backend/tone.h"

static const double FLAT = 0.2;      /* columns */
static const double LEAST_SAG = 0.9; /* rows; a rope that sags less is drawn straight */

static const Rune WALLS[] = {'_', '|', '|', '='};

static void draw(const Pane *pane, const Shape *shape);

static void put_three(const Pane *pane, int left, int row, const char *glyphs, Ink ink)
{
    for (int i = 0; i < 3; i++)
        grid_put(pane, left + i, row, (Rune)glyphs[i], ink);
}

static Vec2 cell_middle(Vec2 place)
{
    return (Vec2){floor(place.x) + 0.5, floor(place.y) + 0.5};
}

/* It must fade without colour too, so the glyphs thin out. */
static void draw_trail(const Pane *pane, Line line, const Style *style)
{
    if (style->fade >= 0.7)
        line.to = line.from;
    ascii_dots(pane, line, style->fade < 0.15 ? "'::." : "'..", style->ink);
}

static void put_wake(const Pane *pane, int column, int row, Mask mask, Ink ink)
{
    const Cell *cell = pane_cell(pane, column, row);
    if (cell && cell->glyph == ' ' && 2 * mask_area(mask) >= TILE_SIDE * TILE_SIDE)
        grid_put(pane, column, row, '.', ink);
}

/* A comet's tail: a core that thins out, in a haze that narrows. */
static void draw_wake(const Pane *pane, Line line, const Style *style)
{
    const double rows = 0.4 * style->width * (1 - style->fade);
    const Convex haze = convex_line(line, (Vec2){rows * pane->canvas->aspect, rows});
    if (rows > 0.75)
        grid_cover(pane, &haze, style->ink, put_wake);
    ascii_pattern(pane, line, style->fade < 0.55 ? ":" : ".", style->ink);
}

/* Sparks fly out to both sides, and the plank lights up between them. */
static void draw_flash(const Pane *pane, const Disc *flash, const Style *style)
{
    static const double ANGLES[] = {-1.35, -0.95, 0.95, 1.35}; /* rad, from the normal */
    const Vec2 reach = vec_scale(flash->radius, 1.8);
    for (int i = 0; i < COUNT_OF(ANGLES); i++) {
        const Vec2 spark = ellipse_point(flash->centre, reach, flash->angle + ANGLES[i]);
        if (grid_layer(pane, cell_index(spark.x), cell_index(spark.y)) == LAYER_BACK)
            grid_put_at(pane, spark, '+', style->ink);
    }
    const Vec2 glow = {flash->radius.x, greater(flash->radius.y / 2, 0.6)};
    const Rect lit =
        grid_bounds(pane, (Box){vec_sub(flash->centre, glow), vec_add(flash->centre, glow)});
    for (int row = lit.top; row < lit.top + lit.rows; row++) {
        for (int column = lit.left; column < lit.left + lit.columns; column++) {
            const Cell *cell = pane_cell(pane, column, row);
            if (cell->layer == LAYER_STAGE)
                grid_put(pane, column, row, cell->glyph,
                         (Ink){INK_DEFAULT, WEIGHT_BOLD, LAYER_STAGE});
        }
    }
}

/* A thread runs between the characters of its balls, or a net would be a litter of marks. */
static void draw_line(const Pane *pane, Line line, const Style *style)
{
    if (style->stroke == STROKE_RULE)
        grid_rule(pane, line, style->ink);
    else if (style->stroke == STROKE_TRAIL)
        draw_trail(pane, line, style);
    else if (style->stroke == STROKE_THREAD)
        ascii_line(pane, (Line){cell_middle(line.from), cell_middle(line.to)}, style);
    else
        ascii_line(pane, line, style);
}

static void draw_rope(const Pane *pane, Shape shape)
{
    const Rope *rope = &shape.rope;
    if (hypot(rope->sag.x / pane->canvas->aspect, rope->sag.y) <= LEAST_SAG) {
        draw_line(pane, (Line){rope->from, rope->to}, &shape.style);
        return;
    }
    shape.style.stroke = STROKE_THIN;
    grid_split(pane, &shape, FLAT, draw);
}

static void put_if_half_full(const Pane *pane, int column, int row, Mask mask, Ink ink)
{
    if (2 * mask_area(mask) >= TILE_SIDE * TILE_SIDE)
        grid_put(pane, column, row, ink.layer == LAYER_BALL ? 'H' : '#', ink);
}

/* A tilted block has an outline too, or it would look round. */
static void draw_quad(const Pane *pane, const Quad *quad, const Style *style)
{
    const Convex inside = convex_quad(*quad);
    grid_cover(pane, &inside, style->ink, put_if_half_full);
    for (int i = 0; style->ink.layer == LAYER_BALL && i < QUAD_CORNERS; i++)
        ascii_line(pane, (Line){quad->corners[i], quad->corners[(i + 1) % QUAD_CORNERS]}, style);
}

/* It takes the place of the plank's heaviest character there. */
static void draw_chevron(const Pane *pane, const Disc *chevron, Ink ink)
{
    const int column = cell_index(chevron->centre.x);
    const int row = cell_index(chevron->centre.y);
    const Cell *cell = pane_cell(pane, column, row);
    const bool is_above = cell && (cell->glyph == '_' || cell->glyph == ' ') &&
                          grid_layer(pane, column, row + 1) == LAYER_STAGE;
    grid_put(pane, column, row + is_above, arrow_glyph(vec_polar(1, -chevron->angle)), ink);
}

/* Half a turn to a row, three characters wide. */
static void stack_turns(const Pane *pane, Vec2 from, Vec2 to, bool packed, Ink ink)
{
    static const char *const HALF_TURNS[] = {"`-.", ".-'", "(=)"};
    const int first = cell_index(from.y);
    const int top = int_max(cell_index(lesser(from.y, to.y) + 0.7), 0);
    const int bottom = int_min(cell_index(greater(from.y, to.y) - 0.3), pane->rect.rows - 1);
    for (int row = top; row <= bottom; row++) {
        const double along = clamp((row + 0.5 - from.y) / (to.y - from.y), 0, 1);
        const int column = cell_index(from.x + along * (to.x - from.x));
        put_three(pane, column - 1, row, HALF_TURNS[packed ? 2 : int_wrap(row - first, 2)], ink);
    }
}

/* Where the turns are too close for strokes, there are characters that look like them. */
static void draw_coil(const Pane *pane, const Shape *shape)
{
    const Coil *coil = &shape->coil;
    const Vec2 half_turn = vec_scale(vec_sub(coil->to, coil->from), 0.5 / coil->turns);
    const bool upright = fabs(half_turn.y) > 0.4 * fabs(half_turn.x);
    const double pitch = upright ? fabs(half_turn.y) : fabs(half_turn.x);
    if (pitch > (upright ? 2.5 : 4))
        grid_split(pane, shape, INFINITY, draw);
    else if (upright)
        stack_turns(pane, coil->from, coil->to, pitch < 0.55, shape->style.ink);
    else
        ascii_pattern(pane, (Line){coil->from, coil->to}, pitch < 1 ? "W" : "/\\",
                      shape->style.ink);
}

static void draw_arrow(const Pane *pane, Line line, const Style *style)
{
    ascii_line(pane, line, style);
    grid_arrow_head(pane, line, style->ink);
}

/* One that is too small for strokes is three characters. */
static void draw_funnel(const Pane *pane, const Shape *shape)
{
    const Funnel *funnel = &shape->funnel;
    if (funnel->size >= 2) {
        grid_split(pane, shape, FLAT, draw);
        return;
    }
    const Vec2 back = vec_polar(1, funnel->back);
    const bool upright = fabs(back.y) >= fabs(back.x);
    const char *glyphs = upright ? (back.y > 0 ? "\\v/" : "/^\\") : (back.x > 0 ? "<==" : "==>");
    const int left = cell_index(funnel->mouth.x) + (upright ? -1 : back.x > 0 ? 2 : -4);
    const int row = cell_index(funnel->mouth.y) + (upright ? (back.y > 0 ? -1 : 1) : 0);
    put_three(pane, left, row, glyphs, shape->style.ink);
}

static void draw_cup(const Pane *pane, Box box, Ink ink)
{
    box.high.y = greater(box.high.y - 0.5, box.low.y);
    const Quad cup = quad_of_box(box);
    ascii_pattern(pane, (Line){cup.corners[3], cup.corners[2]}, ".", ink);
    ascii_pattern(pane, (Line){cup.corners[3], cup.corners[0]}, ":", ink);
    ascii_pattern(pane, (Line){cup.corners[2], cup.corners[1]}, ":", ink);
}

/* Shaded, since two lines that mirror each other would be a tangle. */
static void draw_area(const Pane *pane, const Area *area, Ink ink)
{
    const Vec2 top = area->top.to;
    const int row = cell_index(top.y);
    if (area->floor - top.y >= 0.25)
        grid_fill(pane, (Rect){cell_index(top.x), row, 1, cell_index(area->floor) - row + 1}, ':',
                  ink);
}

static void draw_figure(const Pane *pane, const Shape *shape)
{
    const Ink ink = shape->style.ink;
    if (shape->kind == SHAPE_BEND)
        ascii_bend(pane, &shape->bend, &shape->style);
    else if (shape->kind == SHAPE_ROPE)
        draw_rope(pane, *shape);
    else if (shape->kind == SHAPE_COIL)
        draw_coil(pane, shape);
    else if (shape->kind == SHAPE_ARROW)
        draw_arrow(pane, shape->line, &shape->style);
    else if (shape->kind == SHAPE_FUNNEL)
        draw_funnel(pane, shape);
    else if (shape->kind == SHAPE_CUP)
        draw_cup(pane, shape->box, ink);
    else if (shape->kind == SHAPE_AREA)
        draw_area(pane, &shape->area, ink);
    else if (shape->kind == SHAPE_WAKE)
        draw_wake(pane, shape->line, &shape->style);
    else if (shape->kind == SHAPE_FLASH)
        draw_flash(pane, &shape->disc, &shape->style);
    else if (shape->kind == SHAPE_WALLS)
        grid_walls(pane, shape->walls.cells, WALLS, ink);
    else if (shape->kind == SHAPE_CHEVRON)
        draw_chevron(pane, &shape->disc, ink);
    else if (shape->kind != SHAPE_BLOCK || !ascii_box(pane, &shape->disc, ink))
        grid_split(pane, shape, FLAT, draw);
}

static void draw(const Pane *pane, const Shape *shape)
{
    const Ink ink = shape->style.ink;
    switch (shape->kind) {
    case SHAPE_DISC:
        if (!grid_sign(pane, &shape->disc, ink))
            ascii_disc(pane, &shape->disc, ink);
        break;
    case SHAPE_LINE:
        draw_line(pane, shape->line, &shape->style);
        break;
    case SHAPE_QUAD:
        draw_quad(pane, &shape->quad, &shape->style);
        break;
    case SHAPE_MARK:
        grid_mark(pane, &shape->mark, ink);
        break;
    default:
        draw_figure(pane, shape);
    }
}

void ascii_draw(const Pane *pane, const Shape *shape)
{
    Shape inked = *shape;
    inked.style.ink = tone_for_strokes(shape);
    draw(pane, &inked);
}
