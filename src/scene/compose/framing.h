/* How large a room to compose for a pane. */
#ifndef SCENE_COMPOSE_FRAMING_H
#define SCENE_COMPOSE_FRAMING_H

#include "physics/body/vec2.h"
#include "scene/compose/compose.h"

/* In whatever unit of length the composer works in. */
typedef struct {
    double usual_area, most_area; /* of the room at 80x24, and in any pane */
    Vec2 least;                   /* width and height, which come before the areas */
    double widest, tallest;       /* ratios of the sides; a pane beyond them gets margins */
    double least_scale;           /* columns to a unit of length, if `least` allows; or 0 for any */
} Framing;

/* A room of the pane's proportions. A larger pane shows both more things and larger ones. */
Vec2 framing_room(const Framing *framing, const Commission *commission);

#endif
