#include "scene/compose/framing.h"

#include "base/scalar.h"

static const double USUAL_PANE = 78 * 44; /* square columns inside the walls at 80x24 */

Vec2 framing_room(const Framing *framing, const Commission *commission)
{
    /* The side walls take a column each and the floor a row. */
    const Vec2 pane = {int_max(commission->columns - 2, 1),
                       int_max(commission->rows - 1, 1) * commission->aspect};
    const double ratio = clamp(pane.x / pane.y, 1 / framing->tallest, framing->widest);
    const double most_area =
        lesser(pane.x * pane.y / square(framing->least_scale), framing->most_area);
    const double area = lesser(framing->usual_area * sqrt(pane.x * pane.y / USUAL_PANE), most_area);
    const double height =
        greater(sqrt(area / ratio), greater(framing->least.y, framing->least.x / ratio));
    return (Vec2){height * ratio, height};
}
