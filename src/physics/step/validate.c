#undef NDEBUG /* the callers ask VALIDATING */
#include "physics/step/validate.h"

#include <assert.h>

#include "physics/step/forecast.h"

/* Every pair is tried, so larger worlds are left out. */
enum { MOST_BALLS = 48, MOST_FIXTURES = 100 };

/* Radii; an exact island's path is only close to where a leg that is cut short ends. */
static const double MOST_SINKING = 2 * MOST_STRAYING;

static bool is_small(const StepContext *context)
{
    return context->first_plank <= MOST_BALLS && context->in.stage->fixture_count <= MOST_FIXTURES;
}

static int fixtures_and_walls(const Stage *stage)
{
    return stage->fixture_count + (stage->walls ? WALL_COUNT : 0);
}

static bool takes_events(const Body *body)
{
    return !body->is_unborn && (body->regime == REGIME_FREE || body->regime == REGIME_EXACT);
}

static void validate_island(const Workspace *work, int index)
{
    const Island *island = &work->islands.items[index];
    const Body *bodies = work->context.bodies;
    for (int i = 0; i < island->member_count; i++) {
        const Body *body = &bodies[island->members[i]];
        assert(body->island == index && body->regime == REGIME_EXACT &&
               body->since == island->since);
    }
    for (int i = 0; island->member_count > 0 && i < island->row_count; i++) {
        const Touch *touch = &island->rows[i].touch;
        assert(touch->a == NO_BODY || bodies[touch->a].island == index);
        assert(touch->b == NO_BODY || bodies[touch->b].island == index);
        assert(i == 0 || touch_compare(&island->rows[i - 1].touch, touch) < 0);
        assert(islands_hold(&work->islands, &work->context, touch));
    }
}

static void validate_membership(const Workspace *work)
{
    int members = 0;
    for (int i = 0; i < work->islands.count; i++) {
        validate_island(work, i);
        members += work->islands.items[i].member_count;
    }
    for (int i = 0; i < work->moving.count; i++) {
        const Body *body = &work->context.bodies[work->moving.bodies[i]];
        assert(body->regime != REGIME_FREE ||
               (!body_is_plank(body) && body->ball->first_link == NO_LINK));
        members -= body->regime == REGIME_EXACT;
    }
    assert(members == 0);
}

/* m */
static double gap_at(const StepContext *context, int ball, EncounterKind kind, int partner,
                     double time)
{
    const Body *body = &context->bodies[ball];
    if (kind == ENCOUNTER_BODY)
        return bodies_gap(context, ball, partner, time);
    return fixture_separation(&context->in.stage->fixtures[partner],
                              vec3_xy(body_position_at(body, time)), body->radius)
        .gap;
}

/* The queue may be late by the time that it takes to sink through the slack. A search may also give
 * up early, where nothing touches. */
static void validate_meeting(Workspace *work, int ball, EncounterKind kind, int partner,
                             double earliest)
{
    const StepContext *context = &work->context;
    const double time = forecast_meeting(work, ball, kind, partner);
    if (time >= earliest)
        return;
    const double gap = gap_at(context, ball, kind, partner, time);
    const double most = MOST_SINKING * context->bodies[ball].radius;
    assert(gap > most ||
           gap - gap_at(context, ball, kind, partner, lesser(earliest, work->horizon)) <= most);
}

void validate_events(Workspace *work)
{
    const StepContext *context = &work->context;
    const Stage *stage = context->in.stage;
    if (!is_small(context) || context->diverged || context->out_of_memory || work->must_repeat)
        return;
    validate_membership(work);
    const double earliest = work->queue.count > 0 ? work->queue.heap[1].time : INFINITY;
    for (int ball = 0; ball < context->first_plank; ball++) {
        assert(event_queue_time(&work->queue, ball) >= earliest);
        if (!takes_events(&context->bodies[ball]))
            continue;
        for (int other = 0; other < context->first_plank + stage->mount_count; other++)
            validate_meeting(work, ball, ENCOUNTER_BODY, other, earliest);
        for (int fixture = 0; fixture < fixtures_and_walls(stage); fixture++) {
            if (!fixture_moves(&stage->fixtures[fixture]))
                validate_meeting(work, ball, ENCOUNTER_FIXTURE, fixture, earliest);
        }
    }
}

/* Against the gaps that the step began with. Easing an old overlap out may make a new one. */
static void validate_gaps(const StepContext *context, int ball)
{
    const Stage *stage = context->in.stage;
    const Body *body = &context->bodies[ball];
    const Vec2 start = body->ball->centre.position;
    const double most = (MOST_SINKING + MOST_CORRECTION) * body->radius;
    for (int i = 0; i < fixtures_and_walls(stage); i++)
        assert(fixture_moves(&stage->fixtures[i]) ||
               gap_at(context, ball, ENCOUNTER_FIXTURE, i, context->in.length) >=
                   lesser(fixture_separation(&stage->fixtures[i], start, body->radius).gap, 0) -
                       most);
    for (int i = 0; i < ball; i++) {
        const Body *other = &context->bodies[i];
        const double before =
            vec_distance(start, other->ball->centre.position) - body->radius - other->radius;
        assert(!takes_events(other) || !bodies_can_collide(context, ball, i) ||
               bodies_gap(context, ball, i, context->in.length) >=
                   lesser(before, 0) - most * (1 + other->radius / body->radius));
    }
}

static void validate_reactions(const StepContext *context, int index)
{
    const Body *body = &context->bodies[index];
    for (int i = 0; body->regime != REGIME_FREE && i < body->state.reaction_count; i++) {
        assert(body->state.first_reaction + i < context->in.store->count);
        const Reaction *reaction = &context->in.store->items[body->state.first_reaction + i];
        const Touch touch = touch_of_partner(context, index, reaction->partner);
        assert(touch.b == NO_BODY || (context->bodies[touch.b].regime == body->regime &&
                                      context->bodies[touch.b].island == body->island));
    }
}

void validate_result(const Workspace *work)
{
    const StepContext *context = &work->context;
    assert(context->ledger.lost >= 0 && context->ledger.impacts >= 0 && !work->must_repeat);
    for (const int *index = work->moving.bodies; index < work->moving.bodies + work->moving.count;
         index++) {
        const Body *body = &context->bodies[*index];
        if (body->is_unborn)
            continue;
        assert(body->since == context->in.length || body->regime == REGIME_FREE);
        validate_reactions(context, *index);
        if (is_small(context) && takes_events(body) && !body_is_plank(body))
            validate_gaps(context, *index);
    }
}
