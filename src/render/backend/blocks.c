#include "render/backend/blocks.h"

#include "render/backend/braille.h"
#include "render/backend/grid.h"
#include "render/backend/tone.h"

static const double FLAT = 0.1; /* columns */

/* Rows. A thinner plank would break up, for a block character cannot show a stripe through the
 * middle of its cell. */
static const double THINNEST_PLANK = 0.6;
static const double THICKEST_PLANK = 1;

/* Columns of diameter. Fitting a very small disc would give it another shape in every frame, so it
 * is a quarter of a cell, or a square of two quarters. */
static const double SMALLEST_SQUARE = 0.9;
static const double SMALLEST_DISC = 1.6;
static const double SMALLEST_MARBLE = 2.3;
static const double SMALLEST_SPOTTED = 3.3;

/* Samples */
enum {
    GRAZE = 10,       /* a shape that covers no more leaves a character alone */
    NEARLY_FULL = 58, /* a cell with so many covered has no room for the background anyway */
};

/* Few fonts have blocks for the upper part of a cell, which is then a lower block in reverse. Where
 * a font's blocks stop short of the cell's foot, as in xterm, that leaves a hairline of colour
 * there. So the nearest upper block stands in, but on a ball only if the line would be clear of it,
 * for the ball must stay round. */
static Block without_hairline(Block block, Layer layer)
{
    static const Rune UPPER[] = {FULL_BLOCK, FULL_BLOCK, 0x2580, 0x2580, 0x2580, 0x2594};
    const Rune eighths = block.glyph - 0x2580;
    if (block.color != INK_NONE || eighths < (layer == LAYER_BALL ? 5 : 1) || eighths > 6)
        return block;
    return (Block){UPPER[eighths - 1], block.paper, INK_NONE};
}

/* Paints samples of the cell's tile, and fits a block character to it again. */
static void paint(const Pane *pane, int column, int row, Mask mask, Ink ink)
{
    Cell *cell = mask ? grid_cell(pane, column, row) : NULL;
    if (!cell)
        return;
    Canvas *canvas = pane->canvas;
    Tile *tile = &canvas->tiles[cell - canvas->cells];
    if (!cell->solid)
        tile->coats = 0;
    tile_paint(tile, mask, ink.color);
    const Block block = without_hairline(fitter_fit(&canvas->fitter, tile), ink.layer);
    if (!cell->solid && cell->glyph != ' ' && (block.glyph == ' ' || mask_area(mask) <= GRAZE))
        return;
    *cell = (Cell){.glyph = block.glyph,
                   .color = block.color,
                   .paper = block.paper,
                   .layer = (unsigned char)(block.glyph == ' ' ? LAYER_BACK : ink.layer),
                   .solid = true};
}

static void fill(const Pane *pane, Convex convex, Ink ink)
{
    grid_cover(pane, &convex, ink, paint);
}

/* The sample that an edge rounds to, counted from the start of a cell. */
static int sample_at(double edge, int cell)
{
    return (int)clamp((edge - cell) * TILE_SIDE + 0.5, 0, TILE_SIDE);
}

/* As `fill` would, but fast enough for a crowd of grains. */
static void fill_box(const Pane *pane, Vec2 low, Vec2 high, Ink ink)
{
    const Rect box = grid_bounds(pane, (Box){low, high});
    for (int row = box.top; row < box.top + box.rows; row++) {
        Mask lines = 0;
        for (int line = sample_at(low.y, row); line < sample_at(high.y, row); line++)
            lines |= (Mask)1 << line * TILE_SIDE;
        for (int column = box.left; column < box.left + box.columns; column++) {
            const Mask across =
                (1U << sample_at(high.x, column)) - (1U << sample_at(low.x, column));
            paint(pane, column, row, lines * across, ink);
        }
    }
}

static void paint_quarters(const Pane *pane, const Disc *disc, Ink ink)
{
    const Vec2 size = {2 * disc->radius.x < SMALLEST_SQUARE ? 0.5 : 1, 0.5};
    const Vec2 corner = vec_step(disc->centre, size, -0.5);
    const Vec2 low = {round(2 * corner.x) / 2, round(2 * corner.y) / 2};
    fill_box(pane, low, vec_add(low, size), ink);
}

/* Three columns across. It looks round only where its middle is between two columns, and is
 * otherwise a square with a knob. */
static void paint_marble(const Pane *pane, const Disc *disc, Ink ink)
{
    const Vec2 centre = {round(disc->centre.x), round(2 * disc->centre.y) / 2};
    const Vec2 halves[] = {{1.5, 0.5}, {1, 0.75}};
    for (int i = 0; i < 2; i++)
        fill_box(pane, vec_sub(centre, halves[i]), vec_add(centre, halves[i]), ink);
}

/* A cell shows two colours, and at the rim one is the background. So there the ball is all pale or
 * all plain, and its outline stays round. */
static void paint_spotted(const Pane *pane, int column, int row, Mask ball, Mask spot, Ink ink)
{
    Ink pale = ink;
    pale.color = color_toned(ink.color, TONE_PALE);
    const int area = mask_area(ball);
    if (area < NEARLY_FULL) {
        paint(pane, column, row, ball, 2 * mask_area(ball & spot) > area ? pale : ink);
        return;
    }
    paint(pane, column, row, FULL_MASK, ink);
    paint(pane, column, row, spot, pale);
}

/* A small ball needs a large spot for it to be seen at all. */
static Convex spot_of(const Disc *ball)
{
    const double step = PI / ceil(2 * ball->radius.x); /* rad; finer ones would only cost bytes */
    const double size = clamp(0.85 / ball->radius.x, 0.26, 0.42);
    return convex_ellipse(ellipse_point(ball->centre, vec_scale(ball->radius, 0.45),
                                        step * round(ball->angle / step)),
                          vec_scale(ball->radius, size));
}

static void paint_ball(const Pane *pane, const Disc *disc, Ink ink)
{
    const Convex whole = convex_ellipse(disc->centre, disc->radius);
    const Convex spot = spot_of(disc);
    const Rect box = grid_bounds(pane, disc_bounds(disc));
    for (int row = box.top; row < box.top + box.rows; row++) {
        const Band ball = convex_band(&whole, row);
        const Band mark = convex_band(&spot, row);
        for (int column = box.left; column < box.left + box.columns; column++)
            paint_spotted(pane, column, row, band_samples(&ball, column),
                          band_samples(&mark, column), ink);
    }
}

/* A disc moves by half columns, and a small one by half rows too: there it is symmetric, and so
 * looks roundest. */
static void paint_disc(const Pane *pane, const Disc *disc, Ink ink)
{
    Disc placed = *disc;
    const double steps_in_a_row = disc->radius.y < 1.2 ? 2 : TILE_SIDE;
    placed.centre = (Vec2){round(2 * disc->centre.x) / 2,
                           round(steps_in_a_row * disc->centre.y) / steps_in_a_row};
    /* Under two columns it would come out as a bar in some places. */
    placed.radius = vec_scale(disc->radius, greater(1, 0.95 / disc->radius.x));
    if (2 * disc->radius.x < SMALLEST_DISC)
        paint_quarters(pane, disc, ink);
    else if (disc->kind == DISC_BALL && 2 * disc->radius.x >= SMALLEST_MARBLE &&
             2 * disc->radius.x < SMALLEST_SPOTTED)
        paint_marble(pane, disc, ink);
    else if (disc_spins(disc) && 2 * disc->radius.x >= SMALLEST_SPOTTED)
        paint_ball(pane, &placed, ink);
    else
        fill(pane, convex_ellipse(placed.centre, placed.radius), ink);
}

static Vec2 brush_of(const Style *style)
{
    const double rows = clamp(style->width, THINNEST_PLANK, THICKEST_PLANK);
    return (Vec2){0.75 * rows, rows / 2};
}

static void draw_disc(const Pane *pane, const Shape *shape, Ink ink)
{
    const Disc *disc = &shape->disc;
    if (disc->kind == DISC_PIVOT && shape->style.stroke == STROKE_PLANK) {
        const double drop = brush_of(&shape->style).y;
        const double rows = 2 * drop - 0.2;
        const Vec2 centre = {disc->centre.x, disc->centre.y + drop};
        paint_disc(pane, &(Disc){DISC_PEG, centre, {2 * rows, rows}, 0}, ink);
    } else if (disc->kind == DISC_ANCHOR) {
        const Vec2 corner = {floor(disc->centre.x), floor(2 * disc->centre.y) / 2};
        fill_box(pane, corner, vec_add(corner, (Vec2){1, 0.5}), ink);
    } else if (!grid_sign(pane, disc, shape->style.ink) && !disc_is_small_knot(disc)) {
        paint_disc(pane, disc, ink);
    }
}

/* The end of a trail is sparse, for terminals that have no colours to fade it in. */
static void draw_line(const Pane *pane, Line line, const Style *style, Ink ink)
{
    if (style->stroke == STROKE_RULE) {
        grid_rule(pane, line, style->ink);
    } else if (stroke_is_thick(style->stroke)) {
        fill(pane, convex_hanging(line, brush_of(style)), ink);
    } else {
        const bool is_plain = style->ink.color == INK_DEFAULT && style->stroke != STROKE_TRAIL;
        braille_line(pane, (Line){line.from, style->fade < 0.85 ? line.to : line.from},
                     is_plain ? style->ink : ink, style->stroke == STROKE_GRAPH);
    }
}

/* On the grid of half cells, where the corners come out clean. */
static void draw_cup(const Pane *pane, Box box, Ink ink)
{
    const double bottom = greater(box.high.y - 0.5, box.low.y);
    const Vec2 low = {floor(2 * box.low.x - 0.5) / 2, floor(2 * box.low.y + 0.5) / 2};
    const Vec2 high = {floor(2 * box.high.x + 1.5) / 2, floor(2 * bottom + 1.5) / 2};
    fill_box(pane, (Vec2){low.x, high.y - 0.5}, high, ink);
    fill_box(pane, low, (Vec2){low.x + 1, high.y}, ink);
    fill_box(pane, (Vec2){high.x - 1, low.y}, high, ink);
}

static void draw_walls(const Pane *pane, Rect room, Ink ink)
{
    const Vec2 low = {room.left, room.top};
    const Vec2 high = {room.left + room.columns, room.top + room.rows};
    fill_box(pane, (Vec2){low.x - 1, low.y - 0.5}, (Vec2){high.x + 1, low.y}, ink);
    fill_box(pane, (Vec2){low.x - 1, low.y}, (Vec2){low.x, high.y}, ink);
    fill_box(pane, (Vec2){high.x, low.y}, (Vec2){high.x + 1, high.y}, ink);
    fill_box(pane, (Vec2){low.x - 1, high.y}, (Vec2){high.x + 1, high.y + 0.5}, ink);
}

/* A point would not show, so it is a stripe across the plank. */
static void draw_chevron(const Pane *pane, const Disc *chevron, Ink ink)
{
    const int column = cell_index(chevron->centre.x);
    const Rect near = grid_bounds(pane, disc_bounds(chevron));
    for (int row = near.top; row < near.top + near.rows; row++) {
        const Cell *cell = grid_cell(pane, column, row);
        if (cell && cell->solid && cell->layer == LAYER_STAGE)
            paint(pane, column, row, tile_painted(&pane->canvas->tiles[cell - pane->canvas->cells]),
                  ink);
    }
}

/* A mark that stands for a ball is as solid as one. */
static void draw_mark(const Pane *pane, const Shape *shape, Ink ink)
{
    if (ink.layer == LAYER_BALL)
        ink.weight = WEIGHT_REVERSE;
    grid_mark(pane, &shape->mark, shape->style.ink.color == INK_DEFAULT ? shape->style.ink : ink);
}

void blocks_draw(const Pane *pane, const Shape *shape)
{
    const Ink ink = {tone_of(shape), WEIGHT_NORMAL, shape->style.ink.layer};
    switch (shape->kind) {
    case SHAPE_DISC:
        draw_disc(pane, shape, ink);
        break;
    case SHAPE_LINE:
        draw_line(pane, shape->line, &shape->style, ink);
        break;
    case SHAPE_QUAD:
        fill(pane, convex_quad(shape->quad), ink);
        break;
    case SHAPE_MARK:
        draw_mark(pane, shape, ink);
        break;
    case SHAPE_BLOCK:
        if (2 * shape->disc.radius.x < SMALLEST_DISC)
            paint_quarters(pane, &shape->disc, ink);
        else
            grid_split(pane, shape, FLAT, blocks_draw);
        break;
    case SHAPE_ARROW:
        braille_line(pane, shape->line, ink, false);
        grid_arrow_head(pane, shape->line, ink);
        break;
    case SHAPE_CHEVRON:
        draw_chevron(pane, &shape->disc, ink);
        break;
    case SHAPE_CUP:
        draw_cup(pane, shape->box, ink);
        break;
    case SHAPE_WALLS:
        draw_walls(pane, shape->walls.cells, ink);
        break;
    default:
        grid_split(pane, shape, FLAT, blocks_draw);
    }
}
