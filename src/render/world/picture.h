/* The things in a world. */
#ifndef RENDER_WORLD_PICTURE_H
#define RENDER_WORLD_PICTURE_H

#include "render/camera.h"

/* All but the balls. The ball with the index `diagrammed`, if any, has no arrows for the forces
 * applied to it, since its diagram shows them to scale. */
void picture_stage(const Pane *pane, const Camera *camera, const World *world, int diagrammed);
void picture_balls(const Pane *pane, const Camera *camera, const World *world);
/* One of them. `top_speed` is what hue_top_speed gives. */
void picture_ball(const Pane *pane, const Camera *camera, const World *world, int index,
                  double top_speed);

/* m/s; the speed that shows as the hottest colour. */
double hue_top_speed(const World *world);

/* The colour itself; or for INK_BY_SPEED one from blue, at rest, through green and yellow to red,
 * when the `share` of the top speed is 1. */
Color hue_at_speed(Color color, double share);

#endif
