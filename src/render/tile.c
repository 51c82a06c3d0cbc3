#include "render/tile.h"

#include "base/array.h"

#define LOWER(eighths) (FULL_MASK << TILE_SIDE * (TILE_SIDE - (eighths)))
#define LEFT(eighths) ((Mask)0x0101010101010101 * ((1U << (eighths)) - 1))
#define UPPER_LEFT (~LOWER(4) & LEFT(4))
#define UPPER_RIGHT (~LOWER(4) & ~LEFT(4))
#define LOWER_LEFT (LOWER(4) & LEFT(4))
#define LOWER_RIGHT (LOWER(4) & ~LEFT(4))

/* A way to cut a cell in two. */
typedef struct {
    Mask mask;
    Rune glyph;
    Rune inverse; /* the glyph for the other part, or 0 if fonts have none */
} Cut;

/* Of two that fit equally well, the earlier is taken. */
static const Cut CUTS[] = {
    {FULL_MASK, FULL_BLOCK, ' '},  {LOWER(4), 0x2584, 0x2580},
    {LOWER(1), 0x2581, 0},         {LOWER(2), 0x2582, 0},
    {LOWER(3), 0x2583, 0},         {LOWER(5), 0x2585, 0},
    {LOWER(6), 0x2586, 0},         {LOWER(7), 0x2587, 0x2594},
    {LEFT(4), 0x258c, 0x2590},     {LEFT(1), 0x258f, 0},
    {LEFT(2), 0x258e, 0},          {LEFT(3), 0x258d, 0},
    {LEFT(5), 0x258b, 0},          {LEFT(6), 0x258a, 0},
    {LEFT(7), 0x2589, 0x2595},     {LOWER_LEFT, 0x2596, 0x259c},
    {LOWER_RIGHT, 0x2597, 0x259b}, {UPPER_LEFT, 0x2598, 0x259f},
    {UPPER_RIGHT, 0x259d, 0x2599}, {UPPER_LEFT | LOWER_RIGHT, 0x259a, 0x259e},
};

/* What it is worth to get a sample right. Paint counts for more, so that thin things stay whole. */
enum { BARE_WORTH = 15, PAINT_WORTH = 16 };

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

static Mask painted(const Tile *tile)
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

/* Where two things touch, the wrong one's colour is a smaller error than a hole. */
static Choice choose_color(const Tile *tile, Mask part)
{
    Choice best = {INK_NONE, 0};
    int covered = 0;
    for (int coat = 0; coat < tile->coats; coat++) {
        const int area = mask_area(tile->masks[coat] & part);
        covered += area;
        if (area > 0 && area >= best.worth)
            best = (Choice){tile->colors[coat], area};
    }
    best.worth = (best.worth + covered) * PAINT_WORTH / 2;
    const int bare = (mask_area(part) - covered) * BARE_WORTH;
    return best.worth > bare ? best : (Choice){INK_NONE, bare};
}

Block tile_fit(const Tile *tile)
{
    if (tile->coats == 1 && tile->masks[0] == FULL_MASK)
        return (Block){FULL_BLOCK, tile->colors[0], INK_NONE};
    const Cut *best = CUTS;
    Block block = {0};
    int most = -1;
    for (const Cut *cut = CUTS; cut < CUTS + COUNT_OF(CUTS); cut++) {
        const Choice inside = choose_color(tile, cut->mask);
        const Choice outside = choose_color(tile, ~cut->mask);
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

Rune tile_silhouette(const Tile *tile)
{
    const Mask all = painted(tile);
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
