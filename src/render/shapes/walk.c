#include "render/shapes/walk.h"

#include <stdlib.h>

/* Parts of a cell in which the position across a line is counted. */
enum { FINE = 256 };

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

static Vec2 swapped_if(bool swap, Vec2 v)
{
    return swap ? (Vec2){v.y, v.x} : v;
}

Walk walk_begin(Line line, Vec2 size)
{
    Vec2 from = line.from;
    Vec2 to = line.to;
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

bool walk_next(Walk *walk, Vec2 *point)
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
