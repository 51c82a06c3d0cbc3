/* Round things: balls, pegs and attractors. */
#ifndef RENDER_DISC_H
#define RENDER_DISC_H

#include "render/canvas.h"

typedef enum {
    DISC_BALL,  /* drawn generously, and shows its spin */
    DISC_GRAIN, /* one of a crowd: keeps within its own size, so as not to hide its neighbours */
    DISC_PEG,
    DISC_ATTRACTOR,
} DiscKind;

typedef struct {
    DiscKind kind;
    Vec2 centre;  /* cells */
    Vec2 radius;  /* in columns, and in rows */
    double angle; /* rad */
    Ink ink;
} Disc;

void disc_draw(const Pane *pane, const Disc *disc);

#endif
