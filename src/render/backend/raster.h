/* Shapes as pixels with smooth edges. A frame is first made into a Painting, which is cheap; any
 * rectangle of that can then be rendered, at a cost that goes with what lies in it. */
#ifndef RENDER_BACKEND_RASTER_H
#define RENDER_BACKEND_RASTER_H

#include "render/canvas.h"
#include "render/shapes/convex.h"

/* 0xaarrggbb, with the colours multiplied by the alpha. */
typedef uint32_t Pixel;

typedef struct {
    int cell_width, cell_height; /* pixels */
    uint32_t background;         /* 0xrrggbb; colours are chosen to suit it */
    bool transparent;            /* the background itself is left out */
} Surround;

typedef struct {
    Convex convex; /* pixels */
    Rect bounds;   /* pixels; it is cut off there */
    Pixel pixel;
    bool clears; /* whole cells */
} Fill;

/* All zeros is empty. Its memory is used again from frame to frame. */
typedef struct {
    Surround surround;
    double aspect;
    Fill *fills;
    int count, capacity;
    bool failed; /* there was no memory for a fill */
} Painting;

/* All of a frame but the letters of its words. False if out of memory. */
bool painting_of(Painting *painting, const Canvas *canvas, Surround surround);

/* The same by parts, for a frame less some of its shapes, or one shape alone. */
void painting_begin(Painting *painting, const Canvas *canvas, Surround surround);
void painting_add(Painting *painting, const Shape *shape);
/* Rubs out what lies behind the canvas's words. */
void painting_clear_words(Painting *painting, const Canvas *canvas);

/* `convex` and `clip` are in pixels. */
void painting_fill(Painting *painting, const Convex *convex, Rect clip, uint32_t rgb);

void painting_free(Painting *painting);

/* Sets the `area.columns * area.rows` pixels of a rectangle of it, row by row. A pixel is the same
 * in whichever rectangle it is rendered. */
void painting_render(const Painting *painting, Rect area, Pixel *pixels);

/* Sets a number for each cell of a screen, row by row, which is 0 for one that is empty. A cell
 * that has the same number in two frames, with one Surround, has the same pixels. */
void painting_stamp(const Painting *painting, int columns, int rows, uint64_t *stamps);

#endif
