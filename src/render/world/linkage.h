/* Rods, ropes and springs. */
#ifndef RENDER_WORLD_LINKAGE_H
#define RENDER_WORLD_LINKAGE_H

#include "render/camera.h"

/* With a `color` of INK_DEFAULT each link takes its usual one. */
void linkage_draw(const Pane *pane, const Camera *camera, const World *world, const Link *link,
                  Color color);

/* Marks the fixed point of a link that has one. */
void linkage_anchor(const Pane *pane, const Camera *camera, const Link *link);

#endif
