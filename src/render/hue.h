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

/* The ball's own colour; or, by speed, one from blue through green and yellow to red. */
Color hue_of_ball(const Ball *ball, double top_speed);

#endif
