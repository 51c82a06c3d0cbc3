#include "physics/island/island.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "physics/island/free_flight.h"
#include "physics/island/pace.h"

static void free_island(Island *island)
{
    free(island->members);
    free(island->rows);
}

/* A crowd that lands is thousands of islands for a moment, so those that the last step had no use
 * for give their memory back. */
void islands_clear(Islands *islands)
{
    while (islands->allocated > islands->count)
        free_island(&islands->items[--islands->allocated]);
    islands->count = 0;
    islands->first_spare = NO_ISLAND;
}

void islands_free(Islands *islands)
{
    while (islands->allocated > 0)
        free_island(&islands->items[--islands->allocated]);
    free(islands->items);
    *islands = (Islands){0};
}

/* Returns its index, or NO_ISLAND if out of memory. */
static int take_spare(Islands *islands)
{
    const int spare = islands->first_spare;
    if (spare != NO_ISLAND) {
        islands->first_spare = islands->items[spare].next_spare;
        return spare;
    }
    if (!ARRAY_RESERVE(islands->items, islands->capacity, islands->count + 1))
        return NO_ISLAND;
    if (islands->count == islands->allocated)
        islands->items[islands->allocated++] = (Island){0};
    return islands->count++;
}

static bool open_island(Islands *islands, StepContext *context, const int *members, int count)
{
    const int index = take_spare(islands);
    if (index == NO_ISLAND)
        return false;
    Island *island = &islands->items[index];
    island->member_count = island->row_count = 0;
    ARRAY_TRIM(island->rows, island->row_capacity, count);
    if (!ARRAY_RESERVE(island->members, island->member_capacity, count) ||
        !ARRAY_RESERVE(island->rows, island->row_capacity, 0))
        return false;
    memcpy(island->members, members, (size_t)count * sizeof *members);
    island->member_count = count;
    island->since = context->now;
    island->is_costly = false;
    const BodyGroup group = island_group(context, island);
    island->pace = pace_of_group(&group, MOST_HALVINGS);
    for (int i = 0; i < count; i++) {
        Body *body = group_body(&group, i);
        assert(body->regime == REGIME_FREE && body->since == context->now && !body->is_unborn);
        body->regime = REGIME_EXACT;
        body->island = index;
    }
    return true;
}

static bool is_rod(const StepContext *context, const Touch *touch)
{
    return partner_kind(touch->partner) == PARTNER_LINK &&
           context->in.forces.links[partner_index(touch->partner)].kind == LINK_ROD;
}

/* Returns whether its owner has a row now. */
static bool keep_if_lasting(StepContext *context, const Touch *touch)
{
    if (!is_rod(context, touch)) {
        Row row;
        row_make(context, touch, AT_START, &row);
        if (!row_lasts(context, &row))
            return false;
    }
    context->bodies[touch_owner(touch)].first_row = 0;
    if (touch->a != NO_BODY && touch->b != NO_BODY)
        components_join(&context->components, touch->a, touch->b);
    return true;
}

static bool add_row(Islands *islands, StepContext *context, const Touch *touch, bool is_first)
{
    Body *owner = &context->bodies[touch_owner(touch)];
    Island *island = &islands->items[owner->island];
    if (!ARRAY_RESERVE(island->rows, island->row_capacity, island->row_count + 1))
        return false;
    if (is_first)
        owner->first_row = island->row_count;
    Row *row = &island->rows[island->row_count++];
    row_make(context, touch, AT_START, row);
    row->force = store_recall(context->in.store, &owner->state, touch->partner);
    return true;
}

enum { NO_ROW = -1 };

void islands_build(Islands *islands, StepContext *context, int *bodies, int count, Touches *touches)
{
    bodies_sort(&context->components, bodies, count);
    components_begin(&context->components, bodies, count);
    context_join_tied(context, bodies, count);
    for (int i = 0; i < count; i++) {
        context->bodies[bodies[i]].first_row = NO_ROW;
        touches_add_joints(context, touches, bodies[i]);
    }
    int kept = 0;
    for (int i = 0; i < touches->count; i++) {
        if (keep_if_lasting(context, &touches->items[i]))
            touches->items[kept++] = touches->items[i];
    }
    touches->count = kept;
    touches_sort(touches, 0);
    components_sort(&context->components, bodies, count);
    for (int first = 0, size = 0; first < count && !context->out_of_memory; first += size) {
        const Body *body = &context->bodies[bodies[first]];
        size = components_run(&context->components, bodies + first, count - first);
        if (size > 1 || body->first_row != NO_ROW || !free_flight_suits(context, body))
            context->out_of_memory = !open_island(islands, context, bodies + first, size);
    }
    for (int i = 0; i < touches->count && !context->out_of_memory; i++) {
        const Touch *touch = &touches->items[i];
        context->out_of_memory = !add_row(islands, context, touch,
                                          i == 0 || touch_owner(touch - 1) != touch_owner(touch));
    }
}

void island_renew(const StepContext *context, Island *island)
{
    const int count = island->row_count;
    island->row_count = 0;
    for (int i = 0; i < count; i++) {
        Row *row = &island->rows[island->row_count];
        if (i > island->row_count)
            *row = island->rows[i];
        if (row->kind != ROW_ROD) { /* which is already where the last leg left it */
            const Touch touch = row->touch;
            row_make(context, &touch, AT_START, row);
            if (!row_lasts(context, row))
                continue;
        }
        if (island->row_count++ == 0 || touch_owner(&row[-1].touch) != touch_owner(&row->touch))
            context->bodies[touch_owner(&row->touch)].first_row = island->row_count - 1;
    }
}

void island_dissolve(Islands *islands, const StepContext *context, int index, Regime regime)
{
    Island *island = &islands->items[index];
    while (island->member_count > 0) {
        Body *body = &context->bodies[island->members[--island->member_count]];
        body->regime = regime;
        body->island = NO_ISLAND;
    }
    island->next_spare = islands->first_spare;
    islands->first_spare = index;
}

bool islands_hold(const Islands *islands, const StepContext *context, const Touch *touch)
{
    const Body *owner = &context->bodies[touch_owner(touch)];
    if (owner->regime != REGIME_EXACT || owner->first_row == NO_ROW)
        return false;
    const Island *island = &islands->items[owner->island];
    for (int i = owner->first_row; i < island->row_count; i++) {
        const int order = touch_compare(&island->rows[i].touch, touch);
        if (order >= 0)
            return order == 0;
    }
    return false;
}

void island_store(StepContext *context, const Island *island)
{
    Store *store = context->in.store;
    if (!ARRAY_RESERVE(store->items, store->capacity, store->count + island->row_count)) {
        context->out_of_memory = true;
        return;
    }
    for (int i = 0; i < island->member_count; i++)
        context->bodies[island->members[i]].state.reaction_count = 0;
    for (const Row *row = island->rows; row < island->rows + island->row_count; row++)
        store_put(store, &context->bodies[touch_owner(&row->touch)].state,
                  (Reaction){row->touch.partner, (float)row->force.normal, (float)row->force.slide,
                             (float)row->force.roll},
                  true);
}
