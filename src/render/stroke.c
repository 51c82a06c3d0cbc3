#include "render/stroke.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

/* Parts of a cell in which the position across a line is counted. */
enum { FINE = 256 };

/* Rows per column, above which a line is drawn with slashes, and then with bars. */
static const double SLASH_SLOPE = 0.6;
static const double BAR_SLOPE = 2;

bool stroke_is_steep(Vec2 direction)
{
    return fabs(direction.y) > SLASH_SLOPE * fabs(direction.x);
}

Rune stroke_glyph(Vec2 direction, double depth)
{
    const bool descends = direction.x * direction.y > 0;
    if (fabs(direction.y) > BAR_SLOPE * fabs(direction.x))
        return '|';
    if (stroke_is_steep(direction))
        return descends ? '\\' : '/';
    if (direction.y == 0) /* a row of dots would not look solid */
        return depth < 0.6 ? '-' : '_';
    const char *sub_rows = descends ? "`-._" : "'-._";
    return (Rune)sub_rows[(int)clamp(depth * 4, 0, 3)];
}

double stroke_depth(Rune glyph)
{
    static const char SUB_ROWS[] = "`-._";
    for (int i = 0; i < 4; i++) {
        if ((glyph == '\'' ? '`' : glyph) == (Rune)SUB_ROWS[i])
            return (i + 0.5) / 4;
    }
    return NAN;
}

/* Liang-Barsky, for one axis: narrows the part of the line that lies between 0 and `size`. */
static void clip_axis(double start, double change, double size, double *enter, double *leave)
{
    if (change == 0) {
        if (start < 0 || start > size)
            *leave = -1;
        return;
    }
    const double at_zero = -start / change;
    const double at_size = (size - start) / change;
    *enter = greater(*enter, lesser(at_zero, at_size));
    *leave = lesser(*leave, greater(at_zero, at_size));
}

static bool clip(Vec2 *from, Vec2 *to, Vec2 size)
{
    const Vec2 change = vec_sub(*to, *from);
    double enter = 0;
    double leave = 1;
    clip_axis(from->x, change.x, size.x, &enter, &leave);
    clip_axis(from->y, change.y, size.y, &enter, &leave);
    if (!(enter <= leave))
        return false;
    *to = vec_step(*from, change, leave);
    *from = vec_step(*from, change, enter);
    return true;
}

/* Bresenham's walk: one cell at a time along the longer axis, and by whole FINE parts across it,
 * with the remainder carried in `error`. */
typedef struct {
    bool steep;
    int major, major_step, left;
    int minor, minor_change, steps, error;
} Walk;

static Vec2 swapped_if(bool swap, Vec2 v)
{
    return swap ? (Vec2){v.y, v.x} : v;
}

static Walk walk_begin(Vec2 from, Vec2 to, Vec2 size)
{
    if (!clip(&from, &to, size))
        return (Walk){0};
    Walk walk = {.steep = fabs(to.y - from.y) > fabs(to.x - from.x)};
    const Vec2 a = swapped_if(walk.steep, from);
    const Vec2 b = swapped_if(walk.steep, to);
    const double slope = b.x == a.x ? 0 : (b.y - a.y) / (b.x - a.x);
    walk.major = cell_index(a.x);
    const int length = cell_index(b.x) - walk.major;
    walk.major_step = length < 0 ? -1 : 1;
    walk.left = int_min(abs(length), (int)(size.x + size.y)) + 1;
    walk.steps = int_max(abs(length), 1);
    /* Measured in the middle of each cell, so that joined lines agree. */
    const double first = length == 0 ? (a.y + b.y) / 2 : a.y + slope * (walk.major + 0.5 - a.x);
    walk.minor = cell_index(first * FINE);
    walk.minor_change = (int)(slope * length * FINE);
    return walk;
}

/* Gives the next point, in the middle of a cell along the walk and exact across it. */
static bool walk_next(Walk *walk, Vec2 *point)
{
    if (walk->left == 0)
        return false;
    *point = swapped_if(walk->steep, (Vec2){walk->major + 0.5, (double)walk->minor / FINE});
    walk->left--;
    walk->major += walk->major_step;
    walk->error += walk->minor_change;
    walk->minor += walk->error / walk->steps;
    walk->error %= walk->steps;
    return true;
}

static Vec2 pane_size(const Pane *pane)
{
    return (Vec2){pane->rect.columns, pane->rect.rows};
}

static Vec2 in_dots(Vec2 cells)
{
    return (Vec2){cells.x * DOTS_ACROSS, cells.y * DOTS_DOWN};
}

static void stroke_dots(const Pane *pane, Vec2 from, Vec2 to, Ink ink)
{
    Walk walk = walk_begin(in_dots(from), in_dots(to), in_dots(pane_size(pane)));
    for (Vec2 point; walk_next(&walk, &point);)
        pane_dot(pane, cell_index(point.x), cell_index(point.y), ink);
}

void stroke_line(const Pane *pane, Vec2 from, Vec2 to, Ink ink)
{
    if (pane->glyphs != GLYPHS_ASCII) {
        stroke_dots(pane, from, to, ink);
        return;
    }
    Walk walk = walk_begin(from, to, pane_size(pane));
    for (Vec2 point; walk_next(&walk, &point);)
        pane_put_at(pane, point, stroke_glyph(vec_sub(to, from), point.y - floor(point.y)), ink);
}

void stroke_pattern(const Pane *pane, Vec2 from, Vec2 to, const char *pattern, Ink ink)
{
    if (pane->glyphs != GLYPHS_ASCII) {
        stroke_dots(pane, from, to, ink);
        return;
    }
    const size_t period = strlen(pattern);
    Walk walk = walk_begin(from, to, pane_size(pane));
    size_t at = 0;
    for (Vec2 point; walk_next(&walk, &point); at++)
        pane_put_at(pane, point, (Rune)pattern[at % period], ink);
}

/* The part of an ellipse that is being drawn. */
typedef struct {
    const Pane *pane;
    Ellipse ellipse;
    double start, sweep;
    Ink ink;
} Rim;

/* Puts the glyph for the rim at an offset from the centre, if it is of the wanted steepness. */
static void put_rim(const Rim *rim, Vec2 offset, bool steep)
{
    const Vec2 radius = rim->ellipse.radius;
    const Vec2 tangent = {-offset.y / square(radius.y), offset.x / square(radius.x)};
    const Vec2 point = vec_add(rim->ellipse.centre, offset);
    const double turned = atan2(-offset.y / radius.y, offset.x / radius.x) - rim->start;
    /* Both passes take the slopes in between, or there could be a gap where they meet. */
    const bool wanted =
        steep ? fabs(tangent.y) > 0.7 * fabs(tangent.x) : fabs(tangent.y) < fabs(tangent.x);
    if (wanted && turned - 2 * PI * floor(turned / (2 * PI)) <= rim->sweep)
        pane_put_at(rim->pane, point, stroke_glyph(tangent, point.y - floor(point.y)), rim->ink);
}

void stroke_arc(const Pane *pane, Ellipse ellipse, double start, double sweep, Ink ink)
{
    const Rim rim = {pane, ellipse, start, sweep, ink};
    const Vec2 centre = ellipse.centre;
    const Vec2 radius = ellipse.radius;
    const int right = int_min(cell_index(centre.x + radius.x + 0.5), pane->rect.columns);
    const int bottom = int_min(cell_index(centre.y + radius.y + 0.5), pane->rect.rows);
    if (radius.y < 0.5)
        pane_put_at(pane, centre, 'o', ink);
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
