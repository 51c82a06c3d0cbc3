#include "physics/pack/neighbours.h"

#include "physics/island/narrow_phase.h"
#include "physics/pack/roll.h"

/* A home is known only to rounding, so a search begins this far into what the last one covered. A
 * contact that is then listed twice does no harm. */
static const double SURELY_COVERED = 0.999;

static inline Vec2 home_of(const Member *member, const Ball *balls)
{
    return vec_sub(balls[member->ball].centre.position, (Vec2){member->x, member->y});
}

static inline Watch watch_of(int a, int b, Vec2 offset, double radius, double its_radius)
{
    return (Watch){a, b, (float)offset.x, (float)offset.y,
                   (float)(radius + its_radius + PACK_NEAR * lesser(radius, its_radius))};
}

static inline void cover(Pack *pack, int place, PackedBox box)
{
    pack->squads[place / SQUAD] = packed_join(pack->squads[place / SQUAD], box);
    pack->state.bounds = packed_join(pack->state.bounds, box);
}

/* Fixtures are few, so all within reach get contacts. Those within `covered` metres have them. */
static void find_fixtures(const PackingRoom *room, Member *member, double covered)
{
    StepContext *context = room->context;
    const Vec2 home = home_of(member, context->balls);
    const double radius = context->balls[member->ball].radius;
    const Box box = box_around(home, radius + member->reach);
    const int count = stage_search_solids(context->stage, &box, context->found);
    for (const int *index = context->found; index < context->found + count; index++) {
        const double gap = fixture_separation(&context->stage->fixtures[*index], home, radius).gap;
        if (gap > covered && gap <= member->reach) {
            member->by_fixture = true;
            if (!is_dozing(member))
                touches_add(context, room->touches, touch_of_fixture(member->ball, *index));
        }
    }
}

/* Where a pair belongs is a coin toss, so it is written in both lists, and then kept or not. */
static void sort_pairs(Pack *pack, const PackingRoom *room, const int *places)
{
    const Pairs *pairs = &room->broad->pairs;
    const PileBall *balls = room->solver->pile_balls;
    Touch *near = room->touches->items + room->touches->count;
    Watch *far = pack->watches;
    for (const Pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        const Member *a = &pack->members[places[pair->a]];
        const Member *b = &pack->members[places[pair->b]];
        if (is_dozing(a) && is_dozing(b))
            continue;
        const double radii[] = {balls[a->ball].traits[2], balls[b->ball].traits[2]};
        const Vec2 offset = vec_sub(balls[a->ball].origin, balls[b->ball].origin);
        *near = touch_of_balls(room->context, a->ball, b->ball);
        *far = watch_of(places[pair->a], places[pair->b], offset, radii[0], radii[1]);
        const bool is_near = vec_square(offset) <= square(far->near);
        const bool in_reach =
            vec_square(offset) <= square(radii[0] + radii[1] + a->reach + b->reach);
        near += is_near;
        far += is_near ? 0 : in_reach;
    }
    room->touches->count = (int)(near - room->touches->items);
    pack->state.watch_count = (int)(far - pack->watches);
}

bool neighbours_find(Pack *pack, const PackingRoom *room)
{
    BroadPhase *broad = room->broad;
    const Grid *grid = &broad->awake.grid;
    Touches *touches = room->touches;
    for (int squad = 0; squad < squads_of(grid->count); squad++)
        pack->squads[squad] = PACKED_EMPTY;
    for (int id = 0; id < grid->count; id++) {
        cover(pack, grid->slot_of[id], grid->boxes[id]);
        if (!stage_is_clear(room->context->stage, grid->boxes[id]))
            find_fixtures(room, &pack->members[grid->slot_of[id]], -INFINITY);
    }
    if (!ARRAY_RESERVE(touches->items, touches->capacity,
                       touches->count + broad->pairs.count + 1) ||
        !pack_reserve(pack, grid->count, broad->pairs.count + 1, 0))
        return false;
    sort_pairs(pack, room, grid->slot_of);
    return !room->context->out_of_memory;
}

/* Watches those of a squad that the member's reach has gained, beyond `covered` metres. */
static bool watch_further(Pack *pack, const Ball *balls, int place, double covered, int squad)
{
    const Member *member = &pack->members[place];
    const Vec2 home = home_of(member, balls);
    const double radius = balls[member->ball].radius;
    for (int i = squad * SQUAD; i < int_min((squad + 1) * SQUAD, pack->state.count); i++) {
        const Member *other = &pack->members[i];
        const Vec2 offset = vec_sub(home, home_of(other, balls));
        const double span = radius + balls[other->ball].radius + other->reach;
        if (vec_square(offset) > square(span + member->reach) ||
            vec_square(offset) <= square(span + covered))
            continue;
        if (!pack_reserve(pack, pack->state.count, pack->state.watch_count + 1, 0))
            return false;
        pack->watches[pack->state.watch_count++] =
            watch_of(place, i, offset, radius, balls[other->ball].radius);
    }
    return true;
}

static bool widen(Pack *pack, const PackingRoom *room, int place)
{
    const Ball *balls = room->context->balls;
    Member *member = &pack->members[place];
    const Ball *ball = &balls[member->ball];
    const double covered = SURELY_COVERED * member->reach;
    const double needed =
        sqrtf(squared_length(member->x, member->y)) + reach_of(ball, pack->state.length);
    member->reach = (float)greater(needed / PACK_WORN_REACH, member->reach);
    const PackedBox box =
        box_pack(box_around(home_of(member, balls), ball->radius + member->reach));
    cover(pack, place, box);
    room_prepare(room, member);
    find_fixtures(room, member, covered);
    for (int squad = 0; squad < squads_of(pack->state.count); squad++) {
        if (packed_overlaps(pack->squads[squad], box) &&
            !watch_further(pack, balls, place, covered, squad))
            return false;
    }
    return true;
}

static bool holds_only_members(const Pack *pack, const StepContext *context)
{
    const Ball *end = context->balls + context->forces.ball_count;
    for (const Ball *ball = context->balls; ball < end; ball++) {
        if (!ball->packed &&
            packed_overlaps(box_of_reach(ball, context->length), pack->state.bounds))
            return false;
    }
    return true;
}

bool neighbours_widen(Pack *pack, const PackingRoom *room)
{
    const float ahead = (float)(PACK_WIDENING_STEPS * pack->state.length);
    const PackedBox bounds = pack->state.bounds;
    int worn[PACK_MOST_WIDENED];
    int count = 0;
    for (int place = 0; place < pack->state.count; place++) {
        if (stays_within(&pack->members[place], (float)PACK_WORN_REACH,
                         pack_velocities(pack)[place] * ahead))
            continue;
        if (count == PACK_MOST_WIDENED)
            return false;
        worn[count++] = place;
    }
    for (int i = 0; i < count; i++) {
        if (!widen(pack, room, worn[i]))
            return false;
    }
    return packed_contains(bounds, pack->state.bounds) || holds_only_members(pack, room->context);
}

static inline bool is_closing_in(const Pack *pack, const Watch *watch, float ahead)
{
    const Member *a = &pack->members[watch->a];
    const Member *b = &pack->members[watch->b];
    const Lanes move = (pack_velocities(pack)[watch->a] - pack_velocities(pack)[watch->b]) * ahead;
    const float x = watch->x + a->x - b->x;
    const float y = watch->y + a->y - b->y;
    return squared_length(x, y) - positive_part(-2 * (x * move[0] + y * move[1])) <=
           square(watch->near);
}

bool neighbours_review(Pack *pack, const PackingRoom *room)
{
    const float ahead = (float)(PACK_WARNING_STEPS * pack->state.length);
    for (int i = pack->state.watch_count - 1; i >= 0; i--) {
        if (!is_closing_in(pack, &pack->watches[i], ahead))
            continue;
        const Member *a = &pack->members[pack->watches[i].a];
        const Member *b = &pack->members[pack->watches[i].b];
        room_prepare(room, a);
        room_prepare(room, b);
        touches_add(room->context, room->touches, touch_of_balls(room->context, a->ball, b->ball));
        pack->watches[i] = pack->watches[--pack->state.watch_count];
    }
    return !room->context->out_of_memory;
}
