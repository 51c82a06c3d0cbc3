#include "ui/draw/cursor.h"

#include "ui/draw/outline.h"

Spot cursor_spot(const Cursor *cursor, const Camera *camera, const Run *run)
{
    const Rect frame = camera->frame;
    const bool fits = frame.columns <= camera->columns && frame.rows <= camera->rows;
    const Rect view = fits ? frame : (Rect){0, 0, camera->columns, camera->rows};
    const Vec2 point = camera_to_screen(camera, cursor->place);
    const int column = cursor->placed ? cell_index(point.x) : view.left + view.columns / 2;
    const int row = cursor->placed ? cell_index(point.y) : view.top + view.rows / 2;
    Spot spot = {
        .camera = *camera,
        .column = int_clamp(column, frame.left - 1, frame.left + frame.columns),
        .row = int_clamp(row, frame.top, frame.top + frame.rows),
    };
    spot.column = int_clamp(spot.column, 0, int_max(camera->columns - 1, 0));
    spot.row = int_clamp(spot.row, 0, int_max(camera->rows - 1, 0));
    spot.place = spot.end = pointing_place(camera, spot.column, spot.row);
    spot.snapped = pointing_snap(camera, run_world(run)->stage, NULL, &spot.end);
    return spot;
}

Spot cursor_spot_in(const Cursor *cursor, const Context *context)
{
    const Layout layout = layout_of(context->viewer, context->run);
    return cursor_spot(cursor, &layout.camera, context->run);
}

Target cursor_target(const Cursor *cursor, const Spot *spot, const Run *run)
{
    const Target found = pointing_target(&spot->camera, &run->drawing, run_world(run), spot->place);
    const Statement *visited = scene_statement_on(&run->drawing.scene, cursor->line);
    const bool agree = found.statement == visited && !target_is_loose(found, run_world(run));
    const Target target = visited && !agree ? (Target){visited, -1} : found;
    const bool is_level =
        run->is_puzzle && (!target.statement || target.statement->index < run->level_statements);
    return is_level ? (Target){NULL, -1} : target;
}

/* A cursor that has left a zoomed view takes it along. */
static void scroll(const Cursor *cursor, Viewer *viewer, const Camera *camera)
{
    const Vec2 point = camera_to_screen(camera, cursor->place);
    const int column = cell_index(point.x);
    const int row = cell_index(point.y);
    const int across = column - int_clamp(column, 0, camera->columns - 1);
    const int down = row - int_clamp(row, 0, camera->rows - 1);
    if (viewer->zoom <= 0 || (across == 0 && down == 0))
        return;
    const Vec2 shift = {across / camera->scale.x, -down / camera->scale.y};
    const Vec2 centre = vec_add(camera_centre(camera), shift);
    const Box scene = camera->view;
    viewer->centre = (Vec2){clamp(centre.x, scene.low.x, scene.high.x),
                            clamp(centre.y, scene.low.y, scene.high.y)};
    viewer->following = false;
}

void cursor_move(Cursor *cursor, const Context *context, int across, int down)
{
    const Spot spot = cursor_spot_in(cursor, context);
    *cursor =
        (Cursor){.placed = true,
                 .place = camera_to_world(&spot.camera, spot.column + across, spot.row + down)};
    scroll(cursor, context->viewer, &spot.camera);
}

void cursor_visit(Cursor *cursor, const Context *context, const Statement *statement)
{
    const Layout layout = layout_of(context->viewer, context->run);
    *cursor = (Cursor){true, outline_handle(statement, context->run), statement->line};
    scroll(cursor, context->viewer, &layout.camera);
}

void cursor_follow_mouse(Cursor *cursor, const Context *context)
{
    const Layout layout = layout_of(context->viewer, context->run);
    *cursor = (Cursor){.placed = true, .place = layout_pointer(&layout, context->event)};
}
