#include "physics/pack/packing.h"

#include "physics/island/pile_effort.h"
#include "physics/pack/doze.h"
#include "physics/pack/neighbours.h"
#include "physics/pack/roll.h"

static void choose_effort(PackState *state, PileEffort pile)
{
    state->is_deep = pile.sweeps >= PACK_DEEP_SWEEPS;
    state->still_speed = greater(CALM_SPEED, state->is_deep ? PACK_HUM * state->fall : 0);
    state->effort = state->is_deep ? (PileEffort){1, PACK_SWEEPS, PACK_TAIL_SWEEPS} : pile;
}

/* A ball in the air ends a half step faster than its mean. One that is held does not. */
static Lanes last_mean_of(const StepContext *context, const Ball *ball)
{
    const Vec2 mean = vec_step(ball->centre.velocity, context->forces.gravity,
                               ball->in_pile ? 0 : -context->length / 4);
    return (Lanes){(float)mean.x, (float)mean.y, (float)ball->spin, 0};
}

/* Each ball of the grid takes the number of its slot. */
static void number_members(Pack *pack, const PackingRoom *room, Ball *balls)
{
    const StepContext *context = room->context;
    const BallGrid *filed = &room->broad->awake;
    Depth depth = depth_of_nothing(context);
    double fastest = 0;
    pack->state.strays = 0;
    pack_velocities(pack)[NO_BALL] = lanes_of(0);
    for (int id = 0; id < filed->grid.count; id++) {
        const int place = filed->grid.slot_of[id];
        Ball *ball = &balls[filed->balls[id]];
        const Lanes mean = pack_velocities(pack)[place] = last_mean_of(context, ball);
        pack->members[place] = (Member){.reach = (float)reach_of(ball, context->length),
                                        .ball = filed->balls[id],
                                        .is_touched = ball->in_pile,
                                        .is_stray = !ball->in_pile};
        ball->packed = place + 1;
        room_prepare(room, &pack->members[place]);
        depth_include(&depth, ball->centre.position, ball->radius);
        fastest = greater(fastest, squared_length(mean[0], mean[1]));
        pack->state.strays += !ball->in_pile;
    }
    pack->state.count = filed->grid.count;
    pack->state.fastest = sqrt(fastest);
    choose_effort(&pack->state, pile_effort_for(context, &depth, filed->grid.count));
}

static inline int member_of(const Ball *balls, int index)
{
    return index == NO_BALL ? NO_BALL : balls[index].packed - 1;
}

/* Gives the room's touches rows. False if out of memory. */
static bool add_contacts(Pack *pack, const PackingRoom *room, Squash *squash)
{
    const StepContext *context = room->context;
    const int first = pack->rows.count;
    if (!pile_rows_add(&pack->rows, room->touches->items, room->touches->count)) {
        pack->rows.count = first;
        return false;
    }
    const PileProblem added = {.rows = pack->rows.items + first,
                               .row_count = pack->rows.count - first};
    *squash = pile_contacts_fill(context, &added, room->solver->pile_balls, context->length,
                                 context->length / 2, pile_solver_relaxation(pack->state.effort));
    for (PileRow *row = added.rows; row < added.rows + added.row_count; row++) {
        for (int lane = 0; lane < LANES; lane++) {
            row->ball[lane] = member_of(context->balls, row->ball[lane]);
            row->other[lane] = member_of(context->balls, row->other[lane]);
        }
    }
    return true;
}

static inline void adopt(Pack *pack, int a, int b)
{
    if (pack->members[a].is_stray != pack->members[b].is_stray) {
        pack->members[a].is_stray = pack->members[b].is_stray = false;
        pack->state.strays--;
    }
}

/* A stray that has a contact with a ball of a pile belongs to that pile. Returns whether any did.
 */
static bool adopt_by_contacts(Pack *pack)
{
    const int strays = pack->state.strays;
    const PileRow *end = pack->rows.items + pack->rows.count;
    for (const PileRow *row = pack->rows.items; row < end && pack->state.strays > 0; row++) {
        for (int lanes = pile_row_pairs_within(row, INFINITY); lanes; lanes &= lanes - 1)
            adopt(pack, row->ball[first_bit(lanes)], row->other[first_bit(lanes)]);
    }
    return pack->state.strays < strays;
}

/* At the start, so does one that is loose in a pocket of it. */
static void adopt_from_pockets(Pack *pack)
{
    const Watch *end = pack->watches + pack->state.watch_count;
    for (const Watch *watch = pack->watches; watch < end && pack->state.strays > 0; watch++) {
        if (squared_length(watch->x, watch->y) <= square(PACK_POCKET * watch->near) &&
            (pack->members[watch->a].is_touched || pack->members[watch->b].is_touched))
            adopt(pack, watch->a, watch->b);
    }
}

/* A pile that touches no fixture is adrift, and must keep its momentum to the last digit. */
static bool is_grounded(const Pack *pack)
{
    for (const Member *member = pack->members; member < pack->members + pack->state.count;
         member++) {
        if (member->by_fixture)
            return true;
    }
    return false;
}

/* Of a step, in rows. */
static int work_of(const Pack *pack)
{
    return pack->rows.count + pack->state.watch_count / PACK_WATCHES_PER_ROW;
}

/* Gives it members, and leaves the pairs of those in the room. False if out of memory. */
static bool muster(Pack *pack, const PackingRoom *room, Ball *balls, const Roll *roll)
{
    const StepContext *context = room->context;
    BroadPhase *broad = room->broad;
    broad->awake.grid.count = roll->count;
    grid_build(&broad->awake.grid);
    if (!pack_reserve(pack, roll->count, 0, 0) ||
        grid_pairs(&broad->awake.grid, INFINITY, broad->found, &broad->pairs) != PAIRING_DONE)
        return false;
    pack->state.bounds = roll->bounds;
    pack->state.length = context->length;
    pack->state.fall = vec_length(context->forces.gravity) * context->length / 2;
    pack->state.calm_speed = RATTLING_SPEED;
    number_members(pack, room, balls);
    doze_choose(pack, room);
    return true;
}

static bool build(Pack *pack, const PackingRoom *room, Ball *balls, const Roll *roll)
{
    room->touches->count = 0;
    Squash squash;
    if (!muster(pack, room, balls, roll) || !neighbours_find(pack, room) || !is_grounded(pack) ||
        !neighbours_review(pack, room) || !add_contacts(pack, room, &squash))
        return false;
    pack->state.is_squashed = squash.worst > SQUASHED_OVERLAP;
    pack->state.most_work = (int)(PACK_GROWTH * work_of(pack));
    adopt_from_pockets(pack);
    for (bool spreads = true; spreads;)
        spreads = adopt_by_contacts(pack);
    return squash.mean <= SQUASHED_OVERLAP;
}

/* Its forces are in the rows now, unless it dozes. */
static void admit(const Member *member, Ball *ball)
{
    ball->asleep = false;
    ball->centre.memory = KNOWS_NOTHING;
    if (is_dozing(member)) {
        ball->centre.velocity = (Vec2){0, 0};
        ball->spin = 0;
    } else {
        ball->cached_contacts = 0;
    }
}

bool packing_try(Pack *pack, const PackingRoom *room, Ball *balls)
{
    Roll roll;
    const bool is_built = roll_call(&roll, room->context, &room->broad->awake, balls) &&
                          build(pack, room, balls, &roll);
    for (int id = 0; id < roll.count; id++) {
        Ball *ball = &balls[room->broad->awake.balls[id]];
        if (is_built)
            admit(&pack->members[ball->packed - 1], ball);
        else
            ball->packed = 0;
    }
    if (!is_built)
        pack->state.count = pack->state.watch_count = pack->rows.count = 0;
    return is_built;
}

bool packing_keep_up(Pack *pack, const PackingRoom *room)
{
    room->touches->count = 0;
    Squash squash;
    if (!neighbours_widen(pack, room) || !neighbours_review(pack, room) ||
        !add_contacts(pack, room, &squash))
        return false;
    adopt_by_contacts(pack);
    return work_of(pack) <= pack->state.most_work;
}
