#include "render/disc_braille.h"

#include "base/scalar.h"
#include "render/stroke.h"

/* Dots of radius, below which a ring would have no hole. */
static const double SMALLEST_RING = 2.2;
/* Dots; a grain is drawn this much smaller, so that a pile is not one solid block. */
static const double GRAIN_GAP = 0.55;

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
static void clear_inside(const Pane *pane, const Disc *disc)
{
    const Rect box = disc_bounds(disc, (Vec2){1, 1}, pane);
    for (int row = box.top; row < box.top + box.rows; row++) {
        for (int column = box.left; column < box.left + box.columns; column++) {
            const Vec2 offset = vec_sub((Vec2){column + 0.5, row + 0.5}, disc->centre);
            const Cell *cell = pane_cell(pane, column, row);
            if (cell && cell->layer == LAYER_BACK && is_inside(offset, disc->radius))
                pane_put(pane, column, row, ' ', disc->ink);
        }
    }
}

void disc_draw_braille(const Pane *pane, const Disc *disc)
{
    const double gap = disc->kind == DISC_GRAIN ? GRAIN_GAP : 0;
    const Vec2 centre = {disc->centre.x * DOTS_ACROSS, disc->centre.y * DOTS_DOWN};
    const Vec2 radius = {greater(disc->radius.x * DOTS_ACROSS - gap, 0.1),
                         greater(disc->radius.y * DOTS_DOWN - gap, 0.1)};
    const bool is_ball = disc->kind != DISC_PEG && disc->kind != DISC_ATTRACTOR;
    const bool ring = is_ball && radius.x >= SMALLEST_RING;
    const Rect box = disc_bounds(disc, (Vec2){DOTS_ACROSS, DOTS_DOWN}, pane);
    if (ring)
        clear_inside(pane, disc);
    for (int y = box.top; y < box.top + box.rows; y++) {
        for (int x = box.left; x < box.left + box.columns; x++) {
            const Vec2 offset = vec_sub((Vec2){x + 0.5, y + 0.5}, centre);
            if (is_inside(offset, radius) && (!ring || is_rim(offset, radius)))
                pane_dot(pane, x, y, disc->ink);
        }
    }
    if (!ring) {
        pane_dot(pane, cell_index(centre.x), cell_index(centre.y), disc->ink);
    } else if (disc_spins(disc)) {
        const Vec2 turn = vec_polar(0.7, disc->angle);
        const Vec2 tip = {disc->centre.x + turn.x * disc->radius.x,
                          disc->centre.y - turn.y * disc->radius.y};
        stroke_line(pane, disc->centre, tip, disc->ink);
    }
}
