#include "physics/pack/packing.h"

#include "physics/island/narrow_phase.h"
#include "physics/island/pile_effort.h"

static inline bool is_held(const Ball *ball)
{
    return ball->in_pile || ball->asleep;
}

/* m */
static inline double reach_of(const Ball *ball, double h)
{
    return (is_held(ball) ? PACK_REACH : PACK_LOOSE_REACH) * ball->radius +
           PACK_REACH_STEPS * h * vec_length(ball->centre.velocity);
}

static inline PackedBox box_of(const Ball *ball, double h)
{
    return box_pack(box_around(ball->centre.position, ball->radius + reach_of(ball, h)));
}

/* Nothing but gravity and contacts acts on it. */
static inline bool is_plain(const Ball *ball)
{
    return ball->first_link == NO_LINK && !ball->is_hinge && !ball->ghost &&
           ball->gravity_scale == 1 && ball->drag + ball->air == 0;
}

/* The balls that would be members. */
typedef struct {
    int count;
    PackedBox bounds;
    double travel;            /* the sum of their squared speeds, in radii a step */
    double smallest, largest; /* m; radii */
    bool all_plain;
} Roll;

/* Adds the ball to the awake grid, and marks it. */
static inline void enrol(Roll *roll, BallGrid *filed, Ball *balls, int index, double h)
{
    Ball *ball = &balls[index];
    const PackedBox box = box_of(ball, h);
    filed->balls[roll->count] = index;
    filed->grid.boxes[roll->count++] = box;
    ball->packed = -1;
    roll->bounds = packed_join(roll->bounds, box);
    roll->travel += vec_square(ball->centre.velocity) * square(h / ball->radius);
    roll->smallest = lesser(roll->smallest, ball->radius);
    roll->largest = greater(roll->largest, ball->radius);
    roll->all_plain &= is_plain(ball);
}

static bool is_fit(const Roll *roll, int piled)
{
    return piled >= PACK_FEWEST && roll->all_plain && roll->count - piled <= PACK_LOOSE * piled &&
           roll->largest <= PACK_SIZES * roll->smallest &&
           roll->travel <= roll->count * square(PACK_TRAVEL);
}

/* The balls of piles, and then any that reach into their bounds, until no more do. Returns whether
 * they are fit to be a pack. */
static bool call_roll(Roll *roll, const PackingRoom *room, Ball *balls)
{
    const int count = room->context->forces.ball_count;
    const double h = room->context->length;
    *roll = (Roll){.bounds = PACKED_EMPTY, .smallest = INFINITY, .all_plain = true};
    for (int i = 0; i < count; i++) {
        if (balls[i].in_pile && !balls[i].asleep)
            enrol(roll, &room->broad->awake, balls, i, h);
    }
    const int piled = roll->count;
    for (int before = 0; before < roll->count && is_fit(roll, piled);) {
        before = roll->count;
        for (int i = 0; i < count; i++) {
            if (balls[i].packed)
                continue;
            const PackedBox box = box_of(&balls[i], h);
            if (packed_overlaps(box, roll->bounds))
                enrol(roll, &room->broad->awake, balls, i, h);
        }
    }
    return is_fit(roll, piled);
}

/* Readies what pile_contacts_fill reads, and lists the touches with fixtures. */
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
        flight->stays_in_pile = is_held(ball);
        const Body body = context_body(context, index, ball->centre.velocity, ball->spin);
        room->solver->pile_balls[index] = pile_ball_of(context, index, &body);
        depth_include(depth, ball->centre.position, ball->radius);
        const Box box = box_unpack(room->broad->awake.grid.boxes[id]);
        const int near = stage_is_clear(context->stage, room->broad->awake.grid.boxes[id])
                             ? 0
                             : context_search(context, index, &box);
        for (int i = 0; i < near; i++) {
            const Touch touch = touch_of_fixture(index, context->found[i]);
            if (touch_nearest(context, &touch, AT_START).gap <= reach_of(ball, context->length))
                touches_add(context, room->touches, touch);
        }
    }
}

/* Each box is that of a circle, which is all that its ball can reach. */
static bool list_pairs(const PackingRoom *room, int count)
{
    BroadPhase *broad = room->broad;
    Touches *touches = room->touches;
    broad->awake.grid.count = count;
    grid_build(&broad->awake.grid);
    if (grid_pairs(&broad->awake.grid, INFINITY, broad->found, &broad->pairs) != PAIRING_DONE ||
        !ARRAY_RESERVE(touches->items, touches->capacity, touches->count + broad->pairs.count + 1))
        return false;
    const PileBall *balls = room->solver->pile_balls;
    for (const Pair *pair = broad->pairs.items; pair < broad->pairs.items + broad->pairs.count;
         pair++) {
        const PackedBox p = broad->awake.grid.boxes[pair->a];
        const PackedBox q = broad->awake.grid.boxes[pair->b];
        const int a = int_min(broad->awake.balls[pair->a], broad->awake.balls[pair->b]);
        const int b = int_max(broad->awake.balls[pair->a], broad->awake.balls[pair->b]);
        const int other = balls[a].traits[2] > balls[b].traits[2] ? a : b;
        touches->items[touches->count] = (Touch){a + b - other, other, {PARTNER_BALL, other}};
        touches->count += vec_square(vec_sub(balls[a].origin, balls[b].origin)) <=
                          square((packed_size(p)[0] + packed_size(q)[0]) / 2);
    }
    return true;
}

/* A ball that rolls or hops on a fixture, away from any pile, is owed its exact contacts and
 * bounces. The first `fixtures` of the touches are with those. */
static bool has_stray(const StepContext *context, const Touches *touches, int fixtures)
{
    for (const Touch *pair = touches->items + fixtures; pair < touches->items + touches->count;
         pair++) {
        context->flights[pair->ball].stays_in_pile |= context->balls[pair->other].in_pile;
        context->flights[pair->other].stays_in_pile |= context->balls[pair->ball].in_pile;
    }
    for (int i = 0; i < fixtures; i++) {
        const Touch *touch = &touches->items[i];
        if (!context->flights[touch->ball].stays_in_pile &&
            vec_dot(touch_nearest(context, touch, AT_START).normal, context->forces.gravity) < 0)
            return true;
    }
    return false;
}

static void admit(Pack *pack, const StepContext *context, Ball *balls, int index)
{
    Ball *ball = &balls[index];
    const double h = context->length;
    const Vec2 mean =
        vec_step(ball->centre.velocity, context->forces.gravity, is_held(ball) ? 0 : -h / 4);
    pack->members[pack->state.count] = (Member){.reach = (float)reach_of(ball, h), .ball = index};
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
    const int fixtures = room->touches->count;
    /* A pile that touches no fixture is adrift, and must keep its momentum to the last digit. */
    if (fixtures == 0 || context->out_of_memory || !list_pairs(room, count) ||
        has_stray(context, room->touches, fixtures) || !pack_reserve(pack, count, 0) ||
        !pile_rows_add(&pack->rows, room->touches->items, room->touches->count))
        return false;
    pack->state.effort = effort_of_pack(pile_effort_for(context, &depth, count));
    const PileProblem problem = {.rows = pack->rows.items, .row_count = pack->rows.count};
    const Squash squash =
        pile_contacts_fill(context, &problem, room->solver->pile_balls, context->length,
                           context->length / 2, pile_solver_relaxation(pack->state.effort));
    pack->state.is_squashed = squash.worst > SQUASHED_OVERLAP;
    return squash.mean <= SQUASHED_OVERLAP;
}

bool packing_try(Pack *pack, const PackingRoom *room, Ball *balls)
{
    Roll roll;
    if (!call_roll(&roll, room, balls) || !fill_rows(pack, room, roll.count)) {
        for (int id = 0; id < roll.count; id++)
            balls[room->broad->awake.balls[id]].packed = 0;
        pack->rows.count = 0;
        return false;
    }
    admit_all(pack, room, balls, roll.count);
    pack->state.bounds = roll.bounds;
    pack->state.length = room->context->length;
    pack->state.calm_speed = RATTLING_SPEED;
    return true;
}
