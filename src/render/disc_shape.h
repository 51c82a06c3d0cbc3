/* A round thing on the screen, whatever glyphs it is drawn in. */
#ifndef RENDER_DISC_SHAPE_H
#define RENDER_DISC_SHAPE_H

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

/* The part of the pane whose middles the disc spans, in units of which a cell has `per_cell`. */
Rect disc_bounds(const Disc *disc, Vec2 per_cell, const Pane *pane);

#endif
