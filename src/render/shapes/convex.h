/* The one rasterizer, for cells and for pixels alike. Each filled thing is the mark that an
 * elliptical brush leaves on a point, a line or a quad. That is convex, so a level line meets it in
 * one span, and the work goes with what is painted, however large the thing is. */
#ifndef RENDER_SHAPES_CONVEX_H
#define RENDER_SHAPES_CONVEX_H

#include "render/shapes/shape.h"

typedef struct {
    int count;
    Vec2 points[QUAD_CORNERS];
    Vec2 brush; /* its half axes; both may be zero */
} Convex;

/* Empty unless left < right. */
typedef struct {
    double left, right;
} Span;

static inline Convex convex_ellipse(Vec2 centre, Vec2 radius)
{
    return (Convex){1, {centre}, radius};
}

static inline Convex convex_line(Line line, Vec2 brush)
{
    return (Convex){2, {line.from, line.to}, brush};
}

/* The same, moved down so that its upper edge is on the line. */
static inline Convex convex_hanging(Line line, Vec2 brush)
{
    const Vec2 drop = {0, brush.y};
    return convex_line((Line){vec_add(line.from, drop), vec_add(line.to, drop)}, brush);
}

Convex convex_quad(Quad quad);

Box convex_bounds(const Convex *convex);

/* All that it reaches between two heights. */
Span convex_reach(const Convex *convex, double top, double bottom);

enum { BAND_LINES = 8 };

/* Its spans on evenly spaced lines through one row, of cells or of pixels. */
typedef struct {
    Span lines[BAND_LINES];
    Span outer; /* on any of them */
    Span inner; /* on all of them */
} Band;

Band convex_band(const Convex *convex, int row);

/* 8 by 8 samples of a cell. The top row is the lowest byte, and the left column its lowest bit. */
uint64_t band_samples(const Band *band, int column);

/* The share of a pixel that is covered: exact across, and sampled down. */
static inline double band_cover(const Band *band, int x)
{
    double sum = 0;
    for (const Span *line = band->lines; line < band->lines + BAND_LINES; line++)
        sum += greater(lesser(line->right, x + 1) - greater(line->left, x), 0);
    return sum / BAND_LINES;
}

#endif
