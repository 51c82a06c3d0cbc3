/* The things in a world. */
#ifndef RENDER_PICTURE_H
#define RENDER_PICTURE_H

#include "render/camera.h"

/* Walls, planks, pegs, attractors and springs. */
void picture_stage(const Pane *pane, const Camera *camera, const World *world);
void picture_balls(const Pane *pane, const Camera *camera, const World *world);

#endif
