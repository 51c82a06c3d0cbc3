/* A histogram of the balls' speeds, against what Maxwell and Boltzmann expect of a gas. */
#ifndef RENDER_PLOT_SPEED_PLOT_H
#define RENDER_PLOT_SPEED_PLOT_H

#include "physics/world.h"
#include "render/canvas.h"

void speed_plot(const Pane *pane, const World *world);

/* How many of the balls would be slower than this in a flat gas in equilibrium, with their masses
 * and their energy of translation. */
double maxwell_count_below(const World *world, double speed);

#endif
