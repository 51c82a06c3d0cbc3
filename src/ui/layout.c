#include "ui/layout.h"

#include "render/comparison.h"

enum { FEWEST_PLOT_ROWS = 5 };
static const double PLOT_SHARE = 0.42; /* of the rows */

Layout layout_of(const Viewer *viewer, const Run *run)
{
    const int columns = viewer->columns;
    const int status = viewer->config->hide_status ? 0 : int_min(viewer->rows, 1);
    int rest = viewer->rows - status;
    const int legend = run->lab.comparing ? int_min(comparison_legend_rows(columns), rest) : 0;
    rest -= legend;
    const int plot =
        viewer->plot ? int_min(int_max((int)(rest * PLOT_SHARE), FEWEST_PLOT_ROWS), rest) : 0;
    rest -= plot;
    return (Layout){
        .legend = {0, 0, columns, legend},
        .picture = {0, legend, columns, rest},
        .plot = {0, legend + rest, columns, plot},
        .status = {0, viewer->rows - status, columns, status},
        .above_status = {0, 0, columns, viewer->rows - status},
        .camera = camera_fit(viewer->window, columns, rest, viewer->config->aspect),
    };
}

Vec2 layout_pointer(const Layout *layout, const Event *event)
{
    return camera_to_world(&layout->camera, event->column, event->row - layout->picture.top);
}
