/* A round thing on the screen, whatever glyphs it is drawn in. */
#ifndef RENDER_DISC_SHAPE_H
#define RENDER_DISC_SHAPE_H

#include "render/canvas.h"

typedef enum {
    DISC_BALL,  /* shows its spin */
    DISC_GRAIN, /* one of hundreds */
    DISC_BEAD,  /* of a chain */
    DISC_KNOT,  /* of a cloth, whose threads matter more */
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

static inline bool disc_spins(const Disc *disc)
{
    return disc->kind == DISC_BALL || disc->kind == DISC_GRAIN;
}

/* The part of the pane whose middles the disc spans, in units of which a cell has `per_cell`. */
Rect disc_bounds(const Disc *disc, Vec2 per_cell, const Pane *pane);

#endif
