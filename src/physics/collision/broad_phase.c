#include "physics/collision/broad_phase.h"

#include <stdlib.h>

bool broad_phase_init(BroadPhase *broad, int bodies)
{
    *broad = (BroadPhase){
        .filings = array_new(bodies, sizeof(Filing)),
        /* A body that has joined a pile is still in its old set as well. */
        .found = array_new(2 * bodies + GRID_SPARE_ROOM, sizeof(int)),
    };
    bool room = broad->filings && broad->found &&
                ARRAY_RESERVE(broad->pairs.items, broad->pairs.capacity, 0);
    for (SetId id = 0; id < SET_COUNT; id++)
        room = room && broad_phase_clear(broad, id, 0);
    return room;
}

bool broad_phase_clear(BroadPhase *broad, SetId id, int most)
{
    BodySet *set = &broad->sets[id];
    const bool room =
        ARRAY_RESERVE(set->bodies, set->capacity, most) && grid_resize(&set->grid, set->capacity);
    set->grid.count = 0;
    set->bounds = PACKED_EMPTY;
    return room;
}

void broad_phase_free(BroadPhase *broad)
{
    for (SetId id = 0; id < SET_COUNT; id++) {
        grid_free(&broad->sets[id].grid);
        free(broad->sets[id].bodies);
    }
    free(broad->filings);
    free(broad->pairs.items);
    free(broad->found);
    *broad = (BroadPhase){0};
}

void broad_phase_build(BroadPhase *broad, SetId id)
{
    BodySet *set = &broad->sets[id];
    PackedBox bounds = PACKED_EMPTY;
    for (int i = 0; i < set->grid.count; i++)
        bounds = packed_join(bounds, set->grid.boxes[i]);
    set->bounds = bounds;
    set->grid.names = set->bodies;
    grid_build(&set->grid);
}

void broad_phase_move(BroadPhase *broad, int body, PackedBox box)
{
    const Filing filing = broad->filings[body];
    BodySet *set = &broad->sets[filing.set];
    grid_move(&set->grid, filing.id, box);
    set->bounds = packed_join(set->bounds, box);
}

Pairing broad_phase_pair(BroadPhase *broad, SetId id, double most)
{
    return grid_pairs(&broad->sets[id].grid, most, broad->found, &broad->pairs);
}

int broad_phase_search(const BroadPhase *broad, int sets, PackedBox box)
{
    int count = 0;
#pragma GCC unroll 8
    for (SetId id = 0; id < SET_COUNT; id++) {
        const BodySet *set = &broad->sets[id];
        if (sets >> id & 1 && packed_overlaps(set->bounds, box))
            count += grid_search(&set->grid, box, broad->found + count);
    }
    return count;
}
