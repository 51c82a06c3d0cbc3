#include "physics/pack/packing.h"

#include "physics/island/narrow_phase.h"
#include "physics/island/pile_effort.h"
#include "physics/pack/roll.h"

/* Readies what pile_contacts_fill reads, and lists the touches with fixtures. Leaves each ball's
 * reach in the solver's scratch. */
static void prepare_balls(const PackingRoom *room, int count, Depth *depth)
{
    StepContext *context = room->context;
    for (int id = 0; id < count; id++) {
        const int index = room->broad->awake.balls[id];
        const Ball *ball = &context->balls[index];
        Flight *flight = &context->flights[index];
        flight->path.start = ball->centre.position;
        flight->radius = ball->radius;
        flight->jammed = flight->is_hinge = false;
        const Body body = context_body(context, index, ball->centre.velocity, ball->spin);
        room->solver->pile_balls[index] = pile_ball_of(context, index, &body);
        depth_include(depth, ball->centre.position, ball->radius);
        const double reach = reach_of(ball, context->length);
        room->solver->scratch[index] = lanes_of((float)reach);
        const Box box = box_unpack(room->broad->awake.grid.boxes[id]);
        const int near = stage_is_clear(context->stage, room->broad->awake.grid.boxes[id])
                             ? 0
                             : context_search(context, index, &box);
        for (int i = 0; i < near; i++) {
            const Touch touch = touch_of_fixture(index, context->found[i]);
            if (touch_nearest(context, &touch, AT_START).gap <= reach)
                touches_add(context, room->touches, touch);
        }
    }
}

/* Lists after the other touches the pairs that are near, and from the end of the array down, those
 * that are far but within reach. Returns how many are far. */
static int sort_pairs(const PackingRoom *room, Touch *end)
{
    const BroadPhase *broad = room->broad;
    const PileBall *balls = room->solver->pile_balls;
    const Lanes *reaches = room->solver->scratch;
    Touch *near = room->touches->items + room->touches->count;
    Touch *far = end;
    for (const Pair *pair = broad->pairs.items; pair < broad->pairs.items + broad->pairs.count;
         pair++) {
        const int a = broad->awake.balls[pair->a];
        const int b = broad->awake.balls[pair->b];
        const double radii = balls[a].traits[2] + balls[b].traits[2];
        const double reach = reaches[a][0] + reaches[b][0];
        const double apart = vec_square(vec_sub(balls[a].origin, balls[b].origin));
        const bool is_near = apart <= square(radii + PACK_NEAR * reach);
        *near = far[-1] = touch_of_balls(room->context, a, b);
        near += is_near;
        far -= (apart <= square(radii + reach)) - is_near;
    }
    room->touches->count = (int)(near - room->touches->items);
    return (int)(end - far);
}

static bool add_rows(Pack *pack, const PackingRoom *room, int count)
{
    BroadPhase *broad = room->broad;
    Touches *touches = room->touches;
    broad->awake.grid.count = count;
    grid_build(&broad->awake.grid);
    if (grid_pairs(&broad->awake.grid, INFINITY, broad->found, &broad->pairs) != PAIRING_DONE)
        return false;
    const int most = touches->count + broad->pairs.count + 1;
    if (!ARRAY_RESERVE(touches->items, touches->capacity, most))
        return false;
    const int far = sort_pairs(room, touches->items + most);
    if (!pile_rows_add(&pack->rows, touches->items, touches->count))
        return false;
    pack->state.near_rows = pack->rows.count;
    return pile_rows_add(&pack->rows, touches->items + most - far, far);
}

static void admit(Pack *pack, const StepContext *context, Ball *balls, int index)
{
    Ball *ball = &balls[index];
    const double h = context->length;
    const Vec2 mean =
        vec_step(ball->centre.velocity, context->forces.gravity, ball->in_pile ? 0 : -h / 4);
    pack->members[pack->state.count] =
        (Member){.reach = (float)reach_of(ball, h), .ball = index, .is_touched = ball->in_pile};
    pack_velocities(pack)[pack->state.count] =
        (Lanes){(float)mean.x, (float)mean.y, (float)ball->spin, 0};
    pack->state.fastest = greater(pack->state.fastest, vec_square(mean));
    ball->packed = ++pack->state.count;
    ball->asleep = false;
    ball->centre.memory = KNOWS_NOTHING;
}

static inline int member_of(Pack *pack, const StepContext *context, Ball *balls, int index)
{
    if (index == NO_BALL)
        return NO_BALL;
    if (balls[index].packed < 0)
        admit(pack, context, balls, index);
    return balls[index].packed - 1;
}

static void admit_all(Pack *pack, const PackingRoom *room, Ball *balls, int count)
{
    pack->state.fastest = 0;
    pack_velocities(pack)[NO_BALL] = lanes_of(0);
    for (PileRow *row = pack->rows.items; row < pack->rows.items + pack->rows.count; row++) {
        for (int lane = 0; lane < LANES; lane++) {
            row->ball[lane] = member_of(pack, room->context, balls, row->ball[lane]);
            row->other[lane] = member_of(pack, room->context, balls, row->other[lane]);
        }
        for (int odd = pile_row_odd_lanes(row); odd; odd &= odd - 1)
            pack->members[row->ball[first_bit(odd)]].by_fixture = true;
    }
    for (int id = 0; id < count; id++)
        member_of(pack, room->context, balls, room->broad->awake.balls[id]);
    pack->state.fastest = sqrt(pack->state.fastest);
}

/* A stray is loose, may meet a fixture or another loose ball, and is close to no ball of a pile.
 * Until the first step, a member is touched unless it is loose. */
static void find_strays(const Pack *pack)
{
    const PileRow *end = pack->rows.items + pack->rows.count;
    for (const PileRow *row = pack->rows.items; row < end; row++) {
        for (int lanes = lanes_bits(row->radius[0] > 0); lanes; lanes &= lanes - 1) {
            const int other = row->other[first_bit(lanes)];
            Member *a = &pack->members[row->ball[first_bit(lanes)]];
            Member *b = other == NO_BALL ? a : &pack->members[other];
            if (!a->is_touched && !b->is_touched)
                a->is_stray = b->is_stray = true;
        }
    }
    for (const PileRow *row = pack->rows.items; row < end; row++) {
        for (int lanes = pile_row_pairs_within(row, PACK_LOOSE_REACH); lanes; lanes &= lanes - 1) {
            Member *a = &pack->members[row->ball[first_bit(lanes)]];
            Member *b = &pack->members[row->other[first_bit(lanes)]];
            if (a->is_touched || b->is_touched)
                a->is_stray = b->is_stray = false;
        }
    }
}

static PileEffort effort_of_pack(PileEffort pile)
{
    return pile.sweeps < PACK_DEEP_SWEEPS ? pile
                                          : (PileEffort){1, pile.sweeps - 1, PACK_TAIL_SWEEPS};
}

static bool fill_rows(Pack *pack, const PackingRoom *room, int count)
{
    StepContext *context = room->context;
    Depth depth = depth_of_nothing(context);
    room->touches->count = 0;
    prepare_balls(room, count, &depth);
    /* A pile that touches no fixture is adrift, and must keep its momentum to the last digit. */
    if (room->touches->count == 0 || context->out_of_memory || !pack_reserve(pack, count, 0) ||
        !add_rows(pack, room, count))
        return false;
    pack->state.effort = effort_of_pack(pile_effort_for(context, &depth, count));
    const PileProblem problem = {.rows = pack->rows.items, .row_count = pack->rows.count};
    const Squash squash =
        pile_contacts_fill(context, &problem, room->solver->pile_balls, context->length,
                           context->length / 2, pile_solver_relaxation(pack->state.effort));
    pack->state.is_squashed = squash.worst > SQUASHED_OVERLAP;
    return squash.mean * pack->rows.count <= SQUASHED_OVERLAP * pack->state.near_rows;
}

bool packing_try(Pack *pack, const PackingRoom *room, Ball *balls)
{
    Roll roll;
    if (!roll_call(&roll, room->context, &room->broad->awake, balls) ||
        !fill_rows(pack, room, roll.count)) {
        for (int id = 0; id < roll.count; id++)
            balls[room->broad->awake.balls[id]].packed = 0;
        pack->rows.count = 0;
        return false;
    }
    admit_all(pack, room, balls, roll.count);
    find_strays(pack);
    pack->state.bounds = roll.bounds;
    pack->state.length = room->context->length;
    pack->state.calm_speed = RATTLING_SPEED;
    return true;
}
