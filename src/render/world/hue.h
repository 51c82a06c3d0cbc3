/* The colours in which things are drawn. */
#ifndef RENDER_WORLD_HUE_H
#define RENDER_WORLD_HUE_H

#include "physics/world.h"

/* m/s; the speed that shows as the hottest colour. */
double hue_top_speed(const World *world);

/* The colour itself; or for INK_BY_SPEED one from blue, at rest, through green and yellow to red,
 * when the `share` of the top speed is 1. */
Color hue_at_speed(Color color, double share);

#endif
