/* In ASCII. Fixed sprites look steadier in motion than circles rasterised afresh for each frame, so
 * only discs too large for those get an outline. */
#include "render/disc.h"

#include <string.h>

#include "base/array.h"
#include "base/scalar.h"
#include "render/disc_braille.h"
#include "render/stroke.h"

enum { TALLEST_SPRITE = 7 };

/* '@' marks the inside; the blanks round the edge let the background through. */
typedef const char *const Sprite[TALLEST_SPRITE];

/* clang-format off */
static Sprite SPRITES[TALLEST_SPRITE] = {
    {"(@)"},

    {"/\"\"\\",
     "\\__/"},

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
static void mark_spin(const Pane *pane, const Disc *disc, Vec2 centre, Vec2 inner_radius)
{
    if (disc->kind == DISC_PEG || disc->kind == DISC_ATTRACTOR)
        return;
    if (inner_radius.y < 0.25) {
        pane_put_at(pane, centre, disc->kind == DISC_BALL ? spoke_glyph(disc->angle) : '_',
                    disc->ink);
        return;
    }
    const Vec2 turn = vec_polar(1, disc->angle);
    const Vec2 spot = {centre.x + turn.x * inner_radius.x, centre.y - turn.y * inner_radius.y};
    pane_put_at(pane, spot, 'o', disc->ink);
}

static int seat_row(const Disc *disc)
{
    return cell_index(disc->centre.y + disc->radius.y - lesser(SEAT, disc->radius.y));
}

static void draw_sprite(const Pane *pane, const Disc *disc, int rows)
{
    const char *const *lines = SPRITES[rows - 1];
    const int columns = (int)strlen(lines[0]);
    const int left = cell_index(disc->centre.x - columns / 2.0 + 0.5);
    const int top = seat_row(disc) - rows + 1;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const Rune glyph = (Rune)lines[row][column];
            if (glyph != ' ')
                pane_put(pane, left + column, top + row, glyph == '@' ? filling(disc) : glyph,
                         disc->ink);
        }
    }
    if (rows != 2) {
        const Vec2 inner = {columns / 2.0 - 2.1, (rows - 3) * 0.5};
        mark_spin(pane, disc, (Vec2){left + columns / 2.0, top + rows / 2.0}, inner);
    }
}

/* Half the chord of an ellipse, `offset` from its centre along the axis of half-length `along`. */
static double half_chord(double offset, double along, double across)
{
    return across * sqrt(greater(1 - square(offset / along), 0));
}

/* Puts the glyph for the rim at an offset from the centre, if the rim is of the wanted steepness.
 */
static void put_rim(const Pane *pane, const Disc *disc, Vec2 offset, bool steep)
{
    const Vec2 tangent = {-offset.y / square(disc->radius.y), offset.x / square(disc->radius.x)};
    const Vec2 point = vec_add(disc->centre, offset);
    if (stroke_is_steep(tangent) == steep)
        pane_put_at(pane, point, stroke_glyph(tangent, point.y - floor(point.y)), disc->ink);
}

static void draw_outline(const Pane *pane, const Disc *disc)
{
    const Vec2 centre = disc->centre;
    const Vec2 radius = disc->radius;
    const Rect box = disc_bounds(disc, (Vec2){1, 1}, pane);
    for (int row = box.top; row < box.top + box.rows; row++) {
        const double dy = row + 0.5 - centre.y;
        const double dx = half_chord(dy, radius.y, radius.x);
        for (int column = box.left; column < box.left + box.columns; column++) {
            if (fabs(column + 0.5 - centre.x) < dx)
                pane_put(pane, column, row, filling(disc), disc->ink);
        }
        put_rim(pane, disc, (Vec2){-dx, dy}, true);
        put_rim(pane, disc, (Vec2){dx, dy}, true);
    }
    for (int column = box.left; column < box.left + box.columns; column++) {
        const double dx = column + 0.5 - centre.x;
        const double dy = half_chord(dx, radius.x, radius.y);
        put_rim(pane, disc, (Vec2){dx, -dy}, false);
        put_rim(pane, disc, (Vec2){dx, dy}, false);
    }
    mark_spin(pane, disc, centre, vec_scale(radius, 0.55));
}

static Rune speck_glyph(const Disc *disc)
{
    const double width = 2 * disc->radius.x;
    if (disc->kind == DISC_ATTRACTOR)
        return '*';
    if (disc->kind == DISC_PEG)
        return width < 1.2 ? '+' : '#';
    if (disc->kind == DISC_GRAIN && width < 0.6)
        return disc->centre.y - floor(disc->centre.y) < 0.5 ? '\'' : '.';
    return width < 1.3 ? 'o' : 'O';
}

static Rune darker(Rune glyph)
{
    static const char RAMP[] = ".:oO8@@";
    const char *shade = strchr(RAMP, glyph == '\'' ? '.' : (int)glyph);
    return shade ? (Rune)shade[1] : glyph;
}

/* Grains that share a cell make it darker, and none hides a plank or a peg. */
static void draw_speck(const Pane *pane, const Disc *disc)
{
    const int column = cell_index(disc->centre.x);
    const int row = disc->kind == DISC_BALL ? seat_row(disc) : cell_index(disc->centre.y);
    const Cell *cell = pane_cell(pane, column, row);
    if (!cell || (disc->kind == DISC_GRAIN && cell->layer == LAYER_STAGE))
        return;
    Rune glyph = speck_glyph(disc);
    if (disc->kind == DISC_GRAIN && cell->layer == LAYER_BALL)
        glyph = darker(cell->glyph);
    pane_put(pane, column, row, glyph, disc->ink);
}

static bool is_vacant(const Pane *pane, int column, int row)
{
    const Cell *cell = pane_cell(pane, column, row);
    return cell && cell->layer == LAYER_BACK;
}

/* A pair of brackets if there is room for both halves, or else what fits. */
static void draw_brackets(const Pane *pane, const Disc *disc)
{
    const int left = cell_index(disc->centre.x - 0.5);
    const int row = cell_index(disc->centre.y);
    const bool room_left = is_vacant(pane, left, row);
    const bool room_right = is_vacant(pane, left + 1, row);
    if (room_left && room_right) {
        pane_put(pane, left, row, '(', disc->ink);
        pane_put(pane, left + 1, row, ')', disc->ink);
    } else if (room_left || room_right) {
        pane_put(pane, left + room_right, row, 'O', disc->ink);
    }
}

/* A sprite's top and bottom rows are mostly air, so a lone ball gets more rows than its size. */
static int sprite_rows(const Disc *disc)
{
    const double height = 2 * disc->radius.y;
    if (height < 1.75)
        return 1;
    return disc->kind == DISC_GRAIN ? cell_index(height + 0.4)
                                    : int_max(cell_index(height + 1.1), 3);
}

void disc_draw(const Pane *pane, const Disc *disc)
{
    const double width = 2 * disc->radius.x;
    const double aspect = disc->radius.x / disc->radius.y;
    const bool suits_sprites = aspect >= LEAST_SPRITE_ASPECT && aspect <= MOST_SPRITE_ASPECT;
    const int rows = sprite_rows(disc);
    if (pane->glyphs == GLYPHS_BRAILLE)
        disc_draw_braille(pane, disc);
    else if (width < 1.9)
        draw_speck(pane, disc);
    else if (disc->kind == DISC_GRAIN && width < 2.9)
        draw_brackets(pane, disc);
    else if (rows == 1 || (suits_sprites && rows <= COUNT_OF(SPRITES)))
        draw_sprite(pane, disc, rows);
    else
        draw_outline(pane, disc);
}
