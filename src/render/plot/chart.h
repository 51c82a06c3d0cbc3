/* What the plots share: labelled axes, and curves inside them. */
#ifndef RENDER_PLOT_CHART_H
#define RENDER_PLOT_CHART_H

#include "physics/body/box.h"
#include "render/canvas.h"

typedef struct {
    Box range;          /* of the data; the axes round it outward, so that they seldom change */
    const char *x_unit; /* follows each number along the foot */
    bool slides;        /* the x range is taken as it is */
    bool logarithmic;   /* y is a power of ten */
    int key_columns;    /* kept free on the right, for marks at the ends of curves */
} ChartAxes;

typedef struct {
    Pane area;  /* inside the axes */
    Box range;  /* in the middle of the outermost cells */
    int across; /* columns that the range takes */
} Chart;

/* Draws the axes, under a first row that is left for a heading. False if there is no room. */
bool chart_open(Chart *chart, const Pane *pane, ChartAxes axes);

/* In the cells of `area`. */
Vec2 chart_point(const Chart *chart, Vec2 value);

/* A line through values that may be many to a cell. It starts with just a chart and an ink. */
typedef struct {
    const Chart *chart;
    Ink ink;
    bool is_area; /* what matters is how far it lies above zero */
    bool begun;
    Vec2 last; /* cells */
} Polyline;

void polyline_add(Polyline *curve, Vec2 value);
/* The next value begins a new piece. */
void polyline_end(Polyline *curve);

/* Puts the glyph at the point, or beside any that are there already. */
void chart_mark(const Chart *chart, Vec2 point, Rune glyph, Color color);

/* The largest of 1, 2 or 5 times a power of ten that is no more than `most`. */
double round_below(double most);

#endif
