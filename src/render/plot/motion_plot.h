/* One ball's position and velocity against time, with its period and amplitude. */
#ifndef RENDER_PLOT_MOTION_PLOT_H
#define RENDER_PLOT_MOTION_PLOT_H

#include "lab/history.h"
#include "render/canvas.h"

/* Along x, or along y if the ball with this id mostly moves that way. */
void motion_plot(const Pane *pane, const History *history, int ball);

#endif
