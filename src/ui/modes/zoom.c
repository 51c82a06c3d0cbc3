#include "ui/modes/zoom.h"

enum {
    CLOSEST = 10,
    FURTHEST = -6, /* only where there are no walls, and balls can leave the scene */
};

/* Returns false at a limit. */
static bool change_zoom(const Context *context, int doublings)
{
    Viewer *viewer = context->viewer;
    const int furthest = run_world(context->run)->stage->walls ? 0 : FURTHEST;
    const int before = viewer->zoom;
    viewer->zoom = int_clamp(before + doublings, furthest, CLOSEST);
    viewer->new_picture = true;
    notices_brief(context->notices, viewer->zoom < 0 ? "zoom 1/%dx" : "zoom %dx",
                  1 << int_max(viewer->zoom, -viewer->zoom));
    return viewer->zoom != before;
}

void zoom_stop_following(const Context *context)
{
    const Layout layout = layout_of(context->viewer, context->run);
    context->viewer->centre = camera_centre(&layout.camera);
    context->viewer->following = false;
}

void zoom_on_ball(const Context *context, int doublings)
{
    zoom_stop_following(context);
    change_zoom(context, doublings);
    /* Further off than the whole scene, the point is to see all of it. */
    context->viewer->following = context->viewer->zoom > 0 && run_choose_any(context->run);
}

void zoom_on_place(const Context *context, int doublings, Vec2 place)
{
    change_zoom(context, doublings);
    context->viewer->centre = place;
    context->viewer->following = false;
}

void zoom_on_pointer(const Context *context, int doublings)
{
    const Layout layout = layout_of(context->viewer, context->run);
    const Vec2 pointer = layout_pointer(&layout, context->event);
    if (!change_zoom(context, doublings))
        return;
    const Vec2 offset = vec_sub(camera_centre(&layout.camera), pointer);
    context->viewer->centre = vec_step(pointer, offset, ldexp(1, -doublings));
    context->viewer->following = false;
}
