/* The colours in which things are drawn. */
#ifndef RENDER_HUE_H
#define RENDER_HUE_H

#include "physics/world.h"
#include "render/canvas.h"

/* Characters keep the terminal's own colours, which cost the fewest bytes; blocks have richer. */
static inline Color hue_for(const Pane *pane, Color color)
{
    return pane->glyphs == GLYPHS_BLOCKS ? color_toned(color, TONE_RICH) : color;
}

/* m/s; the speed that shows as the hottest colour. */
double hue_top_speed(const World *world);

/* The colour itself; or for INK_BY_SPEED one from blue, at rest, through green and yellow to red,
 * when the `share` of the top speed is 1. */
Color hue_at_speed(Color color, double share);

#endif
