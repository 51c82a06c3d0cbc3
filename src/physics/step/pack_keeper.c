#include "physics/step/pack_keeper.h"

#include "physics/pack/packing.h"

/* The rows are most of a large pile's memory, so whichever has the pile has the larger array. */
static void hand_over(PileRows *from, PileRows *to)
{
    if (from->capacity > to->capacity) {
        const PileRows spare = *to;
        *to = *from;
        *from = spare;
    }
    from->count = to->count = 0;
}

/* A pack that did not last was not worth making, so the next waits longer. */
static void release(Workspace *work, const StepInput *input)
{
    PackState *state = &input->pack->state;
    pack_release(input->pack, input->balls, input->caches);
    hand_over(&input->pack->rows, &work->solver.rows);
    state->pause = state->age > 1 ? 1 : int_clamp(2 * state->pause, 1, LONGEST_PACK_PAUSE);
    state->age = 0;
}

/* The same, when its balls go on as piles, which have a use for the memory. */
static void disband(Workspace *work, const StepInput *input)
{
    release(work, input);
    pack_shed(input->pack);
}

PackOutcome keeper_step(Workspace *work, const StepInput *input)
{
    if (input->pack->state.count == 0)
        return PACK_GOES_ON;
    const PackOutcome outcome =
        work->broad.is_trespassed
            ? PACK_REFUSES
            : pack_step(input->pack, &work->context, input->balls, work->solver.scratch);
    if (outcome == PACK_REFUSES)
        disband(work, input);
    return outcome;
}

static int balls_in_piles(const Islands *islands)
{
    int count = 0;
    for (const Island *island = islands->items; island < islands->items + islands->count; island++)
        count += island->regime == REGIME_PILE ? island->member_count : 0;
    return count;
}

/* Counts the step towards the pause, if it had piles that are large enough, and few bounces. */
static bool is_time_to_pack(const Workspace *work, const StepInput *input)
{
    PackState *state = &input->pack->state;
    return (double)work->context.ledger.impacts <= PACK_BOUNCES * work->islands.member_count &&
           work->islands.member_count >= PACK_FEWEST && input->forces.attractor_count == 0 &&
           input->forces.attraction == 0 && balls_in_piles(&work->islands) >= PACK_FEWEST &&
           ++state->age >= state->pause;
}

static PackingRoom room_in(Workspace *work)
{
    return (PackingRoom){&work->context, &work->broad, &work->solver, &work->touches};
}

static void make_pack(Workspace *work, const StepInput *input)
{
    Pack *pack = input->pack;
    pack->state.age = 0;
    hand_over(&work->solver.rows, &pack->rows);
    const PackingRoom room = room_in(work);
    if (!packing_try(pack, &room, input->balls)) {
        hand_over(&pack->rows, &work->solver.rows);
        pack_shed(pack);
        pack->state.pause = int_max(pack->state.pause, PACK_PAUSE);
    }
}

bool keeper_review(Workspace *work, const StepInput *input, PackOutcome outcome)
{
    const PackingRoom room = room_in(work);
    if (input->pack->state.count == 0) {
        if (!is_time_to_pack(work, input))
            return false;
        workspace_spare_bodies(work);
        make_pack(work, input);
    } else if (outcome == PACK_HAS_ENDED) {
        disband(work, input);
    } else if (outcome == PACK_IS_STALE || !packing_keep_up(input->pack, &room)) {
        release(work, input);
        make_pack(work, input);
    } else {
        return false;
    }
    return true;
}
