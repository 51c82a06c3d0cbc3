/* How the screen is shared out. */
#ifndef UI_VIEW_LAYOUT_H
#define UI_VIEW_LAYOUT_H

#include "render/camera.h"
#include "ui/event.h"
#include "ui/view/viewer.h"

/* From top to bottom, though a plot may be on the right of the picture. Any of them may have no
 * rows. */
typedef struct {
    Rect legend, picture, plot, status;
    Rect above_status; /* the first three together */
    Camera camera;     /* within `picture` */
} Layout;

Layout layout_of(const Viewer *viewer, const Run *run);

/* m; the point under the mouse */
Vec2 layout_pointer(const Layout *layout, const Event *event);

#endif
