#include "render/curve.h"

#include "render/solid.h"
#include "render/stroke.h"

/* Columns; a piece of a curve that strays less than this from its chord is drawn straight. */
static const double FLAT_ENOUGH = 0.1;
static const double MARGIN = 3; /* cells */

enum { MOST_HALVINGS = 24 };

bool pen_reaches(const Pen *pen, Box box)
{
    const Vec2 low = camera_to_screen(pen->camera, box.low);
    const Vec2 high = camera_to_screen(pen->camera, box.high);
    return high.x > -MARGIN && low.x < pen->pane->rect.columns + MARGIN && low.y > -MARGIN &&
           high.y < pen->pane->rect.rows + MARGIN;
}

void curve_line(const Pen *pen, Vec2 from, Vec2 to)
{
    const Vec2 drop = {0, pen->brush.y};
    const Vec2 a = vec_add(camera_to_screen(pen->camera, from), drop);
    const Vec2 b = vec_add(camera_to_screen(pen->camera, to), drop);
    if (pen->brush.y > 0)
        solid_stroke(pen->pane, a, b, pen->brush, pen->ink);
    else
        stroke_line(pen->pane, a, b, pen->ink);
}

/* Where a curve is, as `along` goes from 0 to 1. */
typedef Vec2 Locus(const void *curve, double along);

/* Halves the curve until each piece is flat or out of sight, so that a zoom costs little more. A
 * piece is the `index`th of 2^depth, and the pieces are visited in order. */
static void trace(const Pen *pen, Locus *locus, const void *curve, int least_depth)
{
    int depth = 0;
    for (long index = 0; index < 1L << depth;) {
        const double share = 1.0 / (double)(1L << depth);
        const Vec2 from = locus(curve, (double)index * share);
        const Vec2 to = locus(curve, (double)(index + 1) * share);
        const double bulge =
            vec_distance(locus(curve, ((double)index + 0.5) * share), vec_mean(from, to));
        const bool seen = pen_reaches(pen, box_pad(box_include((Box){from, from}, to), bulge));
        const bool bent = bulge * pen->camera->scale.x > FLAT_ENOUGH && depth < MOST_HALVINGS;
        if (depth < least_depth || (seen && bent)) {
            depth++;
            index *= 2;
            continue;
        }
        if (seen)
            curve_line(pen, from, to);
        for (index++; depth > least_depth && index % 2 == 0; depth--)
            index /= 2;
    }
}

static Vec2 arc_locus(const void *curve, double along)
{
    const Arc *arc = curve;
    const Vec2 turn = vec_polar(arc->radius, along * arc->turn);
    return vec_step(vec_step(arc->centre, arc->from, turn.x), vec_left(arc->from), turn.y);
}

void curve_arc(const Pen *pen, const Arc *arc)
{
    if (!pen_reaches(pen, box_around(arc->centre, arc->radius)))
        return;
    if (pen->pane->glyphs != GLYPHS_ASCII) {
        trace(pen, arc_locus, arc, 2); /* a quarter turn stays within its bulge of its chord */
        return;
    }
    const Ellipse ellipse = {camera_to_screen(pen->camera, arc->centre),
                             vec_scale(pen->camera->scale, arc->radius)};
    stroke_arc(pen->pane, ellipse, atan2(arc->from.y, arc->from.x), arc->turn, pen->ink);
}

static Vec2 sag_locus(const void *curve, double along)
{
    const Sag *sag = curve;
    const Vec2 straight = vec_step(sag->from, vec_sub(sag->to, sag->from), along);
    const Vec2 point = vec_step(straight, sag->sag, 4 * along * (1 - along));
    return (Vec2){point.x, greater(point.y, lesser(sag->ground, straight.y))};
}

void curve_sag(const Pen *pen, Sag sag)
{
    trace(pen, sag_locus, &sag, 0);
}
