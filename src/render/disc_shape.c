#include "render/disc_shape.h"

#include "base/scalar.h"

Rect disc_bounds(const Disc *disc, Vec2 per_cell, const Pane *pane)
{
    const Vec2 low = vec_sub(disc->centre, disc->radius);
    const Vec2 high = vec_add(disc->centre, disc->radius);
    const int left = int_max(cell_index(low.x * per_cell.x + 0.5), 0);
    const int top = int_max(cell_index(low.y * per_cell.y + 0.5), 0);
    const int right = cell_index(lesser(high.x, pane->rect.columns) * per_cell.x + 0.5);
    const int bottom = cell_index(lesser(high.y, pane->rect.rows) * per_cell.y + 0.5);
    return (Rect){left, top, right - left, bottom - top};
}
