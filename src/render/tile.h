/* A cell as 8 by 8 samples of colour, and the block character that looks most like it. */
#ifndef RENDER_TILE_H
#define RENDER_TILE_H

#include "base/color.h"
#include "base/utf8.h"

enum {
    TILE_SIDE = 8,
    TILE_COATS = 3, /* colours in one tile; a further one takes over the least of them */
    FULL_BLOCK = 0x2588,
};

/* A bit for each sample: the top row is the lowest byte, and the left column its lowest bit. */
typedef uint64_t Mask;

#define FULL_MASK UINT64_MAX

typedef struct {
    Mask masks[TILE_COATS]; /* no two overlap */
    Color colors[TILE_COATS];
    int coats;
} Tile;

/* A glyph in `color` on `paper`. Either may be INK_NONE, and both are for a blank. */
typedef struct {
    Rune glyph;
    Color color, paper;
} Block;

/* Remembers fits, as nearly every tile of a frame was in the frame before. All zeros is empty. */
typedef struct {
    struct Fit *fits;
} Fitter;

/* The number of samples. */
static inline int mask_area(Mask mask)
{
    mask -= mask >> 1 & 0x5555555555555555;
    mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
    return (int)(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

void tile_paint(Tile *tile, Mask mask, Color color);
Mask tile_painted(const Tile *tile);
Block tile_fit(const Tile *tile);

/* The same as tile_fit, also if there is no memory to remember it in. */
Block fitter_fit(Fitter *fitter, const Tile *tile);
void fitter_free(Fitter *fitter);

/* The nearest glyph to all that is painted, for plain text, which has no reverse video. */
Rune tile_silhouette(const Tile *tile);

#endif
