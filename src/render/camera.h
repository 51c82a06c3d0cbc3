/* From metres to cells and back. On the screen y runs down, and cell (0, 0) spans 0 to 1. */
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include "physics/world.h"
#include "render/canvas.h"

typedef struct {
    Box view;   /* m; the whole scene */
    Rect frame; /* the cells that it takes, which zooming puts outside the pane; walls go round */
    Vec2 scale; /* columns and rows per metre */
    int columns, rows; /* of the pane */
} Camera;

/* The world's room; or, if it has no walls and things start outside it, a box round those. */
Box camera_view_of(const World *world);

/* The largest picture with true proportions. `aspect` is a cell's height over its width. */
Camera camera_fit(Box view, int columns, int rows, double aspect);

/* The same pane, `times` as close and with `centre` in the middle. It moves by whole cells, so that
 * what stands still keeps its shape. If `confined`, it shows nothing that lies beyond the walls. */
Camera camera_zoom(const Camera *whole, double times, Vec2 centre, bool confined);

static inline Vec2 camera_to_screen(const Camera *camera, Vec2 point)
{
    const Vec2 offset = vec_sub(point, camera->view.low);
    return (Vec2){camera->frame.left + offset.x * camera->scale.x,
                  camera->frame.top + camera->frame.rows - offset.y * camera->scale.y};
}

/* The point at the centre of a cell. */
Vec2 camera_to_world(const Camera *camera, int column, int row);

/* m; the point in the middle of the pane */
Vec2 camera_centre(const Camera *camera);

#endif
