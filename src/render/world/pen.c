#include "render/world/pen.h"

static const double MARGIN = 3; /* cells */

Box pen_box(const Pen *pen, Box box)
{
    return (Box){pen_place(pen, (Vec2){box.low.x, box.high.y}),
                 pen_place(pen, (Vec2){box.high.x, box.low.y})};
}

static bool is_near_pane(const Pen *pen, Box box)
{
    const Box cells = box_pad(box, MARGIN);
    return cells.high.x > 0 && cells.low.x < pen->pane->rect.columns && cells.high.y > 0 &&
           cells.low.y < pen->pane->rect.rows;
}

bool pen_reaches(const Pen *pen, Box box)
{
    return is_near_pane(pen, pen_box(pen, box));
}

void pen_add(const Pen *pen, Shape shape)
{
    shape.style = pen->style;
    pane_add(pen->pane, shape);
}

void pen_line(const Pen *pen, Vec2 from, Vec2 to)
{
    if (pen_reaches(pen, box_include((Box){from, from}, to)))
        pane_line(pen->pane, pen_place(pen, from), pen_place(pen, to), pen->style);
}

void pen_arrow(const Pen *pen, Vec2 from, Vec2 to)
{
    pen_add(pen, (Shape){SHAPE_ARROW, .line = {pen_place(pen, from), pen_place(pen, to)}});
}

void pen_arc(const Pen *pen, const Arc *arc)
{
    if (pen_reaches(pen, box_around(arc->centre, arc->radius)))
        pen_add(pen, (Shape){SHAPE_BEND, .bend = {pen_place(pen, arc->centre),
                                                  vec_scale(pen->camera->scale, arc->radius),
                                                  atan2(arc->from.y, arc->from.x), arc->turn}});
}

void pen_round(const Pen *pen, ShapeKind shape, DiscKind kind, Vec2 centre, double radius,
               double angle)
{
    const Disc disc = {kind, pen_place(pen, centre), vec_scale(pen->camera->scale, radius), angle};
    /* The corners of a block reach further than its radius. */
    if (is_near_pane(pen, (Box){vec_step(disc.centre, disc.radius, -1.5),
                                vec_step(disc.centre, disc.radius, 1.5)}))
        pane_add(pen->pane, (Shape){shape, pen->style, .disc = disc});
}

void pen_disc(const Pen *pen, DiscKind kind, Vec2 centre, double radius, double angle)
{
    pen_round(pen, SHAPE_DISC, kind, centre, radius, angle);
}
