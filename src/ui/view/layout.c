#include "ui/view/layout.h"

#include "render/world/comparison.h"

enum { FEWEST_PLOT_ROWS = 5 };
static const double PLOT_SHARE = 0.42;   /* of the rows */
static const double MOTION_SHARE = 0.62; /* it has two charts, one above the other */

/* A plot stands beside a picture that is this many times as wide as it is high. Phase space wants a
 * square, and the others a strip. */
static const double WIDE_FOR_PHASE = 1.4;
static const double WIDE = 4;

/* Takes the plot's share out of the picture's. */
static Rect plot_area(const Viewer *viewer, Rect *picture)
{
    const double height = picture->rows * viewer->config->aspect; /* in columns */
    const bool phase = viewer_plots(viewer, PLOT_PHASE);
    if (viewer->plot && picture->columns >= (phase ? WIDE_FOR_PHASE : WIDE) * height) {
        const int columns = (int)lesser(picture->columns / 2.0, phase ? 2 * height : INFINITY);
        picture->columns -= columns;
        return (Rect){picture->columns, picture->top, columns, picture->rows};
    }
    const double share = viewer_plots(viewer, PLOT_MOTION) ? MOTION_SHARE : PLOT_SHARE;
    const int wanted = int_max((int)(picture->rows * share), FEWEST_PLOT_ROWS);
    const int rows = viewer->plot ? int_min(wanted, picture->rows) : 0;
    picture->rows -= rows;
    return (Rect){0, picture->top + picture->rows, picture->columns, rows};
}

static Camera camera_for(const Viewer *viewer, const Run *run, Rect picture)
{
    const Camera whole =
        camera_fit(run->extent, picture.columns, picture.rows, viewer->config->aspect);
    if (viewer->zoom == 0)
        return whole;
    return camera_zoom(&whole, ldexp(1, viewer->zoom), viewer_centre(viewer, run),
                       run_world(run)->stage->walls);
}

Layout layout_of(const Viewer *viewer, const Run *run)
{
    const int columns = viewer->columns;
    const int status = viewer->config->hide_status ? 0 : int_min(viewer->rows, 1);
    const int rest = viewer->rows - status;
    const int legend =
        run->lab.state.comparing ? int_min(comparison_legend_rows(columns), rest) : 0;
    Layout layout = {
        .legend = {0, 0, columns, legend},
        .picture = {0, legend, columns, rest - legend},
        .status = {0, rest, columns, status},
        .above_status = {0, 0, columns, rest},
    };
    layout.plot = plot_area(viewer, &layout.picture);
    layout.camera = camera_for(viewer, run, layout.picture);
    return layout;
}

Vec2 layout_pointer(const Layout *layout, const Event *event)
{
    return camera_to_world(&layout->camera, event->column, event->row - layout->picture.top);
}
