/* What the mouse or the cursor of draw mode points at. */
#ifndef UI_VIEW_POINTING_H
#define UI_VIEW_POINTING_H

#include "render/camera.h"
#include "scene/edit/drawing.h"

/* The decimals of a metre that tell one cell from the next. */
int pointing_decimals(const Camera *camera);

/* m; a point in the cell and in the view, with short coordinates. */
Vec2 pointing_place(const Camera *camera, int column, int row);

/* Shortens the coordinates, by too little for a ball to feel. */
Vec2 pointing_round(const Camera *camera, Vec2 point);

/* Whether it is a fixed plank or an open arc, whose ends others can join. */
bool pointing_has_ends(const Fixture *fixture);

/* Moves the point onto such an end, if one is close, and returns whether it did. `except` is one of
 * the stage's fixtures, or NULL. */
bool pointing_snap(const Camera *camera, const Stage *stage, const Fixture *except, Vec2 *point);

/* The nearest ball, if one is close enough to grab; or -1. */
int pointing_ball(const Camera *camera, const World *world, Vec2 point);

typedef struct {
    const Statement *statement; /* that made it, or NULL; behind a loose ball, what is there */
    int ball;                   /* its index, if it is a ball; or -1 */
} Target;

/* A loose ball is not in the scene: it was dropped in, or came from a source. */
static inline bool target_is_loose(Target target, const World *world)
{
    return target.ball >= 0 && world->balls[target.ball].origin == NO_BALL;
}

/* The nearest thing of any kind, if one is close. */
Target pointing_target(const Camera *camera, const Drawing *drawing, const World *world,
                       Vec2 point);

#endif
