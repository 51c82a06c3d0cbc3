#include "render/backend/ascii_line.h"

#include <string.h>

#include "render/backend/grid.h"
#include "render/backend/walk.h"

/* Rows per column, above which a line is drawn with slashes, and then with bars. */
static const double SLASH_SLOPE = 0.6;
static const double BAR_SLOPE = 2;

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

double ascii_depth(Rune glyph)
{
    static const char SUB_ROWS[] = "`-._";
    for (int i = 0; i < 4; i++) {
        if ((glyph == '\'' ? '`' : glyph) == (Rune)SUB_ROWS[i])
            return (i + 0.5) / 4;
    }
    return NAN;
}

void ascii_line(const Pane *pane, Line line, Ink ink)
{
    const Vec2 direction = vec_sub(line.to, line.from);
    Walk walk = walk_begin(line, (Vec2){pane->rect.columns, pane->rect.rows});
    for (Vec2 point; walk_next(&walk, &point);)
        grid_put_at(pane, point, slope_glyph(direction, point.y - floor(point.y)), ink);
}

void ascii_pattern(const Pane *pane, Line line, const char *pattern, Ink ink)
{
    const size_t period = strlen(pattern);
    Walk walk = walk_begin(line, (Vec2){pane->rect.columns, pane->rect.rows});
    size_t at = 0;
    for (Vec2 point; walk_next(&walk, &point); at++)
        grid_put_at(pane, point, (Rune)pattern[at % period], ink);
}

typedef struct {
    const Pane *pane;
    const Bend *bend;
    Ink ink;
} Rim;

/* Puts the glyph for the rim at an offset from the centre, if it is of the wanted steepness. */
static void put_rim(const Rim *rim, Vec2 offset, bool steep)
{
    const Vec2 radius = rim->bend->radius;
    const Vec2 tangent = {-offset.y / square(radius.y), offset.x / square(radius.x)};
    const Vec2 point = vec_add(rim->bend->centre, offset);
    const double turned = atan2(-offset.y / radius.y, offset.x / radius.x) - rim->bend->start;
    /* Both passes take the slopes in between, or there could be a gap where they meet. */
    const bool wanted =
        steep ? fabs(tangent.y) > 0.7 * fabs(tangent.x) : fabs(tangent.y) < fabs(tangent.x);
    if (wanted && turned - 2 * PI * floor(turned / (2 * PI)) <= rim->bend->sweep)
        grid_put_at(rim->pane, point, slope_glyph(tangent, point.y - floor(point.y)), rim->ink);
}

void ascii_bend(const Pane *pane, const Bend *bend, Ink ink)
{
    const Rim rim = {pane, bend, ink};
    const Vec2 centre = bend->centre;
    const Vec2 radius = bend->radius;
    const int right = int_min(cell_index(centre.x + radius.x + 0.5), pane->rect.columns);
    const int bottom = int_min(cell_index(centre.y + radius.y + 0.5), pane->rect.rows);
    if (radius.y < 0.5)
        grid_put_at(pane, centre, 'o', ink);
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
