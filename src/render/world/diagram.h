/* A free-body diagram: the forces on one ball, to one scale, each with its name and size. */
#ifndef RENDER_WORLD_DIAGRAM_H
#define RENDER_WORLD_DIAGRAM_H

#include "render/camera.h"

/* For the ball with this index. Out of memory, it marks the canvas's list as failed. */
void diagram_draw(const Pane *pane, const Camera *camera, const World *world, int ball);

#endif
