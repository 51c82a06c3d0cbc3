#include "ui/layout.h"

#include "render/comparison.h"

enum { FEWEST_PLOT_ROWS = 5 };
static const double PLOT_SHARE = 0.42; /* of the rows */

Layout layout_of(const App *app)
{
    const int columns = app->columns;
    const int status = app->config.hide_status ? 0 : int_min(app->rows, 1);
    int rest = app->rows - status;
    const int legend = app->lab.comparing ? int_min(comparison_legend_rows(columns), rest) : 0;
    rest -= legend;
    const int plot =
        app->plot ? int_min(int_max((int)(rest * PLOT_SHARE), FEWEST_PLOT_ROWS), rest) : 0;
    rest -= plot;
    return (Layout){
        .legend = {0, 0, columns, legend},
        .picture = {0, legend, columns, rest},
        .plot = {0, legend + rest, columns, plot},
        .status = {0, app->rows - status, columns, status},
        .camera = camera_fit(app->view, columns, rest, app->config.aspect),
    };
}

Vec2 layout_pointer(const Layout *layout, const Event *event)
{
    return camera_to_world(&layout->camera, event->column, event->row - layout->picture.top);
}
