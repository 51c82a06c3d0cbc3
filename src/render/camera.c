#include "render/camera.h"

/* Cells; a picture that spills over by less than this does not take another column or row. */
static const double SPILL = 0.3;

/* Cells; the camera follows a ball no further, so that sums of them still fit an int. */
static const double FURTHEST = 5e8;

Box camera_view_of(const World *world)
{
    const Stage *stage = world->stage;
    const Box room = {{0, 0}, stage->size};
    Box things = stage->bounds;
    for (int i = 0; i < world->ball_count; i++)
        things =
            box_join(things, box_around(world->balls[i].centre.position, world->balls[i].radius));
    for (int i = 0; i < stage->link_count; i++) {
        const Link *link = &stage->links[i];
        if (link->kind == LINK_PULLEY)
            things = box_include(things, link->anchor2);
        if (link->kind != LINK_FORCE)
            things = box_include(things, link->anchor);
    }
    if (stage->walls || box_contains(&room, &things))
        return room;
    const Vec2 centre = vec_mean(things.low, things.high);
    const Box moved = {vec_step(centre, stage->size, -0.5), vec_step(centre, stage->size, 0.5)};
    return box_join(moved, box_pad(things, vec_length(box_size(things)) / 20));
}

/* Cells that a length of so many takes. */
static int cells_for(double cells)
{
    return int_max((int)ceil(cells - SPILL), 1);
}

/* The side walls take a column each and the floor a row. The ceiling shows if there is room. */
static Camera centred(Box view, int columns, int rows, Vec2 scale)
{
    Camera camera = {.view = view, .scale = scale, .columns = columns, .rows = rows};
    camera.frame.columns = cells_for(box_size(view).x * scale.x);
    camera.frame.rows = cells_for(box_size(view).y * scale.y);
    camera.frame.left = (columns - camera.frame.columns) / 2;
    camera.frame.top = (int_max(rows - 1, 1) - camera.frame.rows + 1) / 2;
    return camera;
}

Camera camera_fit(Box view, int columns, int rows, double aspect)
{
    const Vec2 size = box_size(view);
    const double across =
        lesser(int_max(columns - 2, 1) / size.x, int_max(rows - 1, 1) * aspect / size.y);
    return centred(view, columns, rows, (Vec2){across, across / aspect});
}

/* Where the frame starts along one axis, if it would like to start at `wanted`. */
static int frame_start(double wanted, int centred_start, int length, int pane, bool confined)
{
    const int last_start = pane - 1 - length;
    if (confined && last_start >= 0)
        return centred_start;
    return (int)round(confined ? clamp(wanted, last_start, 1) : clamp(wanted, -FURTHEST, FURTHEST));
}

Camera camera_zoom(const Camera *whole, double times, Vec2 centre, bool confined)
{
    Camera camera =
        centred(whole->view, whole->columns, whole->rows, vec_scale(whole->scale, times));
    const Vec2 point = camera_to_screen(&camera, centre);
    Rect *frame = &camera.frame;
    frame->left = frame_start(frame->left + camera.columns / 2.0 - point.x, frame->left,
                              frame->columns, camera.columns, confined);
    frame->top = frame_start(frame->top + camera.rows / 2.0 - point.y, frame->top, frame->rows,
                             camera.rows, confined);
    return camera;
}

static Vec2 point_under(const Camera *camera, Vec2 cells)
{
    const Rect frame = camera->frame;
    const Vec2 offset = {(cells.x - frame.left) / camera->scale.x,
                         (frame.top + frame.rows - cells.y) / camera->scale.y};
    return vec_add(camera->view.low, offset);
}

Vec2 camera_to_world(const Camera *camera, int column, int row)
{
    return point_under(camera, (Vec2){column + 0.5, row + 0.5});
}

Vec2 camera_centre(const Camera *camera)
{
    return point_under(camera, (Vec2){camera->columns / 2.0, camera->rows / 2.0});
}
