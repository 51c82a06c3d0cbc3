#include "physics/pack/pack.h"

#include <stdlib.h>

#include "physics/island/pile_contacts.h"

bool pack_reserve(Pack *pack, int members, int watches, int rows)
{
    return members == 0 || (ARRAY_RESERVE(pack->members, pack->member_capacity, members) &&
                            ARRAY_RESERVE(pack->velocities, pack->velocity_capacity, members + 1) &&
                            ARRAY_RESERVE(pack->squads, pack->squad_capacity, squads_of(members)) &&
                            ARRAY_RESERVE(pack->watches, pack->watch_capacity, watches) &&
                            pile_rows_reserve(&pack->rows, rows));
}

void pack_shed(Pack *pack)
{
    free(pack->members);
    free(pack->velocities);
    free(pack->squads);
    free(pack->watches);
    free(pack->rows.items);
    *pack = (Pack){.state = pack->state};
}

void pack_free(Pack *pack)
{
    pack_shed(pack);
    pack->state = (PackState){0};
}

void pack_copy(Pack *copy, const Pack *pack)
{
    const size_t count = (size_t)pack->state.count;
    if (count == 0) {
        pack_free(copy);
    } else {
        memcpy(copy->members, pack->members, count * sizeof(Member));
        memcpy(copy->velocities, pack->velocities, (count + 1) * sizeof(Lanes));
        memcpy(copy->squads, pack->squads,
               (size_t)squads_of(pack->state.count) * sizeof(PackedBox));
        memcpy(copy->watches, pack->watches, (size_t)pack->state.watch_count * sizeof(Watch));
        memcpy(copy->rows.items, pack->rows.items, (size_t)pack->rows.count * sizeof(PileRow));
    }
    copy->rows.count = pack->rows.count;
    copy->state = pack->state;
}

size_t pack_footprint(const Pack *pack)
{
    return (size_t)pack->state.count * (sizeof(Member) + sizeof(Lanes)) +
           (size_t)squads_of(pack->state.count) * sizeof(PackedBox) +
           (size_t)pack->state.watch_count * sizeof(Watch) +
           (size_t)pack->rows.count * sizeof(PileRow);
}

void pack_release(Pack *pack, Ball *balls, ContactCache *caches)
{
    if (pack->state.count == 0)
        return;
    for (const Member *member = pack->members; member < pack->members + pack->state.count; member++)
        balls[member->ball].packed = 0;
    for (PileRow *row = pack->rows.items; row < pack->rows.items + pack->rows.count; row++) {
        for (int lane = 0; lane < LANES; lane++) {
            if (row->ball[lane] == NO_BALL)
                continue;
            const Member *owner = &pack->members[row->ball[lane]];
            row->ball[lane] = owner->ball;
            if (is_dozing(owner)) /* it has kept its cache */
                cache_forget(&caches[owner->ball], &balls[owner->ball].cached_contacts,
                             (unsigned)row->key[lane]);
        }
    }
    const PileProblem problem = {.rows = pack->rows.items, .row_count = pack->rows.count};
    pile_contacts_remember(&problem, pack->state.length / 2, balls, caches);
    pack->state.count = pack->state.watch_count = pack->rows.count = 0;
}
