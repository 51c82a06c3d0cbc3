/* Energy against time. */
#ifndef RENDER_PLOT_ENERGY_PLOT_H
#define RENDER_PLOT_ENERGY_PLOT_H

#include "lab/history.h"
#include "render/canvas.h"

/* The total, on a range of its own so that a slow drift shows. If there is room, the kinetic and
 * potential energy follow in a second chart. */
void energy_plot(const Pane *pane, const History *history);

/* The size of each integrator's drift. The axis is logarithmic: a linear one would flatten all but
 * the worst. */
void drift_plot(const Pane *pane, const History *const histories[INTEGRATOR_COUNT]);

#endif
