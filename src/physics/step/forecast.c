#include "physics/step/forecast.h"

#include "physics/collision/approach.h"
#include "physics/collision/time_of_impact.h"
#include "physics/island/narrow_phase.h"

/* The search for one ball's next event. */
typedef struct {
    const Workspace *work;
    const Flight *flight;
    Parabola path;   /* from now */
    double duration; /* s; to the horizon */
    Encounter earliest;
    int touching; /* things, of those looked at */
} Search;

static inline Search search_for(const Workspace *work, int ball)
{
    const Flight *flight = &work->context.flights[ball];
    return (Search){work,
                    flight,
                    flight_path_from(flight, work->context.now),
                    work->broad.horizon - work->context.now,
                    {.time = NEVER, .ball = ball},
                    0};
}

static inline void offer(Search *search, double delay, Partner partner, int partner_legs)
{
    const double time = search->work->context.now + delay;
    if (time < search->earliest.time)
        search->earliest = (Encounter){time, search->earliest.ball, partner, partner_legs};
}

/* m; how much deeper a ball of a pile may go in this step. `radius` is the smaller ball's. */
static inline double pile_sink(const StepContext *context, double radius)
{
    return lesser(PILE_SINK * radius, PILE_SPEED * context->length);
}

/* An exact island's solver keeps its lasting contacts apart, and their paths are not quite true. */
static const Contact *lasting_contact(const Workspace *work, int ball, Partner partner)
{
    const Flight *flight = &work->context.flights[ball];
    if (flight->regime != REGIME_EXACT)
        return NULL;
    return island_find_contact(&work->islands.items[flight->island], flight, partner);
}

static bool can_meet(const Workspace *work, int a, int b)
{
    if (!balls_can_collide(&work->context, a, b))
        return false;
    if (work->context.flights[a].regime != REGIME_EXACT)
        return true;
    const Touch touch = touch_of_balls(&work->context, a, b);
    return !lasting_contact(work, touch.ball, touch.partner);
}

static Allowance fixture_allowance(const StepContext *context, const Flight *flight, bool in_pile)
{
    const double sink = in_pile ? pile_sink(context, flight->radius) : 0;
    return (Allowance){flight->slack, greater(sink, flight->slack), PILE_DEEPEST * flight->radius};
}

/* A ball that lies on the plank meets only the end of its feature, which is an event too. */
static double delay_of_hinge(const Workspace *work, int a, int b)
{
    const StepContext *context = &work->context;
    const double duration = work->broad.horizon - context->now;
    if (!balls_can_collide(context, a, b) || duration < INSTANT)
        return NEVER;
    const Touch touch = touch_of_balls(context, a, b);
    const Flight *ball = &context->flights[touch.ball];
    const Flight *hinge = &context->flights[touch.other];
    const Parabola path = flight_path_from(ball, context->now);
    const Swing swing = {touch_fixture(context, &touch), context_pivot(context, touch.other),
                         flight_path_from(hinge, context->now)};
    if (lasting_contact(work, touch.ball, touch.partner)) {
        const Island *island = &work->islands.items[ball->island];
        const double along =
            vec_dot(vec_polar(1, hinge->path.start.x),
                    vec_sub(ball->path.start, context_pivot(context, touch.other)));
        const double left = lesser(duration, island->since + island->duration - context->now);
        return left < INSTANT ? NEVER
                              : toi_hinged_feature_exit(&path, &swing, along, ball->slack, left);
    }
    const bool in_pile = ball->is_soft && hinge->is_soft;
    return toi_hinged(&path, ball->radius, &swing, fixture_allowance(context, ball, in_pile),
                      duration);
}

/* Balls have no hard core: holding one crushed between two others takes impacts without end. */
static double delay_of_balls(const Workspace *work, const Parabola *relative, int a, int b)
{
    const StepContext *context = &work->context;
    const Flight *first = &context->flights[a];
    const Flight *second = &context->flights[b];
    if (first->is_hinge || second->is_hinge)
        return delay_of_hinge(work, a, b);
    Allowance allowance = {first->slack, first->slack, INFINITY};
    if (first->is_soft && second->is_soft)
        allowance.sink =
            greater(pile_sink(context, lesser(first->radius, second->radius)), first->slack);
    const double delay = toi_balls(relative, first->radius + second->radius, allowance,
                                   work->broad.horizon - context->now);
    return delay < NEVER && can_meet(work, a, b) ? delay : NEVER;
}

/* The quick test that most pairs fail. */
ALWAYS_INLINE bool may_meet(const Parabola *relative, const Flight *a, const Flight *b,
                            double duration)
{
    return !toi_balls_miss(relative, a->radius + b->radius, duration) || a->is_hinge || b->is_hinge;
}

ALWAYS_INLINE void consider_ball(Search *search, int other)
{
    const Flight *flight = &search->work->context.flights[other];
    const Parabola its_path =
        parabola_from(&flight->path, search->work->context.now - flight->since);
    const Parabola relative = parabola_relative(&search->path, &its_path);
    const double reach = search->flight->radius + flight->radius;
    const double touch_gap = flight_touch_gap(search->flight);
    if (flight->is_hinge && !search->flight->is_hinge)
        search->touching +=
            gap_between(&search->work->context, search->earliest.ball, other) <= touch_gap;
    else
        search->touching += vec_square(relative.start) <= square(reach + touch_gap);
    if (may_meet(&relative, search->flight, flight, search->duration)) {
        const Parabola copy = relative; /* so that only this case needs it in memory */
        offer(search, delay_of_balls(search->work, &copy, search->earliest.ball, other),
              (Partner){PARTNER_BALL, other}, flight->legs);
    }
}

ALWAYS_INLINE void consider_found_balls(Search *search, int count)
{
    for (int i = 0; i < count; i++)
        consider_ball(search, search->work->broad.found[i]);
}

static void consider_fixture(Search *search, int index)
{
    const StepContext *context = &search->work->context;
    const Fixture *fixture = &context->stage->fixtures[index];
    const Flight *flight = search->flight;
    const Partner partner = {PARTNER_FIXTURE, index};
    if (lasting_contact(search->work, search->earliest.ball, partner)) {
        offer(search,
              toi_feature_exit(&search->path, fixture, flight->path.start, flight->slack,
                               search->duration),
              (Partner){PARTNER_NONE, 0}, 0);
        return;
    }
    const Allowance allowance = fixture_allowance(context, flight, flight->is_soft);
    const double gap = fixture_separation(fixture, search->path.start, flight->radius).gap;
    search->touching += gap <= flight_touch_gap(flight);
    const double reach = flight->radius + gap - allowance_room(allowance, gap);
    offer(search, toi_fixture(&search->path, reach, fixture, allowance, search->duration), partner,
          0);
}

static void consider_fixtures(Search *search, PackedBox near)
{
    const StepContext *context = &search->work->context;
    if (stage_is_clear(context->stage, near) && !search->flight->is_hinge)
        return;
    const Box box = box_unpack(near);
    const int count = context_search(context, search->earliest.ball, &box);
    for (int i = 0; i < count; i++)
        consider_fixture(search, context->found[i]);
}

static void consider_rope(Search *search, int index)
{
    const StepContext *context = &search->work->context;
    const Link *rope = &context->forces.links[index];
    const Partner partner = {PARTNER_LINK, index};
    if (rope->kind != LINK_ROPE || rope->ball != search->earliest.ball ||
        lasting_contact(search->work, rope->ball, partner))
        return;
    Parabola far_end = {.start = rope->anchor};
    if (rope->other != NO_BALL)
        far_end = flight_path_from(&context->flights[rope->other], context->now);
    const Parabola relative = parabola_relative(&search->path, &far_end);
    const double span = vec_length(relative.start);
    const Allowance allowance = {search->flight->slack, search->flight->slack, INFINITY};
    offer(search,
          toi_inside_circle(&relative, span + allowance_room(allowance, rope->length - span),
                            allowance, search->duration),
          partner, 0);
}

/* A ball that starts or is launched along its rod has an impact there and then. */
static bool jerks_a_rod(const Island *island)
{
    for (const Contact *contact = island->contacts;
         contact < island->contacts + island->contact_count; contact++) {
        if (contact_is_rod(contact) && fabs(contact->start.normal) > LASTING_SPEED)
            return true;
    }
    return false;
}

/* Slack ropes snapping taut; and the events of the island as a whole, which its
 * first member keeps. */
static void consider_island(Search *search)
{
    if (search->flight->regime != REGIME_EXACT)
        return;
    const StepContext *context = &search->work->context;
    const int ball = search->earliest.ball;
    for (int at = context->balls[ball].first_link; at != NO_LINK;
         at = link_next(&context->forces.links[at], ball))
        consider_rope(search, at);
    const Island *island = &search->work->islands.items[search->flight->island];
    if (island->members[0] != ball)
        return;
    const double delay = positive_part(island->since + island->duration - context->now);
    if (island->ends_early && delay <= search->duration)
        offer(search, delay, (Partner){PARTNER_NONE, 0}, 0);
    if (search->flight->legs == 0 && jerks_a_rod(island))
        offer(search, 0, (Partner){PARTNER_NONE, 0}, 0);
}

static inline void queue_earliest(Workspace *work, const Search *search)
{
    if (search->earliest.time < NEVER)
        event_queue_set(&work->queue, search->earliest);
    else
        event_queue_cancel(&work->queue, search->earliest.ball);
}

int forecast_again(Workspace *work, int ball)
{
    Search search = search_for(work, ball);
    const PackedBox box = broad_phase_swept_box(&work->broad, search.flight,
                                                &work->context.balls[ball], work->context.now);
    broad_phase_hide(&work->broad, ball);
    const int found = broad_phase_search(&work->broad, box);
    broad_phase_move(&work->broad, ball, box);
    consider_found_balls(&search, found);
    consider_fixtures(&search, box);
    consider_island(&search);
    queue_earliest(work, &search);
    return search.touching;
}

/* Leaves in the broad phase's `found` those of the balls that may come near either of two, and
 * returns their number. Each is shifted up by two bits, which say which of the two. */
static int sift_found(const Workspace *work, const Search two[2], int count)
{
    const Approach first = approach_of(&two[0].flight->path);
    const Approach second = approach_of(&two[1].flight->path);
    const Duo reach = {two[0].flight->radius + 2 * flight_touch_gap(two[0].flight),
                       two[1].flight->radius + 2 * flight_touch_gap(two[1].flight)};
    int *found = work->broad.found;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Flight *other = &work->context.flights[found[i]];
        const Approach its =
            approach_from(approach_of(&other->path), work->context.now - other->since);
        const int near =
            approaches_within(approach_between(first, its), approach_between(second, its),
                              reach + other->radius, two[0].duration);
        found[kept] = found[i] << 2 | near;
        kept += near != 0;
    }
    return kept;
}

ALWAYS_INLINE PackedBox box_of_free(const Search *search)
{
    const Flight *flight = search->flight;
    return packed_sweep(&flight->path, search->duration, flight->radius + flight_touch_gap(flight));
}

int forecast_parting(Workspace *work, int a, int b)
{
    Search two[] = {search_for(work, a), search_for(work, b)};
    const PackedBox boxes[] = {box_of_free(&two[0]), box_of_free(&two[1])};
    broad_phase_hide(&work->broad, a);
    broad_phase_hide(&work->broad, b);
    const int found = broad_phase_search(&work->broad, packed_join(boxes[0], boxes[1]));
    broad_phase_move(&work->broad, a, boxes[0]);
    broad_phase_move(&work->broad, b, boxes[1]);
    const int near = sift_found(work, two, found);
    for (const int *other = work->broad.found; other < work->broad.found + near; other++) {
        for (int which = *other & 3; which != 0; which &= which - 1)
            consider_ball(&two[first_bit(which)], *other >> 2);
    }
    if (!stage_is_clear(work->context.stage, packed_join(boxes[0], boxes[1]))) {
        consider_fixtures(&two[0], boxes[0]);
        consider_fixtures(&two[1], boxes[1]);
    }
    queue_earliest(work, &two[0]);
    queue_earliest(work, &two[1]);
    return two[0].touching + two[1].touching;
}

/* Position correction follows no path, so it can ease a ball into a sleeper with no impact. That
 * wakes it at once. */
static void consider_found_sleepers(Search *search, int count)
{
    const StepContext *context = &search->work->context;
    const int ball = search->earliest.ball;
    consider_found_balls(search, count);
    for (const int *other = search->work->broad.found; count > 0; other++, count--) {
        const Flight *sleeper = &context->flights[*other];
        const double slop = PILE_SLOP * lesser(search->flight->radius, sleeper->radius);
        if (balls_can_collide(context, ball, *other) && gap_between(context, ball, *other) < -slop)
            offer(search, 0, (Partner){PARTNER_BALL, *other}, sleeper->legs);
    }
}

void forecast_begin(Workspace *work, int ball)
{
    const Flight *flight = &work->context.flights[ball];
    const int id = work->broad.id_of[ball];
    const PackedBox paired = work->broad.awake.grid.boxes[int_max(id, 0)];
    if (id < 0 || (flight->island != NO_ISLAND && !flight->is_hinge)) {
        /* It has woken since, or the solver may have pushed it out of the box it was paired by. */
        const Parabola path = flight_path_from(flight, work->context.now);
        const PackedBox box =
            packed_sweep(&path, work->broad.horizon - work->context.now, flight->radius);
        if (id < 0 || !packed_contains(paired, box)) {
            forecast_again(work, ball);
            return;
        }
    }
    if (flight->regime == REGIME_PILE && !flight->is_hinge &&
        stage_is_clear(work->context.stage, paired) &&
        !packed_overlaps(work->broad.asleep_bounds, paired))
        return;
    Search search = search_for(work, ball);
    consider_found_sleepers(&search, broad_phase_search_asleep(&work->broad, paired));
    consider_fixtures(&search, paired);
    consider_island(&search);
    if (search.earliest.time < NEVER)
        event_queue_set(&work->queue, search.earliest);
}

/* Whether all the balls of piles move too little for an event, whatever their gaps. */
static bool piles_are_calm(const Workspace *work)
{
    double fastest = 0;
    double smallest = INFINITY;
    for (const Island *island = work->islands.items;
         island < work->islands.items + work->islands.count; island++) {
        if (island->regime == REGIME_PILE) {
            fastest = greater(fastest, island->fastest);
            smallest = lesser(smallest, island->smallest);
        }
    }
    return 2 * fastest * work->context.length < pile_sink(&work->context, smallest);
}

/* The same for one pair, whose paths are straight. This is the first test of toi_balls. */
static inline bool cannot_sink_far(const StepContext *context, const Flight *a, const Flight *b)
{
    const double sink = pile_sink(context, lesser(a->radius, b->radius));
    const double reach = a->radius + b->radius;
    const Vec2 offset = vec_sub(a->path.start, b->path.start);
    const double closing = -2 * vec_dot(offset, vec_sub(a->path.velocity, b->path.velocity));
    return closing * context->length <
           positive_part(vec_square(offset) - square(reach)) + 2 * reach * sink;
}

/* How many of the pairs, from the first, may have an event. */
static int pairs_to_forecast(const Workspace *work)
{
    const int all = work->broad.pairs.count;
    if (work->context.now > 0)
        return all;
    if (work->islands.count == 0) /* so every path is as it was when they were sifted */
        return work->near_pairs;
    return work->loose_pairs < all && piles_are_calm(work) ? work->loose_pairs : all;
}

void forecast_pairs(Workspace *work)
{
    const double now = work->context.now;
    const int loose = now > 0 ? work->broad.pairs.count : work->loose_pairs;
    const int count = pairs_to_forecast(work);
    for (int i = 0; i < count; i++) {
        const Pair pair = work->broad.pairs.items[i];
        const Flight *a = &work->context.flights[pair.a];
        const Flight *b = &work->context.flights[pair.b];
        if (i >= loose && cannot_sink_far(&work->context, a, b))
            continue;
        Parabola relative = parabola_relative(&a->path, &b->path);
        if (now > 0) { /* a later horizon, by which their legs may have begun at any time */
            const Parabola paths[] = {flight_path_from(a, now), flight_path_from(b, now)};
            relative = parabola_relative(&paths[0], &paths[1]);
        }
        if (!may_meet(&relative, a, b, work->broad.horizon - now))
            continue;
        const Parabola copy = relative;
        const double time = now + delay_of_balls(work, &copy, pair.a, pair.b);
        if (time < NEVER && time < event_queue_time(&work->queue, pair.a))
            event_queue_set(&work->queue,
                            (Encounter){time, pair.a, {PARTNER_BALL, pair.b}, b->legs});
    }
}

double forecast_meeting(const Workspace *work, int ball, Partner partner)
{
    Search search = search_for(work, ball);
    if (partner.kind == PARTNER_BALL)
        consider_ball(&search, partner.index);
    else
        consider_fixture(&search, partner.index);
    return partner_equals(search.earliest.partner, partner) ? search.earliest.time : NEVER;
}
