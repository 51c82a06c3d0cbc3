#include "render/camera.h"

/* Cells; a picture that spills over by less than this does not take another column or row. */
static const double SPILL = 0.3;

Box camera_view_of(const World *world)
{
    const Stage *stage = world->stage;
    const Box room = {{0, 0}, stage->size};
    Box things = stage->bounds;
    for (int i = 0; i < world->ball_count; i++)
        things =
            box_join(things, box_around(world->balls[i].centre.position, world->balls[i].radius));
    for (int i = 0; i < stage->link_count; i++)
        things = box_include(things, stage->links[i].anchor);
    if (stage->walls || box_contains(&room, &things))
        return room;
    const Vec2 centre = vec_mean(things.low, things.high);
    const Box moved = {vec_step(centre, stage->size, -0.5), vec_step(centre, stage->size, 0.5)};
    return box_join(moved, box_pad(things, vec_length(box_size(things)) / 20));
}

Camera camera_fit(Box view, int columns, int rows, double aspect)
{
    /* The side walls take a column each and the floor a row. The ceiling shows if there is room. */
    const int free_columns = int_max(columns - 2, 1);
    const int free_rows = int_max(rows - 1, 1);
    const Vec2 size = box_size(view);
    const double across = lesser(free_columns / size.x, free_rows * aspect / size.y);
    Camera camera = {.view = view, .scale = {across, across / aspect}};
    camera.frame.columns = int_max((int)ceil(size.x * camera.scale.x - SPILL), 1);
    camera.frame.rows = int_max((int)ceil(size.y * camera.scale.y - SPILL), 1);
    camera.frame.left = (columns - camera.frame.columns) / 2;
    camera.frame.top = (free_rows - camera.frame.rows + 1) / 2;
    return camera;
}

Vec2 camera_to_world(const Camera *camera, int column, int row)
{
    const Rect frame = camera->frame;
    const Vec2 offset = {(column + 0.5 - frame.left) / camera->scale.x,
                         (frame.top + frame.rows - row - 0.5) / camera->scale.y};
    return vec_add(camera->view.low, offset);
}
