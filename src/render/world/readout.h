/* Measurements of one ball, laid over the picture. */
#ifndef RENDER_WORLD_READOUT_H
#define RENDER_WORLD_READOUT_H

#include "render/camera.h"
#include "render/typeset.h"

/* From the ball's rim, as far as it would go in a quarter of a second at this velocity. */
void readout_arrow(const Pane *pane, const Camera *camera, const Ball *ball, Vec2 velocity);

/* The figures of the ball with this id, and under them the count of impacts, the momentum of all
 * the balls, and how far the ball is from its place in `start`. */
void readout_figures(Flow *flow, const World *world, const World *start, int ball);

/* If the ball is out of view, its number and an arrow, at the edge that it lies beyond. */
void readout_marker(const Pane *pane, const Camera *camera, const Ball *ball);

/* A round length, at the right of the pane's last row. */
void readout_scale_bar(const Pane *pane, const Camera *camera);

#endif
