#include "render/tile.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"

#define LOWER(eighths) (FULL_MASK << TILE_SIDE * (TILE_SIDE - (eighths)))
#define LEFT(eighths) ((Mask)0x0101010101010101 * ((1U << (eighths)) - 1))
#define UPPER_LEFT (~LOWER(4) & LEFT(4))
#define UPPER_RIGHT (~LOWER(4) & ~LEFT(4))
#define LOWER_LEFT (LOWER(4) & LEFT(4))
#define LOWER_RIGHT (LOWER(4) & ~LEFT(4))

/* A way to cut a cell in two. */
typedef struct {
    Mask mask;
    int size; /* samples */
    Rune glyph;
    Rune inverse; /* the glyph for the other part, or 0 if fonts have none */
} Cut;

/* Of two that fit equally well, the earlier is taken. */
static const Cut CUTS[] = {
    {FULL_MASK, 64, FULL_BLOCK, ' '},  {LOWER(4), 32, 0x2584, 0x2580},
    {LOWER(1), 8, 0x2581, 0},          {LOWER(2), 16, 0x2582, 0},
    {LOWER(3), 24, 0x2583, 0},         {LOWER(5), 40, 0x2585, 0},
    {LOWER(6), 48, 0x2586, 0},         {LOWER(7), 56, 0x2587, 0x2594},
    {LEFT(4), 32, 0x258c, 0x2590},     {LEFT(1), 8, 0x258f, 0},
    {LEFT(2), 16, 0x258e, 0},          {LEFT(3), 24, 0x258d, 0},
    {LEFT(5), 40, 0x258b, 0},          {LEFT(6), 48, 0x258a, 0},
    {LEFT(7), 56, 0x2589, 0x2595},     {LOWER_LEFT, 16, 0x2596, 0x259c},
    {LOWER_RIGHT, 16, 0x2597, 0x259b}, {UPPER_LEFT, 16, 0x2598, 0x259f},
    {UPPER_RIGHT, 16, 0x259d, 0x2599}, {UPPER_LEFT | LOWER_RIGHT, 32, 0x259a, 0x259e},
};

/* What it is worth to get a sample right. Paint counts for more, so that thin things stay whole. */
enum { BARE_WORTH = 15, PAINT_WORTH = 16 };

enum { SLIVER = 16 }; /* samples; a strip of no more is a sliver */
enum { FIRST_QUADRANT = 0x2596 };

static int least_coat(const Tile *tile)
{
    int least = 0;
    for (int coat = 1; coat < tile->coats; coat++) {
        if (mask_area(tile->masks[coat]) < mask_area(tile->masks[least]))
            least = coat;
    }
    return least;
}

void tile_paint(Tile *tile, Mask mask, Color color)
{
    int own = tile->coats;
    for (int coat = 0; coat < tile->coats; coat++) {
        tile->masks[coat] &= ~mask;
        if (tile->colors[coat] == color)
            own = coat;
    }
    if (own == TILE_COATS)
        own = least_coat(tile);
    else if (own == tile->coats)
        tile->masks[tile->coats++] = 0;
    tile->masks[own] |= mask;
    tile->colors[own] = color;
}

Mask tile_painted(const Tile *tile)
{
    Mask all = 0;
    for (int coat = 0; coat < tile->coats; coat++)
        all |= tile->masks[coat];
    return all;
}

/* The best colour for one part of a cut cell. */
typedef struct {
    Color color;
    int worth;
} Choice;

/* `areas` are those of the coats within a part of `size` samples. Where two things touch, the wrong
 * one's colour is a smaller error than a hole. */
static inline Choice choose_color(const Tile *tile, const int areas[TILE_COATS], int size,
                                  bool is_strip)
{
    Choice best = {INK_NONE, 0};
    int covered = 0;
    for (int coat = 0; coat < tile->coats; coat++) {
        covered += areas[coat];
        if (areas[coat] > 0 && areas[coat] >= best.worth)
            best = (Choice){tile->colors[coat], areas[coat]};
    }
    best.worth = (best.worth + covered) * PAINT_WORTH / 2;
    const int bare = size - covered;
    /* A sliver that runs on where the shape has ended would stand out like a hair. */
    if (is_strip && size <= SLIVER)
        best.worth -= bare * BARE_WORTH;
    return best.worth > bare * BARE_WORTH ? best : (Choice){INK_NONE, bare * BARE_WORTH};
}

Block tile_fit(const Tile *tile)
{
    if (tile->coats == 1 && tile->masks[0] == FULL_MASK)
        return (Block){FULL_BLOCK, tile->colors[0], INK_NONE};
    int areas[TILE_COATS] = {0};
    for (int coat = 0; coat < tile->coats; coat++)
        areas[coat] = mask_area(tile->masks[coat]);
    const Cut *best = CUTS;
    Block block = {0};
    int most = -1;
    for (const Cut *cut = CUTS; cut < CUTS + COUNT_OF(CUTS); cut++) {
        int within[TILE_COATS] = {0};
        int without[TILE_COATS] = {0};
        for (int coat = 0; coat < tile->coats; coat++) {
            within[coat] = mask_area(tile->masks[coat] & cut->mask);
            without[coat] = areas[coat] - within[coat];
        }
        const bool is_strip = cut->glyph < FIRST_QUADRANT;
        const Choice inside = choose_color(tile, within, cut->size, is_strip);
        const Choice outside =
            choose_color(tile, without, TILE_SIDE * TILE_SIDE - cut->size, is_strip);
        if (inside.worth + outside.worth > most) {
            most = inside.worth + outside.worth;
            best = cut;
            block = (Block){cut->glyph, inside.color, outside.color};
        }
    }
    if (block.color == INK_NONE && best->inverse)
        return (Block){best->inverse, block.paper, INK_NONE};
    return block;
}

enum { FIT_BITS = 13 }; /* a large machine has a few thousand different tiles */

/* A fit depends on the masks alone, so it names coats and not colours. It is kept small, because
 * fetching it from memory is most of its cost. */
struct Fit {
    Mask masks[TILE_COATS];     /* 0 for a coat that the tile lacks */
    Rune glyph;                 /* 0 in a place that is still empty */
    unsigned char color, paper; /* a coat, or TILE_COATS for none */
};

static unsigned char coat_of(const Tile *tile, Color color)
{
    for (int coat = 0; coat < tile->coats; coat++) {
        if (tile->colors[coat] == color)
            return (unsigned char)coat;
    }
    return TILE_COATS;
}

static Color color_of(const Tile *tile, int coat)
{
    return coat < TILE_COATS ? tile->colors[coat] : INK_NONE;
}

Block fitter_fit(Fitter *fitter, const Tile *tile)
{
    if (!fitter->fits)
        fitter->fits = array_new(1 << FIT_BITS, sizeof *fitter->fits);
    if (!fitter->fits)
        return tile_fit(tile);
    Mask masks[TILE_COATS] = {0};
    uint64_t hash = 0;
    for (int coat = 0; coat < tile->coats; coat++) {
        masks[coat] = tile->masks[coat];
        hash = random_bits(&(Random){hash ^ masks[coat]});
    }
    struct Fit *fit = &fitter->fits[hash >> (64 - FIT_BITS)];
    if (!fit->glyph || memcmp(fit->masks, masks, sizeof masks) != 0) {
        const Block block = tile_fit(tile);
        *fit = (struct Fit){.glyph = block.glyph,
                            .color = coat_of(tile, block.color),
                            .paper = coat_of(tile, block.paper)};
        memcpy(fit->masks, masks, sizeof masks);
    }
    return (Block){fit->glyph, color_of(tile, fit->color), color_of(tile, fit->paper)};
}

void fitter_free(Fitter *fitter)
{
    free(fitter->fits);
    *fitter = (Fitter){0};
}

Rune tile_silhouette(const Tile *tile)
{
    const Mask all = tile_painted(tile);
    Rune best = ' ';
    int least = mask_area(all) * PAINT_WORTH;
    for (int i = 0; i < 2 * COUNT_OF(CUTS); i++) {
        const Cut *cut = &CUTS[i / 2];
        const Rune glyph = i % 2 ? cut->inverse : cut->glyph;
        const Mask mask = i % 2 ? ~cut->mask : cut->mask;
        const int error =
            mask_area(all & ~mask) * PAINT_WORTH + mask_area(mask & ~all) * BARE_WORTH;
        if (glyph && error < least) {
            least = error;
            best = glyph;
        }
    }
    return best;
}
