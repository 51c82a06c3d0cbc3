/* What the mouse or the cursor of draw mode points at. */
#ifndef UI_POINTING_H
#define UI_POINTING_H

#include "render/camera.h"
#include "scene/drawing.h"

/* The decimals of a metre that tell one cell from the next. */
int pointing_decimals(const Camera *camera);

/* m; a point in the cell and in the view, with short coordinates. */
Vec2 pointing_place(const Camera *camera, int column, int row);

/* Moves the point onto a plank's end, if one is close. Returns whether it did. */
bool pointing_snap(const Camera *camera, const Stage *stage, Vec2 *point);

/* The nearest ball, if one is close enough to grab; or -1. */
int pointing_ball(const Camera *camera, const World *world, Vec2 point);

typedef struct {
    const Statement *statement; /* that made it, or NULL */
    int dropped_ball;           /* its index, if it is a ball that is not in the scene; or -1 */
} Target;

/* The nearest ball, fixture or spring's anchor, if one is close. */
Target pointing_target(const Camera *camera, const Drawing *drawing, const World *world,
                       Vec2 point);

#endif
