#include "physics/step/forecast.h"

#include "physics/collision/time_of_impact.h"
#include "physics/island/free_flight.h"

/* The search for one body's next event. */
typedef struct {
    Workspace *work;
    const Body *body;
    Parabola path;   /* from now */
    double duration; /* s */
    Encounter earliest;
    int touching; /* things, of those looked at */
    bool nears_pile;
} Search;

static inline Search search_for(Workspace *work, int index)
{
    const Body *body = &work->context.bodies[index];
    return (Search){work, body, body_path_from(body, work->context.now),
                    workspace_outlook(work, body), .earliest = {.time = NEVER, .body = index}};
}

/* Of two at one instant it keeps the same whichever is found first. */
static inline void offer(Search *search, double delay, EncounterKind kind, int partner)
{
    const StepContext *context = &search->work->context;
    const Encounter *earliest = &search->earliest;
    const double time = context->now + delay;
    if (delay >= 0 && delay <= search->duration &&
        (time < earliest->time ||
         (time == earliest->time && kind == earliest->kind && partner < earliest->partner)))
        search->earliest = (Encounter){time, search->earliest.body, kind, partner,
                                       kind == ENCOUNTER_BODY ? context->bodies[partner].legs : 0};
}

/* An island's solver keeps its rows apart, and their paths are not quite true. */
static bool is_held(const Workspace *work, Touch touch)
{
    return islands_hold(&work->islands, &work->context, &touch);
}

/* For a ball on the path, and a fixture that stands still. One that lies on the fixture meets only
 * the end of its feature, which is an event too. `from` is where it was as its leg began. */
static double delay_of_fixture(const Body *ball, const Parabola *path, const Fixture *fixture,
                               const Vec2 *from, double duration)
{
    if (from)
        return toi_feature_exit(path, fixture, *from, ball->slack, duration);
    const double gap = fixture_separation(fixture, path->start, ball->radius).gap;
    return toi_fixture(path, ball->radius + lesser(gap, 0) - ball->slack, fixture, ball->slack,
                       duration);
}

/* A plank that slides is a fixture to a ball that is seen from it. */
static double delay_of_plank(const Workspace *work, Touch touch, double duration)
{
    const StepContext *context = &work->context;
    const Body *ball = &context->bodies[touch.a];
    const Body *plank = &context->bodies[touch.b];
    const Fixture *fixture = &context->in.stage->fixtures[plank->mount->fixture];
    const Parabola path = body_path_from(ball, context->now);
    const Vec2 offset = vec3_xy(vec3_sub(ball->start, plank->start));
    const bool lies_on_it = is_held(work, touch);
    if (duration < INSTANT)
        return NEVER;
    if (!plank->mount->turns) {
        const Parabola its_path = body_path_from(plank, context->now);
        const Vec2 from = vec_add(offset, vec3_xy(plank->mount->home));
        Parabola seen = parabola_relative(&path, &its_path);
        seen.start = vec_add(seen.start, vec3_xy(plank->mount->home));
        return delay_of_fixture(ball, &seen, fixture, lies_on_it ? &from : NULL, duration);
    }
    const Parabola angle = {
        {plank->start.angle, 0}, {plank->velocity.angle, 0}, {plank->bend.angle, 0}};
    const Swing swing = {fixture, vec3_xy(plank->start),
                         parabola_from(&angle, context->now - plank->since)};
    if (lies_on_it)
        return toi_hinged_feature_exit(&path, &swing,
                                       vec_dot(vec_polar(1, plank->start.angle), offset),
                                       ball->slack, duration);
    return toi_hinged(&path, ball->radius, &swing, ball->slack, duration);
}

static void consider_plank(Search *search, int other)
{
    const Workspace *work = search->work;
    const Touch touch = touch_of_bodies(&work->context, search->earliest.body, other);
    search->touching += bodies_gap(&work->context, touch.a, touch.b, work->context.now) <=
                        body_touch_gap(&work->context.bodies[touch.a]);
    const double duration =
        lesser(search->duration, workspace_outlook(work, &work->context.bodies[other]));
    offer(search, delay_of_plank(work, touch, duration), ENCOUNTER_BODY, other);
}

static bool can_meet(const Workspace *work, int a, int b)
{
    return bodies_can_collide(&work->context, a, b) &&
           (work->context.bodies[a].regime != REGIME_EXACT ||
            !is_held(work, touch_of_bodies(&work->context, a, b)));
}

/* Position correction may move a body into a sleeper, which must wake to make room. */
static bool is_sunk_in(const StepContext *context, int body, int sleeper)
{
    return bodies_can_collide(context, body, sleeper) &&
           bodies_gap(context, body, sleeper, context->now) <
               -body_touch_gap(&context->bodies[body]);
}

ALWAYS_INLINE void consider_body(Search *search, int other)
{
    const StepContext *context = &search->work->context;
    const Body *body = &context->bodies[other];
    const int own = search->earliest.body;
    if (other == own || body->is_unborn)
        return;
    if (body->regime == REGIME_PILE) {
        search->nears_pile |= bodies_can_collide(context, own, other);
        return;
    }
    if (body->regime == REGIME_ASLEEP && is_sunk_in(context, own, other))
        offer(search, 0, ENCOUNTER_BODY, other);
    if (body_is_plank(body) || body_is_plank(search->body)) {
        if (bodies_can_collide(context, own, other))
            consider_plank(search, other);
        return;
    }
    const Parabola its_path = body_path_from(body, context->now);
    const Parabola relative = parabola_relative(&search->path, &its_path);
    const double reach = search->body->radius + body->radius;
    search->touching += vec_square(relative.start) <= square(reach + body_touch_gap(search->body));
    if (!toi_balls_miss(&relative, reach, search->duration) && can_meet(search->work, own, other)) {
        const Parabola copy = relative; /* so that only this case needs it in memory */
        offer(search, toi_balls(&copy, reach, search->body->slack, search->duration),
              ENCOUNTER_BODY, other);
    }
}

static void consider_fixture(Search *search, int index)
{
    const Fixture *fixture = &search->work->context.in.stage->fixtures[index];
    const Body *ball = search->body;
    const Vec2 from = vec3_xy(ball->start);
    const bool lies_on_it = is_held(search->work, touch_of_fixture(search->earliest.body, index));
    search->touching +=
        fixture_separation(fixture, search->path.start, ball->radius).gap <= body_touch_gap(ball);
    offer(
        search,
        delay_of_fixture(ball, &search->path, fixture, lies_on_it ? &from : NULL, search->duration),
        ENCOUNTER_FIXTURE, index);
}

/* One ball's path from now, or as it is seen from another. */
typedef struct {
    Duo start, velocity, bend;
    double reach; /* m; within which it touches */
} Course;

ALWAYS_INLINE Course course_of(const Body *body, double now)
{
    const double t = now - body->since;
    const Duo gain = body->bend.xy * t;
    const Duo mean = body->velocity.xy + gain;
    return (Course){body->start.xy + mean * t, mean + gain, body->bend.xy,
                    body->radius + body_touch_gap(body)};
}

ALWAYS_INLINE Course course_between(Course a, Course b)
{
    return (Course){a.start - b.start, a.velocity - b.velocity, a.bend - b.bend, a.reach + b.reach};
}

/* Whether each of two courses may come within its reach in so many seconds: a bit for each. It
 * finds the nearest point of a straight line, and allows for as much as the path can bend away. In
 * a crowd the answer is a coin toss, so a whole list is sifted with this before any is looked at.
 */
ALWAYS_INLINE int may_touch(Course a, Course b, double duration)
{
    const Duo x = {a.start[0], b.start[0]};
    const Duo y = {a.start[1], b.start[1]};
    const Duo u = {a.velocity[0], b.velocity[0]};
    const Duo v = {a.velocity[1], b.velocity[1]};
    const Duo nearest = -(x * u + y * v) / (u * u + v * v);
    const Duo t = duo_lesser(duo_greater(nearest, (Duo){0, 0}), (Duo){duration, duration});
    const Duo swerve = duo_sums(duo_greater(a.bend, -a.bend), duo_greater(b.bend, -b.bend));
    const Duo reach = (Duo){a.reach, b.reach} + swerve * square(duration);
    return duo_bits((DuoBits)(duo_square(x + u * t) + duo_square(y + v * t) <= duo_square(reach)));
}

static inline void consider_fixtures(Search *search, PackedBox near)
{
    const StepContext *context = &search->work->context;
    if (body_is_plank(search->body) || stage_is_clear(context->in.stage, near))
        return;
    const Box box = box_unpack(near);
    const int fixtures = stage_search_solids(context->in.stage, &box, context->found);
    for (int i = 0; i < fixtures; i++)
        consider_fixture(search, context->found[i]);
}

static void consider_near(Search *search, int sets, PackedBox near)
{
    const Workspace *work = search->work;
    const int count = broad_phase_search(&work->broad, sets, near);
    for (int i = 0; i < count; i++)
        consider_body(search, work->broad.found[i]);
    consider_fixtures(search, near);
}

/* Until a slack rope snaps taut. */
static double delay_of_rope(const Search *search, const Link *rope)
{
    const StepContext *context = &search->work->context;
    const double slack = search->body->slack;
    const Parabola anchor = {.start = rope->anchor};
    const Parabola far_end = rope->other == NO_BALL
                                 ? anchor
                                 : body_path_from(&context->bodies[rope->other], context->now);
    if (rope->kind == LINK_PULLEY) {
        const Parabola ends[] = {parabola_relative(&search->path, &anchor),
                                 parabola_relative(&far_end, &(Parabola){.start = rope->anchor2})};
        return toi_pulley(ends, rope->length, slack, search->duration);
    }
    const Parabola relative = parabola_relative(&search->path, &far_end);
    return toi_inside_circle(&relative, greater(vec_length(relative.start), rope->length) + slack,
                             slack, search->duration);
}

/* Until a free plank meets one of its stops. */
static double delay_of_stop(const Search *search, int side)
{
    const Body *plank = search->body;
    const Mount *mount = plank->mount;
    const Parabola travel = {{mount_travel(mount, plank->start), 0},
                             {vec3_dot(mount->axis, plank->velocity), 0},
                             {vec3_dot(mount->axis, plank->bend), 0}};
    const Parabola rest = parabola_from(&travel, search->work->context.now - plank->since);
    return toi_line(&rest, (Vec2){mount->stops[side], 0}, (Vec2){side == 0 ? -1 : 1, 0},
                    plank->slack / mount_gearing(mount));
}

/* The body's joints that are not rows; and the end of the leg, which the first member keeps. */
static void consider_island(Search *search)
{
    const Workspace *work = search->work;
    const StepContext *context = &work->context;
    const int own = search->earliest.body;
    for (int at = context_first_link(context, own); at != NO_LINK;
         at = context_next_link(context, at, own)) {
        const Link *link = &context->in.forces.links[at];
        if (link->kind == LINK_PULLEY &&
            !is_held(work, (Touch){own, NO_BODY, partner_of(PARTNER_WHEEL, at)})) {
            const Parabola seen =
                parabola_relative(&search->path, &(Parabola){.start = link_wheel(link, own)});
            offer(search,
                  toi_balls(&seen, search->body->radius, search->body->slack, search->duration),
                  ENCOUNTER_CHANGE, 0);
        }
        if (link->ball == own && link_is_rigid(link) && link->kind != LINK_ROD &&
            !is_held(work, (Touch){own, link->other, partner_of(PARTNER_LINK, at)}))
            offer(search, delay_of_rope(search, link), ENCOUNTER_CHANGE, 0);
    }
    for (int side = 0; side < 2 && body_is_plank(search->body); side++) {
        if (search->body->mount->mass > 0 && isfinite(search->body->mount->stops[side]) &&
            !is_held(work, (Touch){NO_BODY, own, partner_of(PARTNER_STOP, side)}))
            offer(search, delay_of_stop(search, side), ENCOUNTER_CHANGE, 0);
    }
    const Island *island = &work->islands.items[search->body->island];
    if (island->members[0] == own && island->until <= work->horizon &&
        island->until < search->earliest.time &&
        (island->is_jerked || island->until < context->in.length))
        search->earliest = (Encounter){
            island->until, own, .kind = island->is_jerked ? ENCOUNTER_CHANGE : ENCOUNTER_LEG_END};
}

static inline void conclude(const Search *search)
{
    if (search->nears_pile)
        workspace_demote(search->work, search->earliest.body);
    else if (search->earliest.time < NEVER)
        event_queue_set(&search->work->queue, search->earliest);
    else
        event_queue_cancel(&search->work->queue, search->earliest.body);
}

int forecast_again(Workspace *work, int index)
{
    const Body *body = &work->context.bodies[index];
    if (body->regime == REGIME_PILE)
        return 0;
    Search search = search_for(work, index);
    const PackedBox box = workspace_box(work, body);
    if (body->shape != SHAPE_GHOST || work->context.in.stage->mount_count > 0)
        broad_phase_move(&work->broad, index, box);
    consider_near(&search, sets_met_by(body), box);
    if (body->regime == REGIME_EXACT)
        consider_island(&search);
    conclude(&search);
    return search.touching;
}

/* Of the bodies that the broad phase has found, keeps those that either ball may meet, and all that
 * are not free balls. Returns their number. */
static int sift_found(Workspace *work, int count, const Search *a, const Search *b)
{
    const Body *bodies = work->context.bodies;
    const double now = work->context.now;
    const Course own[] = {course_of(a->body, now), course_of(b->body, now)};
    int *found = work->broad.found;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Body *other = &bodies[found[i]];
        const Course its = course_of(other, now);
        const int near =
            may_touch(course_between(own[0], its), course_between(own[1], its), a->duration);
        found[kept] = found[i];
        kept += (near | (other->regime != REGIME_FREE)) != 0;
    }
    return kept;
}

int forecast_parting(Workspace *work, int a, int b)
{
    Search searches[] = {search_for(work, a), search_for(work, b)};
    const PackedBox boxes[] = {free_flight_box(searches[0].body, searches[0].duration),
                               free_flight_box(searches[1].body, searches[1].duration)};
    broad_phase_hide(&work->broad, a);
    broad_phase_hide(&work->broad, b);
    const int found = broad_phase_search(&work->broad, sets_met_by(searches[0].body),
                                         packed_join(boxes[0], boxes[1]));
    broad_phase_move(&work->broad, a, boxes[0]);
    broad_phase_move(&work->broad, b, boxes[1]);
    const int count = sift_found(work, found, &searches[0], &searches[1]);
    consider_body(&searches[0], b);
    searches[1].touching = searches[0].touching;
    for (int k = 0; k < count; k++) {
        consider_body(&searches[0], work->broad.found[k]);
        consider_body(&searches[1], work->broad.found[k]);
    }
    for (int i = 0; i < 2; i++) {
        consider_fixtures(&searches[i], boxes[i]);
        conclude(&searches[i]);
    }
    return int_max(searches[0].touching, searches[1].touching);
}

/* Whether the pairs have all that it may meet of the balls that are awake. One whose contacts have
 * just opened was filed before it had a path. */
static inline bool is_paired(const Workspace *work, int index)
{
    const Body *body = &work->context.bodies[index];
    return body->regime == REGIME_FREE && !body->is_unborn && body->state.reaction_count == 0 &&
           work->broad.filings[index].set == SET_AWAKE;
}

__attribute__((noinline)) static void begin_one(Workspace *work, int index)
{
    const Body *body = &work->context.bodies[index];
    if (is_paired(work, index)) {
        Search search = search_for(work, index);
        consider_near(&search, sets_met_by(body) & ~(1 << SET_AWAKE),
                      broad_phase_box(&work->broad, index));
        conclude(&search);
    } else if (!body->is_unborn) {
        forecast_again(work, index);
    } else if (body->regime == REGIME_FREE && body->since >= work->context.now &&
               body->since <= work->horizon && body->legs == 0) {
        event_queue_set(&work->queue, (Encounter){body->since, index, .kind = ENCOUNTER_BIRTH});
    }
}

/* In a crowd, most balls are near nothing but their pairs. */
void forecast_begin(Workspace *work, const int *bodies, int count)
{
    const Stage *stage = work->context.in.stage;
    const PackedBox *boxes = work->broad.sets[SET_AWAKE].grid.boxes;
    for (const int *index = bodies; index < bodies + count; index++) {
        if (is_paired(work, *index)) {
            const PackedBox box = boxes[work->broad.filings[*index].id];
            if (stage_is_clear(stage, box) && !packed_overlaps(work->unpaired, box))
                continue;
        }
        begin_one(work, *index);
    }
}

/* Brings to the front the pairs that may meet, and returns their number. An odd one is kept. */
static int sift_pairs(const Body *bodies, Pair *pairs, int count, double now, double duration)
{
    int kept = count % 2;
    for (int i = kept; i < count; i += 2) {
        const Pair one = pairs[i];
        const Pair two = pairs[i + 1];
        const int near = may_touch(
            course_between(course_of(&bodies[one.a], now), course_of(&bodies[one.b], now)),
            course_between(course_of(&bodies[two.a], now), course_of(&bodies[two.b], now)),
            duration);
        pairs[kept] = one;
        kept += near & 1;
        pairs[kept] = two;
        kept += near >> 1;
    }
    return kept;
}

void forecast_pairs(Workspace *work)
{
    const Body *bodies = work->context.bodies;
    const double now = work->context.now;
    const double duration = work->horizon - now;
    Pair *pairs = work->broad.pairs.items;
    const int count = sift_pairs(bodies, pairs, work->broad.pairs.count, now, duration);
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        if (!is_paired(work, pair->a) || !is_paired(work, pair->b))
            continue;
        const Body *a = &bodies[pair->a];
        const Body *b = &bodies[pair->b];
        const Parabola paths[] = {body_path_from(a, now), body_path_from(b, now)};
        const Parabola relative = parabola_relative(&paths[0], &paths[1]);
        const double time = now + toi_balls(&relative, a->radius + b->radius, a->slack, duration);
        if (time < event_queue_time(&work->queue, pair->a))
            event_queue_set(&work->queue,
                            (Encounter){time, pair->a, ENCOUNTER_BODY, pair->b, b->legs});
    }
}

double forecast_meeting(Workspace *work, int ball, EncounterKind kind, int partner)
{
    Search search = search_for(work, ball);
    if (kind == ENCOUNTER_BODY)
        consider_body(&search, partner);
    else
        consider_fixture(&search, partner);
    return search.earliest.time;
}
