/* From metres in the world to shapes on a pane. */
#ifndef RENDER_WORLD_PEN_H
#define RENDER_WORLD_PEN_H

#include "render/camera.h"

typedef struct {
    const Pane *pane;
    const Camera *camera;
    Style style;
} Pen;

/* Whether any of the box, or of the cells next to it, is on the pane. */
bool pen_reaches(const Pen *pen, Box box);

static inline Vec2 pen_place(const Pen *pen, Vec2 point)
{
    return camera_to_screen(pen->camera, point);
}

/* Cells, for a displacement. */
static inline Vec2 pen_offset(const Pen *pen, Vec2 offset)
{
    return (Vec2){offset.x * pen->camera->scale.x, -offset.y * pen->camera->scale.y};
}

/* Cells; `low` is then the upper left corner. */
Box pen_box(const Pen *pen, Box box);

/* Adds a shape, which is in cells already, in the pen's style. */
void pen_add(const Pen *pen, Shape shape);

void pen_line(const Pen *pen, Vec2 from, Vec2 to);
void pen_arrow(const Pen *pen, Vec2 from, Vec2 to);
void pen_arc(const Pen *pen, const Arc *arc);
void pen_disc(const Pen *pen, DiscKind kind, Vec2 centre, double radius, double angle);

/* Any shape that is placed as a disc is. */
void pen_round(const Pen *pen, ShapeKind shape, DiscKind kind, Vec2 centre, double radius,
               double angle);

/* m; so many columns. */
static inline double pen_metres(const Pen *pen, double columns)
{
    return columns / pen->camera->scale.x;
}

#endif
