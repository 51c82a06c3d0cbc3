/* Rods, ropes, springs, pulleys and applied forces. */
#ifndef RENDER_WORLD_LINKAGE_H
#define RENDER_WORLD_LINKAGE_H

#include "render/camera.h"

/* Whether it is part of a chain or a cloth. */
static inline bool linkage_is_bead(const Ball *ball)
{
    return ball->tied && ball->inertia == 0 && !ball->is_block;
}

bool linkage_is_in_cloth(const World *world, int ball);

/* With a `color` of INK_DEFAULT each link takes its usual one. */
void linkage_draw(const Pane *pane, const Camera *camera, const World *world, const Link *link,
                  Color color);

/* Marks the fixed point of a link that has one. */
void linkage_anchor(const Pane *pane, const Camera *camera, const Link *link);

#endif
