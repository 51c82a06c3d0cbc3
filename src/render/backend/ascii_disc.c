/* In ASCII. Fixed sprites look steadier in motion than circles rasterised afresh for each frame, so
 * only discs too large for those get an outline. */
#include "render/backend/ascii_disc.h"

#include <string.h>

#include "base/array.h"
#include "render/backend/ascii_line.h"
#include "render/backend/grid.h"

enum { TALLEST_SPRITE = 7 };

/* '@' marks the inside; the blanks round the edge let the background through. */
typedef const char *const Sprite[TALLEST_SPRITE];

/* clang-format off */
static Sprite SPRITES[TALLEST_SPRITE] = {
    {"(@)"},

    {NULL}, /* two rows make a hexagon */

    {" .-. ",
     "(@@@)",
     " `-' "},

    {" .-\"-. ",
     "/@@@@@\\",
     "\\@@@@@/",
     " '-.-' "},

    {" .-\"\"\"-. ",
     "/@@@@@@@\\",
     "|@@@@@@@|",
     "\\@@@@@@@/",
     " '-...-' "},

    {"  .-\"\"\"-.  ",
     " /@@@@@@@\\ ",
     "|@@@@@@@@@|",
     "|@@@@@@@@@|",
     " \\@@@@@@@/ ",
     "  '-...-'  "},

    {"   .-\"\"\"-.   ",
     " .'@@@@@@@'. ",
     "/@@@@@@@@@@@\\",
     "|@@@@@@@@@@@|",
     "\\@@@@@@@@@@@/",
     " '.@@@@@@@.' ",
     "   '-...-'   "},
};
/* clang-format on */

/* The sprites suit cells about twice as tall as wide. */
static const double LEAST_SPRITE_ASPECT = 1.6;
static const double MOST_SPRITE_ASPECT = 2.5;

/* Rows; a sprite's bottom row holds the point this far above the ball's lowest, so that the ball
 * sits on a plank rather than in it. */
static const double SEAT = 0.25;

/* Rows; a plank may be this far from where its glyph shows it. */
static const double GLYPH_ERROR = 0.125;

static Rune filling(const Disc *disc)
{
    if (disc->kind == DISC_ATTRACTOR)
        return '*';
    return disc->kind == DISC_PEG ? '#' : ' ';
}

static Rune spoke_glyph(double angle)
{
    const int eighth = cell_index(fmod(angle, PI) / (PI / 4) + 0.5);
    return (Rune) "-/|\\"[int_wrap(eighth, 4)];
}

/* A turning stroke in a small ball; in a larger one, a spot that circles inside the rim. */
static void mark_spin(const Pane *pane, const Disc *disc, Ink ink, Vec2 centre, Vec2 inner_radius)
{
    if (!disc_spins(disc))
        return;
    if (inner_radius.y < 0.25) {
        grid_put_at(pane, centre, spoke_glyph(disc->angle), ink);
        return;
    }
    const Vec2 turn = vec_polar(1, disc->angle);
    const Vec2 spot = {centre.x + turn.x * inner_radius.x, centre.y - turn.y * inner_radius.y};
    grid_put_at(pane, spot, 'o', ink);
}

static bool is_fixed(const Disc *disc)
{
    return disc->kind == DISC_PEG || disc->kind == DISC_ATTRACTOR;
}

/* How far down the cell a shallow plank passes, from 0 to 1; or NAN if none does. */
static double plank_depth(const Pane *pane, int column, int row)
{
    const Cell *cell = pane_cell(pane, column, row);
    return cell && cell->layer == LAYER_STAGE ? ascii_depth(cell->glyph) : NAN;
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

/* A sprite's top and bottom rows are mostly air, and give way to a neighbour. Where the bottom lies
 * along a plank, the plank stands for it. */
static bool gives_way(const Pane *pane, int column, int row, char glyph)
{
    const Layer layer = grid_layer(pane, column, row);
    return layer == LAYER_BALL || (layer == LAYER_STAGE && !strchr("`'", glyph));
}

static void draw_sprite(const Pane *pane, const Disc *disc, Ink ink, int rows)
{
    const char *const *lines = SPRITES[rows - 1];
    const int columns = (int)strlen(lines[0]);
    const int left = cell_index(disc->centre.x - columns / 2.0 + 0.5);
    const int middle = left + columns / 2;
    const int top = seat_row(pane, disc, middle - 1, middle + 1, rows <= 3 ? 0.3 : 0.5) - rows + 1;
    for (int row = 0; row < rows; row++) {
        const bool outer = rows > 2 && (row == 0 || row == rows - 1);
        for (int column = 0; column < columns; column++) {
            const char glyph = lines[row][column];
            if (glyph != ' ' && !(outer && gives_way(pane, left + column, top + row, glyph)))
                grid_put(pane, left + column, top + row, glyph == '@' ? filling(disc) : (Rune)glyph,
                         ink);
        }
    }
    const Vec2 inner = {columns / 2.0 - 2.1, (rows - 3) * 0.5};
    mark_spin(pane, disc, ink, (Vec2){left + columns / 2.0, top + rows / 2.0}, inner);
}

static void draw_outline(const Pane *pane, const Disc *disc, Ink ink)
{
    const Vec2 centre = disc->centre;
    const Rect box =
        grid_bounds(pane, (Box){vec_sub(centre, disc->radius), vec_add(centre, disc->radius)});
    for (int row = box.top; row < box.top + box.rows; row++) {
        const double half = half_chord(row + 0.5 - centre.y, disc->radius.y, disc->radius.x);
        for (int column = box.left; column < box.left + box.columns; column++) {
            if (fabs(column + 0.5 - centre.x) < half &&
                grid_layer(pane, column, row) != LAYER_STAGE)
                grid_put(pane, column, row, filling(disc), ink);
        }
    }
    ascii_bend(pane, &(Bend){centre, disc->radius, 0, 2 * PI}, ink);
    mark_spin(pane, disc, ink, centre, vec_scale(disc->radius, 0.55));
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

static Rune darker(Rune glyph)
{
    static const char RAMP[] = ".:oO8@@";
    const char *shade = strchr(RAMP, glyph == '\'' ? '.' : (int)glyph);
    return shade ? (Rune)shade[1] : glyph;
}

/* Grains that share a cell make it darker. They hide a peg as they pass, but never a plank. */
static void draw_speck(const Pane *pane, const Disc *disc, Ink ink)
{
    const int column = cell_index(disc->centre.x);
    const int row =
        disc_spins(disc) ? seat_row(pane, disc, column, column, 0.5) : cell_index(disc->centre.y);
    const Cell *cell = pane_cell(pane, column, row);
    if (!cell)
        return;
    Rune glyph = speck_glyph(disc);
    if (disc->kind == DISC_GRAIN && cell->layer == LAYER_STAGE && cell->glyph != '+')
        return;
    if (disc->kind == DISC_GRAIN && cell->layer == LAYER_BALL)
        glyph = darker(cell->glyph);
    grid_put(pane, column, row, glyph, ink);
}

/* Whether the cells are free of balls, and of all planks but those along their foot. */
static bool has_room(const Pane *pane, int left, int columns, int row)
{
    for (int column = left; column < left + columns; column++) {
        if (grid_layer(pane, column, row) != LAYER_BACK && !(plank_depth(pane, column, row) > 0.75))
            return false;
    }
    return true;
}

/* A ball of one row: in brackets, or with less room in as much as fits. */
static void draw_small(const Pane *pane, const Disc *disc, Ink ink)
{
    const int column = cell_index(disc->centre.x);
    const int pair = cell_index(disc->centre.x - 0.5);
    const int row = seat_row(pane, disc, column - 1, column + 1, 0.75);
    const bool slim = disc->kind != DISC_BALL && 2 * disc->radius.x < 2.9;
    if (!slim && has_room(pane, column - 1, 3, row)) {
        grid_put(pane, column - 1, row, '(', ink);
        grid_put(pane, column, row, disc_spins(disc) ? spoke_glyph(disc->angle) : ' ', ink);
        grid_put(pane, column + 1, row, ')', ink);
    } else if (has_room(pane, pair, 2, row)) {
        grid_put(pane, pair, row, '(', ink);
        grid_put(pane, pair + 1, row, ')', ink);
    } else {
        const int other = column == pair ? pair + 1 : pair;
        const bool moves = !has_room(pane, column, 1, row) && has_room(pane, other, 1, row);
        if (moves || grid_layer(pane, column, row) != LAYER_BALL)
            grid_put(pane, moves ? other : column, row, 'O', ink);
    }
}

/* A sprite's top and bottom rows are mostly air, so it has more rows than the disc. */
static int sprite_rows(const Disc *disc)
{
    const double height = 2 * disc->radius.y;
    return height < 1.75 ? 1 : int_max(cell_index(height + 1.1), 3);
}

void ascii_disc(const Pane *pane, const Disc *disc, Ink ink)
{
    const double aspect = disc->radius.x / disc->radius.y;
    const bool suits_sprites = aspect >= LEAST_SPRITE_ASPECT && aspect <= MOST_SPRITE_ASPECT;
    const int rows = sprite_rows(disc);
    if (2 * disc->radius.x < 1.9)
        draw_speck(pane, disc, ink);
    else if (rows == 1 && !is_fixed(disc))
        draw_small(pane, disc, ink);
    else if (rows == 1 || (suits_sprites && rows <= COUNT_OF(SPRITES)))
        draw_sprite(pane, disc, ink, rows);
    else
        draw_outline(pane, disc, ink);
}
