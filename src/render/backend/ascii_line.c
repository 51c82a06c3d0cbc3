#include "render/backend/ascii_line.h"

#include <string.h>

#include "render/backend/grid.h"
#include "render/shapes/walk.h"

/* Rows per column, above which a line is drawn with slashes, and then with bars. */
static const double SLASH_SLOPE = 0.6;
static const double BAR_SLOPE = 2;

static const double THICK_PLANK = 0.62; /* rows of width, from which it takes two cells */

/* A thin plank that is less steep, and spans a row, has an edge that smooths its steps. */
static const double GENTLE_SLOPE = 0.24;

enum { SURFACE_STEPS = 120 }; /* to a row */

static const char PLANK_TOPS[] = "#=_";
static const double PLANK_DEPTHS[] = {0.1, 0.45, 0.9};

/* For a line that passes through a cell at this `depth`, from 0 at its top to 1. */
static Rune slope_glyph(Vec2 direction, double depth)
{
    const bool descends = direction.x * direction.y > 0;
    if (fabs(direction.y) > BAR_SLOPE * fabs(direction.x))
        return '|';
    if (fabs(direction.y) > SLASH_SLOPE * fabs(direction.x))
        return descends ? '\\' : '/';
    if (direction.y == 0) /* a row of dots would not look solid */
        return depth < 0.6 ? '-' : '_';
    const char *sub_rows = descends ? "`-._" : "'-._";
    return (Rune)sub_rows[(int)clamp(depth * 4, 0, 3)];
}

double ascii_plank_depth(Rune glyph)
{
    const char *at = glyph && glyph < 0x80 ? strchr(PLANK_TOPS, (int)glyph) : NULL;
    return at ? PLANK_DEPTHS[at - PLANK_TOPS] : NAN;
}

/* Where planks meet, the light edge of one does not cut into the other. */
static void put_heavier(const Pane *pane, Vec2 point, int row, Rune glyph, Ink ink)
{
    Cell *cell = grid_cell(pane, cell_index(point.x), row);
    if (!cell || (cell->layer == LAYER_STAGE && cell->glyph == '#' && glyph != '#'))
        return;
    grid_put(pane, cell_index(point.x), row, glyph, ink);
    if (glyph != '|')
        cell->surface = (unsigned char)(1 + SURFACE_STEPS * (point.y - row + 1));
}

bool ascii_is_under_plank(const Pane *pane, int row, Vec2 point)
{
    const Cell *cell = pane_cell(pane, cell_index(point.x), row);
    return cell && cell->surface > 0 && point.y > row - 1 + (cell->surface - 0.5) / SURFACE_STEPS;
}

/* As heavy as a level one, so that a curve looks whole. Only a thin, upright one is bars. */
static void put_steep_plank(const Pane *pane, Vec2 point, Vec2 direction, const Style *style)
{
    Rect cells = {cell_index(point.x), cell_index(point.y), 1, 1};
    if (style->width >= THICK_PLANK) {
        const bool upright = fabs(direction.y) > 2 * BAR_SLOPE * fabs(direction.x);
        const double underside = upright ? 0 : copysign(0.5, -direction.x * direction.y);
        cells = (Rect){cell_index(point.x + underside - 0.5), cells.top, 2, 1};
    }
    if (cells.columns == 1 && fabs(direction.x) < 1e-3 * fabs(direction.y))
        put_heavier(pane, point, cells.top, '|', style->ink);
    else
        grid_fill(pane, cells, '#', style->ink);
}

/* A plank hangs below the line that the point is on. Down a row, its upper edge is '#', then '=',
 * then '_' over the '#' of the next. */
static void put_plank(const Pane *pane, Vec2 point, Vec2 direction, const Style *style)
{
    const bool thick = style->width >= THICK_PLANK;
    const double slope = fabs(direction.y / direction.x);
    if (slope > (thick ? 1 : SLASH_SLOPE)) {
        put_steep_plank(pane, point, direction, style);
        return;
    }
    const int row = cell_index(point.y);
    const int step = (point.y - row >= 0.42) + (point.y - row >= 0.76);
    if (step < 2 || thick || (fabs(direction.y) >= 1 && slope < GENTLE_SLOPE))
        put_heavier(pane, point, row, (Rune)PLANK_TOPS[step], style->ink);
    if (step == 2 || thick)
        put_heavier(pane, point, row + 1, step == 0 ? '"' : '#', style->ink);
}

/* A thin line passes behind a ball. */
static void put_stroke(const Pane *pane, Vec2 point, Vec2 direction, const Style *style)
{
    if (style->stroke == STROKE_PLANK)
        put_plank(pane, point, direction, style);
    else if (style->ink.layer == LAYER_BALL ||
             grid_layer(pane, cell_index(point.x), cell_index(point.y)) != LAYER_BALL)
        grid_put_at(pane, point, slope_glyph(direction, point.y - floor(point.y)), style->ink);
}

/* A plank's end cells keep level with their neighbours, or one might hang alone in another row. */
void ascii_line(const Pane *pane, Line line, const Style *style)
{
    const Vec2 direction = vec_sub(line.to, line.from);
    const double slope = fabs(direction.y / direction.x);
    const double middle = (line.from.y + line.to.y) / 2;
    const double reach = style->stroke == STROKE_PLANK && slope < GENTLE_SLOPE
                             ? greater(fabs(direction.y) / 2 - 1.5 * slope, 0)
                             : INFINITY;
    Walk walk = walk_begin(line, (Vec2){pane->rect.columns, pane->rect.rows});
    for (Vec2 point; walk_next(&walk, &point);) {
        point.y = clamp(point.y, middle - reach, middle + reach);
        put_stroke(pane, point, direction, style);
    }
}

void ascii_pattern(const Pane *pane, Line line, const char *pattern, Ink ink)
{
    const size_t period = strlen(pattern);
    Walk walk = walk_begin(line, (Vec2){pane->rect.columns, pane->rect.rows});
    size_t at = 0;
    for (Vec2 point; walk_next(&walk, &point); at++)
        grid_put_at(pane, point, (Rune)pattern[at % period], ink);
}

void ascii_dots(const Pane *pane, Line line, const char *by_depth, Ink ink)
{
    const double levels = (double)strlen(by_depth);
    Walk walk = walk_begin(line, (Vec2){pane->rect.columns, pane->rect.rows});
    for (Vec2 point; walk_next(&walk, &point);)
        grid_put_at(pane, point, (Rune)by_depth[(int)((point.y - floor(point.y)) * levels)], ink);
}

typedef struct {
    const Pane *pane;
    const Bend *bend;
    const Style *style;
} Rim;

/* Half the chord of an ellipse, `offset` from its centre along the axis of half-length `along`. */
static double half_chord(double offset, double along, double across)
{
    return across * sqrt(greater(1 - square(offset / along), 0));
}

/* Puts the glyph for the rim at an offset from the centre, if it is of the wanted steepness. */
static void put_rim(const Rim *rim, Vec2 offset, bool steep)
{
    const Vec2 radius = rim->bend->radius;
    const Vec2 tangent = {-offset.y * radius.x / radius.y, offset.x * radius.y / radius.x};
    const Vec2 point = vec_add(rim->bend->centre, offset);
    const double turned = atan2(-offset.y / radius.y, offset.x / radius.x) - rim->bend->start;
    /* Both passes take the slopes in between, or there could be a gap where they meet. */
    const bool wanted =
        steep ? fabs(tangent.y) > 0.7 * fabs(tangent.x) : fabs(tangent.y) < fabs(tangent.x);
    if (wanted && turned - 2 * PI * floor(turned / (2 * PI)) <= rim->bend->sweep)
        put_stroke(rim->pane, point, tangent, rim->style);
}

void ascii_bend(const Pane *pane, const Bend *bend, const Style *style)
{
    const Rim rim = {pane, bend, style};
    const Vec2 centre = bend->centre;
    const Vec2 radius = bend->radius;
    const int right = int_min(cell_index(centre.x + radius.x + 0.5), pane->rect.columns);
    const int bottom = int_min(cell_index(centre.y + radius.y + 0.5), pane->rect.rows);
    if (radius.y < 0.5)
        grid_put_at(pane, centre, 'o', style->ink);
    for (int column = int_max(cell_index(centre.x - radius.x + 0.5), 0); column < right; column++) {
        const double dx = column + 0.5 - centre.x;
        const double dy = half_chord(dx, radius.x, radius.y);
        put_rim(&rim, (Vec2){dx, -dy}, false);
        put_rim(&rim, (Vec2){dx, dy}, false);
    }
    for (int row = int_max(cell_index(centre.y - radius.y + 0.5), 0); row < bottom; row++) {
        const double dy = row + 0.5 - centre.y;
        const double dx = half_chord(dy, radius.y, radius.x);
        put_rim(&rim, (Vec2){-dx, dy}, true);
        put_rim(&rim, (Vec2){dx, dy}, true);
    }
}
