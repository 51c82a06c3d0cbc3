/* Curves in the world, as chains of chords on the screen. */
#ifndef RENDER_CURVE_H
#define RENDER_CURVE_H

#include "render/camera.h"

/* How a line is drawn. */
typedef struct {
    const Pane *pane;
    const Camera *camera;
    Ink ink;
    Vec2 brush; /* half its width in columns and its height in rows; zero for a thin line */
} Pen;

/* Whether any of the box, or of the cells next to it, is on the pane. */
bool pen_reaches(const Pen *pen, Box box);

/* A thick line hangs just below the true one, so that a ball rests on its upper edge. */
void curve_line(const Pen *pen, Vec2 from, Vec2 to);

void curve_arc(const Pen *pen, const Arc *arc);

/* A parabola, as a slack rope hangs. */
typedef struct {
    Vec2 from, to;
    Vec2 sag;      /* from the middle of the straight line to its own */
    double ground; /* the height at which it lies flat rather than go lower */
} Sag;

void curve_sag(const Pen *pen, Sag sag);

#endif
