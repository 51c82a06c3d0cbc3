/* Energy against time, with labelled axes. */
#ifndef RENDER_PLOT_H
#define RENDER_PLOT_H

#include "lab/history.h"
#include "render/canvas.h"

/* Kinetic, potential and total. */
void plot_energy(const Pane *pane, const History *history);

/* The size of each integrator's drift. The axis is logarithmic: a linear one would flatten all but
 * the worst. */
void plot_drift(const Pane *pane, const History *const histories[INTEGRATOR_COUNT]);

#endif
