#include "physics/pack/doze.h"

/* Starts the search from the restless members, and returns their number. */
static int mark_restless(Pack *pack, const Ball *balls)
{
    int count = 0;
    for (Member *member = pack->members; member < pack->members + pack->state.count; member++) {
        const Ball *ball = &balls[member->ball];
        const bool restless =
            is_restless(&pack->state, ball, squared_speed(ball, ball->centre.velocity, ball->spin));
        member->hops = restless ? 0 : PACK_AWAKE_HOPS + 1;
        count += restless;
    }
    return count;
}

/* A breadth-first search, which finds one layer in each pass over the pairs. */
static void count_hops(Pack *pack, const BroadPhase *broad)
{
    const int *places = broad->awake.grid.slot_of;
    const Pair *end = broad->pairs.items + broad->pairs.count;
    for (int hops = 1; hops <= PACK_AWAKE_HOPS; hops++) {
        for (const Pair *pair = broad->pairs.items; pair < end; pair++) {
            Member *a = &pack->members[places[pair->a]];
            Member *b = &pack->members[places[pair->b]];
            if (a->hops == hops - 1 && is_dozing(b))
                b->hops = (unsigned char)hops;
            else if (b->hops == hops - 1 && is_dozing(a))
                a->hops = (unsigned char)hops;
        }
    }
}

void doze_choose(Pack *pack, const PackingRoom *room)
{
    PackState *state = &pack->state;
    const int most = (int)(PACK_RESTLESS * state->count);
    const int restless = mark_restless(pack, room->context->balls);
    const bool may_doze = restless <= most && state->is_settling && !state->is_squashed;
    if (may_doze)
        count_hops(pack, room->broad);
    state->fewest_restless = may_doze ? restless / PACK_FEWER_RESTLESS : most + 1;
    state->dozers = 0;
    for (int place = 0; place < state->count; place++) {
        Member *member = &pack->members[place];
        if (!may_doze) {
            member->hops = 0;
        } else if (is_dozing(member)) {
            pack_velocities(pack)[place] = lanes_of(0);
            room_prepare(room, member);
            state->dozers++;
        }
    }
}
