/* What both writers of pixels keep: the painting, which of its cells have changed, and the words,
 * which go as text. */
#ifndef TERM_PIXELS_SHEET_H
#define TERM_PIXELS_SHEET_H

#include "render/backend/raster.h"
#include "term/encoder.h"
#include "term/writer.h"

/* The screen, as pixels. All zeros is ready for sheet_begin. */
typedef struct {
    int columns, rows;
    Painting painting;
    uint64_t *stamps, *shown; /* by cell: of the painting, and of what the terminal has */
    Pixel *pixels;            /* of the last rectangle that was rendered */
    int pixel_capacity;
    Encoder words;
    Text out; /* the frame so far; any lack of memory fails it */
} Sheet;

/* The screen is blank, and of this size. False if out of memory. */
bool sheet_begin(Sheet *sheet, int columns, int rows);
void sheet_free(Sheet *sheet);

Surround sheet_surround(const Traits *traits, bool transparent);

/* In pixels. */
Rect sheet_area(const Sheet *sheet, Rect cells);
/* Sets `pixels` to that area of a painting. False if out of memory. */
bool sheet_render(Sheet *sheet, const Painting *painting, Rect area);

void sheet_move_to(Sheet *sheet, int column, int row);
void sheet_add_words(Sheet *sheet, const Canvas *frame, const Traits *traits);

/* Sends `out`, and empties it. False if it has failed, or the terminal is gone. */
bool sheet_send(Sheet *sheet, Wire *wire);

#endif
