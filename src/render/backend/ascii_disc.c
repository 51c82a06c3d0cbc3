/* A disc keeps one shape and moves by whole cells. That looks steadier than a circle rasterized
 * afresh for each frame, and costs fewer bytes. */
#include "render/backend/ascii_disc.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "render/backend/ascii_line.h"
#include "render/backend/grid.h"

/* It turns with a ball. In another colour it would cost a quarter more bytes. */
enum { SPOT = ':' };

enum { NARROWEST_SPRITE = 4, SPRITE_ROWS = 3 };

typedef const char *const Sprite[SPRITE_ROWS];

/* By width, for discs too small to come out round by rule. '@' is the inside. */
/* clang-format off */
static Sprite SPRITES[] = {
    {"d@@b",
     "Y@@P"},

    {".d@b.",
     "@@@@@",
     "'Y@P'"},

    {".d@@b.",
     "@@@@@@",
     "'Y@@P'"},
};
/* clang-format on */

/* The sprites suit cells about twice as tall as wide. */
static const double LEAST_SPRITE_ASPECT = 1.6;
static const double MOST_SPRITE_ASPECT = 2.5;

/* Columns of diameter, from which a disc takes two cells, and two rows. */
static const double SMALLEST_PAIR = 1.9;
static const double SMALLEST_STACK = 3.4;

/* Rows; a disc's bottom row holds the point this far above its lowest, so that it sits on a plank
 * rather than in it. */
static const double SEAT = 0.25;

/* Rows; a plank may be this far from where its glyph shows it. */
static const double GLYPH_ERROR = 0.25;

static bool is_fixed(const Disc *disc)
{
    return disc->kind == DISC_PEG || disc->kind == DISC_ATTRACTOR;
}

static Rune filling(const Disc *disc)
{
    if (disc->kind == DISC_ATTRACTOR)
        return '*';
    return disc->kind == DISC_PEG ? '#' : '@';
}

/* How far down the cell a shallow plank's upper edge is, from 0 to 1; or NAN if there is none. */
static double plank_depth(const Pane *pane, int column, int row)
{
    const Cell *cell = pane_cell(pane, column, row);
    const Cell *above = pane_cell(pane, column, row - 1);
    const bool is_wall = above && above->layer == LAYER_STAGE && above->glyph == '#';
    return cell && cell->layer == LAYER_STAGE && !is_wall ? ascii_plank_depth(cell->glyph) : NAN;
}

/* The row for the bottom of a disc that spans these columns. One that is near a plank is put on it:
 * in the plank's own row if that runs along the foot of the cells, and otherwise in the row above.
 * `foot` says how far down its cells the disc's lowest ink is. */
static int seat_row(const Pane *pane, const Disc *disc, int left, int right, double foot)
{
    const double bottom = disc->centre.y + disc->radius.y;
    const int row = cell_index(bottom - lesser(SEAT, disc->radius.y));
    for (int near = row; !is_fixed(disc) && near <= row + 1; near++) {
        double highest = INFINITY;
        for (int column = left; column <= right; column++)
            highest = fmin(highest, plank_depth(pane, column, near));
        if (near + highest > disc->centre.y - GLYPH_ERROR && near + highest < bottom + SEAT)
            return highest < foot ? near - 1 : near;
    }
    return row;
}

/* For a cell of which the disc covers these samples. */
static Rune rim_glyph(Mask mask)
{
    const Mask lower = FULL_MASK << TILE_SIDE * TILE_SIDE / 2;
    const Mask right = 0xf0f0f0f0f0f0f0f0;
    const int area = mask_area(mask);
    const int lowness = 2 * mask_area(mask & lower) - area;
    const int rightness = 2 * mask_area(mask & right) - area;
    if (area < 8)
        return ' ';
    if (area >= 54)
        return '@';
    if (4 * abs(lowness) < abs(rightness))
        return area >= 40 ? '@' : rightness > 0 ? '(' : ')';
    if (area >= 34 && abs(rightness) >= 4)
        return (Rune)(lowness > 0 ? "bd" : "PY")[rightness > 0];
    return (Rune)(lowness > 0 ? ".om@" : "'\"*@")[(area >= 19) + (area >= 30) + (area >= 42)];
}

/* Light falls from the upper left. A bold '%' would shade well, but in xterm it spills into the
 * next cell and leaves specks there. `offset` is from the centre, in radii. */
static Rune inner_glyph(const Disc *disc, Vec2 offset)
{
    if (is_fixed(disc))
        return filling(disc);
    const double from_light = vec_distance(offset, (Vec2){-0.35, -0.35});
    return from_light < 1 ? '@' : from_light < 1.25 || disc->radius.x < 4 ? '8' : '*';
}

typedef struct {
    Disc disc;                /* moved to the middle of its cells */
    Rect cells;               /* that it takes */
    const char *const *lines; /* of its sprite, or NULL */
} Placed;

static Placed place_disc(const Pane *pane, const Disc *disc)
{
    const double aspect = disc->radius.x / disc->radius.y;
    const int columns = int_max(cell_index(2 * disc->radius.x + 0.5), NARROWEST_SPRITE);
    Placed placed = {
        *disc, {.columns = columns, .rows = cell_index(2 * disc->radius.y + 0.8)}, NULL};
    if (aspect >= LEAST_SPRITE_ASPECT && aspect <= MOST_SPRITE_ASPECT &&
        columns - NARROWEST_SPRITE < COUNT_OF(SPRITES)) {
        placed.lines = SPRITES[columns - NARROWEST_SPRITE];
        placed.cells.rows = SPRITE_ROWS - !placed.lines[SPRITE_ROWS - 1];
    }
    if (columns > pane->rect.columns && !placed.lines) { /* it is only ever seen in part */
        placed.cells = grid_bounds(pane, disc_bounds(disc));
        return placed;
    }
    const int middle = cell_index(disc->centre.x);
    placed.cells.left = cell_index(disc->centre.x - columns / 2.0 + 0.5);
    placed.cells.top = seat_row(pane, disc, middle - 1, middle + 1, 0.75) + 1 - placed.cells.rows;
    const Box box = box_of_rect(placed.cells);
    placed.disc.centre = vec_mean(box.low, box.high);
    return placed;
}

static bool is_spot(const Placed *placed, int column, int row)
{
    const Disc *disc = &placed->disc;
    const Vec2 spot = ellipse_point(disc->centre, vec_scale(disc->radius, 0.48), disc->angle);
    const Vec2 off = {(column + 0.5 - spot.x) / disc->radius.x,
                      (row + 0.5 - spot.y) / disc->radius.y};
    const bool is_nearest =
        row == cell_index(spot.y) &&
        fabs(column + 0.5 - spot.x) <= (placed->cells.columns > NARROWEST_SPRITE ? 0.75 : 0.5);
    return disc_spins(disc) && (is_nearest || vec_length(off) < 0.3);
}

/* The faint corners of a disc give way to whatever is there already. */
static void put_cell(const Pane *pane, const Placed *placed, int column, int row, Rune glyph,
                     Ink ink)
{
    const Disc *disc = &placed->disc;
    const Vec2 offset = {(column + 0.5 - disc->centre.x) / disc->radius.x,
                         (row + 0.5 - disc->centre.y) / disc->radius.y};
    const bool is_faint = strchr(".'\"", (int)glyph);
    if (glyph == ' ' || (is_faint && grid_layer(pane, column, row) != LAYER_BACK))
        return;
    if (glyph == '@')
        glyph = is_spot(placed, column, row) ? SPOT : inner_glyph(disc, offset);
    grid_put(pane, column, row, glyph, ink);
}

static void draw_large(const Pane *pane, const Disc *disc, Ink ink)
{
    const Placed placed = place_disc(pane, disc);
    const Convex round = convex_ellipse(placed.disc.centre, disc->radius);
    const Rect seen = pane_clip(pane, placed.cells);
    for (int row = seen.top; row < seen.top + seen.rows; row++) {
        const Band band = convex_band(&round, row);
        for (int column = seen.left; column < seen.left + seen.columns; column++) {
            const Rune glyph =
                placed.lines
                    ? (Rune)placed.lines[row - placed.cells.top][column - placed.cells.left]
                    : rim_glyph(band_samples(&band, column));
            put_cell(pane, &placed, column, row, glyph, ink);
        }
    }
}

static Rune speck_glyph(const Disc *disc)
{
    const double width = 2 * disc->radius.x;
    if (disc->kind == DISC_ATTRACTOR)
        return '*';
    if (disc->kind == DISC_PEG)
        return width < 1.2 ? '+' : '#';
    if (disc->kind == DISC_KNOT)
        return '+';
    if (disc->kind == DISC_GRAIN && width < 0.6)
        return disc->centre.y - floor(disc->centre.y) < 0.5 ? '\'' : '.';
    return width < 1.3 || disc->kind == DISC_BEAD ? 'o' : 'O';
}

/* 0 for the rim of a larger ball, which stays as it is. */
static Rune darker(Rune glyph)
{
    static const char RAMP[] = ".:oO8@@";
    const char *shade = strchr(RAMP, glyph == '\'' ? '.' : (int)glyph);
    return shade ? (Rune)shade[1] : 0;
}

/* Grains that share a cell make it darker. They hide a peg as they pass, but never a plank; nor
 * do they show above one that they are under, as if they had leaked. */
static void draw_speck(const Pane *pane, const Disc *disc, Ink ink)
{
    const int column = cell_index(disc->centre.x);
    const int row =
        disc_spins(disc) ? seat_row(pane, disc, column, column, 0.5) : cell_index(disc->centre.y);
    const Cell *cell = pane_cell(pane, column, row);
    if (!cell || (disc->kind == DISC_GRAIN && ascii_is_under_plank(pane, row + 1, disc->centre)))
        return;
    Rune glyph = speck_glyph(disc);
    if (disc->kind == DISC_GRAIN && cell->layer == LAYER_STAGE && cell->glyph != '+')
        return;
    if (disc->kind == DISC_GRAIN && cell->layer == LAYER_BALL)
        glyph = darker(cell->glyph);
    if (glyph)
        grid_put(pane, column, row, glyph, ink);
}

/* Whether the cells are free of balls, and of all planks but those along their foot. */
static bool is_clear(const Pane *pane, int left, int columns, int row)
{
    for (int column = left; column < left + columns; column++) {
        if (grid_layer(pane, column, row) != LAYER_BACK && !(plank_depth(pane, column, row) > 0.75))
            return false;
    }
    return true;
}

/* A ball's is dense, and turns with it. */
static Rune core_glyph(const Disc *disc)
{
    const int eighth = cell_index(fmod(disc->angle, PI) / (PI / 4) + 0.5);
    return disc_spins(disc) ? (Rune) "@%$&"[int_wrap(eighth, 4)] : filling(disc);
}

/* A disc of one row: in brackets, or with less room in as much as fits. */
static void draw_small(const Pane *pane, const Disc *disc, Ink ink)
{
    const int column = cell_index(disc->centre.x);
    const int pair = cell_index(disc->centre.x - 0.5);
    const int row = is_fixed(disc) ? cell_index(disc->centre.y)
                                   : seat_row(pane, disc, column - 1, column + 1, 0.75);
    const bool slim = disc->kind != DISC_BALL && !is_fixed(disc) && 2 * disc->radius.x < 2.9;
    if (!slim && is_clear(pane, column - 1, 3, row)) {
        grid_put(pane, column - 1, row, '(', ink);
        grid_put(pane, column, row, core_glyph(disc), ink);
        grid_put(pane, column + 1, row, ')', ink);
    } else if (is_clear(pane, pair, 2, row)) {
        grid_put(pane, pair, row, '(', ink);
        grid_put(pane, pair + 1, row, ')', ink);
    } else {
        const int other = column == pair ? pair + 1 : pair;
        const bool moves = !is_clear(pane, column, 1, row) && is_clear(pane, other, 1, row);
        if (moves || grid_layer(pane, column, row) != LAYER_BALL)
            grid_put(pane, moves ? other : column, row, 'O', ink);
    }
}

bool ascii_box(const Pane *pane, const Disc *block, Ink ink)
{
    static const double LEAST_LEAN = 12 * DEGREE; /* half that of a slash */
    const int columns = int_max(cell_index(2 * block->radius.x + 0.6), 1);
    const int rows = int_max(cell_index(2 * block->radius.y + 0.5), 1);
    if (rows > 3 && fabs(block->angle) * block->radius.y > 0.2)
        return false;
    const int left = cell_index(block->centre.x - columns / 2.0 + 0.5);
    const int middle = cell_index(block->centre.x);
    const int top = seat_row(pane, block, middle - 1, middle + 1, 0.75) + 1 - rows;
    const bool leans = fabs(block->angle) > LEAST_LEAN;
    const char *sides = !leans ? "[]" : block->angle > 0 ? "\\\\" : "//";
    const int shift = !leans ? 0 : block->angle > 0 ? 1 : -1; /* columns, from a row to the next */
    for (int row = 0; row < rows; row++) {
        const int start = left + shift * (row - rows / 2);
        grid_fill(pane, (Rect){start, top + row, columns, 1}, 'H', ink);
        for (int side = 0; columns > 1 && side < 2; side++)
            grid_put(pane, start + side * (columns - 1), top + row, (Rune)sides[side], ink);
    }
    return true;
}

void ascii_disc(const Pane *pane, const Disc *disc, Ink ink)
{
    if (2 * disc->radius.x < SMALLEST_PAIR)
        draw_speck(pane, disc, ink);
    else if (2 * disc->radius.x < SMALLEST_STACK || 2 * disc->radius.y < 1.2)
        draw_small(pane, disc, ink);
    else
        draw_large(pane, disc, ink);
}
