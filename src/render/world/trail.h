/* The fading paths that balls leave behind. */
#ifndef RENDER_WORLD_TRAIL_H
#define RENDER_WORLD_TRAIL_H

#include "lab/history.h"
#include "render/camera.h"

typedef struct {
    double seconds; /* until a trail has faded away */
    Color color;    /* INK_DEFAULT for each ball's own */
    int subject;    /* the id of the chosen ball, which alone has a trail in a crowd */
} TrailStyle;

void trail_draw(const Pane *pane, const Camera *camera, const World *world, const History *history,
                TrailStyle style);

/* Faint, and the older the fainter. */
void trail_tries(const Pane *pane, const Camera *camera, const Tries *tries);

/* Where there are only a few balls: the short wake of each, which goes under the stage, and the
 * flashes of its last impacts, which go over it. */
void trail_wakes(const Pane *pane, const Camera *camera, const World *world,
                 const History *history);
void trail_flashes(const Pane *pane, const Camera *camera, const World *world,
                   const History *history);

#endif
