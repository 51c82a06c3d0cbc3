/* One ball's velocity against its position. Motion that keeps its energy closes into a ring, and an
 * integrator that makes energy up draws a spiral. */
#ifndef RENDER_PLOT_PHASE_PLOT_H
#define RENDER_PLOT_PHASE_PLOT_H

#include "lab/history.h"
#include "render/canvas.h"

/* The ball's way through one world. */
typedef struct {
    const History *history;
    Phase now;
    Rune mark; /* for where it is now */
    Color color;
} Orbit;

/* Along x, or along y if the ball with this id mostly moves that way. Later orbits lie on top. */
void phase_plot(const Pane *pane, const Orbit *orbits, int count, int ball);

#endif
