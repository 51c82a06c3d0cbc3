/* Measurements of one ball, laid over the picture. */
#ifndef RENDER_READOUT_H
#define RENDER_READOUT_H

#include "render/camera.h"

/* A number in exactly `width` characters, with as many of `decimals` as fit, so that a line of
 * figures never jitters. It lasts until the end of the expression that asks for it. */
typedef struct {
    char text[24];
} Figure;

Figure figure_of(double value, int width, int decimals);

/* From the ball's rim, as far as it would go in a quarter of a second at this velocity. */
void readout_arrow(const Pane *pane, const Camera *camera, const Ball *ball, Vec2 velocity);

/* Its figures and the count of impacts, in two rows from `row`; and a scale bar. */
void readout_figures(const Pane *pane, const Camera *camera, const World *world, int ball, int row);

#endif
