/* What the balls move among: walls, planks, pegs and the parts of machines. */
#ifndef RENDER_WORLD_SCENERY_H
#define RENDER_WORLD_SCENERY_H

#include "render/camera.h"

void scenery_draw(const Pane *pane, const Camera *camera, const World *world);

#endif
