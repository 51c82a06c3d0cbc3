#include "physics/island/pile_layout.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_COLORS = 32 };

/* Within a colour like rows stand together, so that a block's lanes mostly take the same branch. */
typedef enum { SORT_BALLS, SORT_OTHER, SORT_EXTRAS, SORT_COUNT } Sort;

void pile_layout_free(PileLayout *layout)
{
    free(layout->chosen);
    free(layout->places);
    free(layout->tallies);
}

/* The test has a loop of its own, since some processors hold back every load until they know where
 * the stores before it go. */
static void choose(PileLayout *layout, const StepContext *context, const Touches *near, double h)
{
    int *chosen = layout->chosen;
    const int touches = near->count;
    for (int i = 0; i < touches; i++)
        chosen[i] = touch_comes_near(context, &near->items[i], h);
    int count = 0;
    for (int i = 0; i < touches; i++) {
        const int is_row = chosen[i];
        chosen[count] = i;
        count += is_row;
    }
    layout->count = count;
}

static inline int take_color(Palette *a, Palette *b)
{
    const uint32_t used = a->first | b->first;
    if (used == UINT32_MAX) {
        a->further = b->further = int_max(a->further, b->further) + 1;
        return FIRST_COLORS + a->further - 1;
    }
    const uint32_t lowest_free = ~used & (used + 1);
    a->first |= lowest_free;
    b->first |= lowest_free;
    return __builtin_ctz(~used);
}

static inline Sort sort_of(const StepContext *context, Touch touch)
{
    const int index = partner_index(touch.partner);
    if (partner_kind(touch.partner) == PARTNER_BALL)
        return SORT_BALLS;
    if (partner_kind(touch.partner) == PARTNER_LINK)
        return context->in.forces.links[index].kind == LINK_PULLEY ? SORT_EXTRAS : SORT_OTHER;
    if (partner_kind(touch.partner) == PARTNER_FIXTURE)
        return context->in.stage->fixtures[index].belt != 0 ? SORT_EXTRAS : SORT_OTHER;
    return touch.b >= context->first_plank ? SORT_EXTRAS : SORT_OTHER;
}

/* Counts the rows by colour and sort, and leaves in `places` the tally that each is in. Returns the
 * end of the tallies. */
static int *color_rows(PileLayout layout, const StepContext *context, const Touch *near)
{
    int used = 0;
    for (int i = 0; i < layout.count; i++) {
        const Touch touch = near[layout.chosen[i]];
        layout.palettes[NO_BODY] = (Palette){0, 0};
        const int color = take_color(&layout.palettes[touch.a], &layout.palettes[touch.b]);
        const int tally = SORT_COUNT * color + (int)sort_of(context, touch);
        for (; used <= tally; used += SORT_COUNT)
            memset(layout.tallies + used, 0, SORT_COUNT * sizeof *layout.tallies);
        layout.places[i] = tally;
        layout.tallies[tally]++;
    }
    return layout.tallies + used;
}

static int blocks_for(int rows)
{
    return (rows + LANES - 1) / LANES;
}

/* Adds empty blocks for so many rows of a colour, and returns the place of the first. */
static int open_run(RowBlocks *blocks, int rows, bool has_extras)
{
    const int first = blocks->count;
    for (int run = blocks_for(rows); run > 0; run--) {
        const IntLanes ground = NO_BODY - (IntLanes){0, 1, 2, 3} - blocks->count * LANES % GROUNDS;
        RowBlock *block = &blocks->items[blocks->count++];
        int_lanes_store(block->a, ground);
        int_lanes_store(block->b, ground);
        memset(block->partners, UCHAR_MAX, sizeof block->partners);
        block->total = (LaneAxes){{0}, {0}, {0}};
        block->run = run;
        block->extras = has_extras ? blocks->extra_count++ : NO_EXTRAS;
    }
    return LANES * first;
}

/* Turns each tally into the place of its first row. False if out of memory. */
static bool open_blocks(RowBlocks *blocks, int *tallies, const int *end)
{
    int plain = 0;
    int extras = 0;
    for (const int *tally = tallies; tally < end; tally += SORT_COUNT) {
        plain += blocks_for(tally[SORT_BALLS] + tally[SORT_OTHER]);
        extras += blocks_for(tally[SORT_EXTRAS]);
    }
    if (!ARRAY_RESERVE(blocks->items, blocks->capacity, plain + extras) ||
        !ARRAY_RESERVE(blocks->extras, blocks->extra_capacity, extras))
        return false;
    for (int *tally = tallies; tally < end; tally += SORT_COUNT) {
        const int balls = tally[SORT_BALLS];
        tally[SORT_BALLS] = open_run(blocks, balls + tally[SORT_OTHER], false);
        tally[SORT_OTHER] = tally[SORT_BALLS] + balls;
        tally[SORT_EXTRAS] = open_run(blocks, tally[SORT_EXTRAS], true);
    }
    return true;
}

static void place_rows(PileLayout layout, RowBlock *blocks, const StepContext *context,
                       const Touch *near)
{
    const Store store = *context->in.store;
    const Body *bodies = context->bodies;
    for (int i = 0; i < layout.count; i++) {
        const Touch touch = near[layout.chosen[i]];
        const int place = layout.places[i] = layout.tallies[layout.places[i]]++;
        const unsigned lane = (unsigned)place % LANES;
        RowBlock *block = &blocks[(unsigned)place / LANES];
        if (touch.a != NO_BODY)
            block->a[lane] = touch.a;
        if (touch.b != NO_BODY)
            block->b[lane] = touch.b;
        block->partners[lane] = touch.partner;
        const Reaction *last =
            store_find(&store, &bodies[touch_owner(&touch)].state, touch.partner);
        if (last) {
            block->total.normal[lane] = last->normal;
            block->total.slide[lane] = last->slide;
            block->total.roll[lane] = last->roll;
        }
    }
}

bool pile_layout_make(PileLayout *layout, RowBlocks *blocks, const StepContext *context,
                      const Touches *near, double h)
{
    layout->count = blocks->count = blocks->extra_count = 0;
    if (!ARRAY_RESERVE(layout->chosen, layout->chosen_capacity, near->count) ||
        !ARRAY_RESERVE(layout->places, layout->place_capacity, near->count))
        return false;
    choose(layout, context, near, h);
    if (!ARRAY_RESERVE(layout->tallies, layout->tally_capacity, SORT_COUNT * layout->count) ||
        !open_blocks(blocks, layout->tallies, color_rows(*layout, context, near->items)))
        return false;
    place_rows(*layout, blocks->items, context, near->items);
    return true;
}
