/* How the screen is shared out. */
#ifndef UI_LAYOUT_H
#define UI_LAYOUT_H

#include "render/camera.h"
#include "ui/app.h"

/* From top to bottom; any of them may have no rows. */
typedef struct {
    Rect legend, picture, plot, status;
    Camera camera; /* within `picture` */
} Layout;

Layout layout_of(const App *app);

/* m; the point under the mouse */
Vec2 layout_pointer(const Layout *layout, const Event *event);

#endif
