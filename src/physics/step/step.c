#include "physics/step/step.h"

#include <stdlib.h>

#include "physics/island/narrow_phase.h"
#include "physics/island/pile.h"
#include "physics/island/position_correction.h"
#include "physics/island/rattle.h"
#include "physics/step/commit.h"
#include "physics/step/events.h"
#include "physics/step/forecast.h"
#include "physics/step/pack_keeper.h"
#include "physics/step/plan.h"
#include "physics/step/validate.h"

/* A slice is so many balls, fewer if each has many things to visit, or so much work of events. */
enum { SLICE_BALLS = 16384, VISITS_PER_BALL = 32, SLICE_WORK = 2048 };

typedef enum {
    PHASE_PLAN,     /* each ball's path, were it free */
    PHASE_PAIR,     /* the broad phase */
    PHASE_JOIN,     /* the narrow phase, and islands */
    PHASE_SOLVE,    /* the islands' paths */
    PHASE_FORECAST, /* times of impact */
    PHASE_EVENTS,   /* in order of time, up to the horizon */
    PHASE_FINISH,   /* the islands' second halves */
    PHASE_WEIGH, /* the attractors' share of the energy, so that no one need sum it all at once */
    PHASE_COMMIT,
} Phase;

struct Step {
    Workspace work;
    Phase phase;
    int done;      /* balls or islands that the phase has dealt with */
    bool enrolled; /* the broad phase knows who is asleep */
};

void step_free(Step *step)
{
    if (step)
        workspace_free(&step->work);
    free(step);
}

Step *step_new(const Stage *stage, int balls)
{
    Step *step = array_new(1, sizeof *step);
    if (step && workspace_init(&step->work, stage, balls))
        return step;
    step_free(step);
    return NULL;
}

static void enter(Step *step, Phase phase)
{
    step->phase = phase;
    step->done = 0;
}

void step_abandon(Step *step)
{
    if (!step)
        return;
    enter(step, PHASE_PLAN);
    step->enrolled = false;
}

static void begin(Step *step, const StepInput *input)
{
    Workspace *work = &step->work;
    StepContext *context = &work->context;
    context->stage = input->stage;
    context->balls = input->balls;
    context->caches = input->caches;
    context->forces = input->forces;
    context->integrator = input->integrator;
    context->length = input->length;
    context->log = input->log;
    if (input->log)
        input->log->count = 0;
    context->now = 0;
    context->ledger = (Ledger){0};
    context->diverged = context->out_of_memory = false;
    if (!step->enrolled)
        plan_enrol(work);
    step->enrolled = true;
    work->broad.pack_bounds =
        input->pack->state.count > 0 ? input->pack->state.bounds : PACKED_EMPTY;
    work->broad.is_trespassed = false;
    work->broad.horizon = work->broad.span = input->length;
    work->work = work->touches.count = work->woken.count = work->exposed.count = 0;
    work->solver.direct.out_of_memory = false;
    event_queue_begin(&work->queue, input->length, work->broad.awake.grid.count);
    work->solver.rows.count = 0;
    islands_begin(&work->islands);
}

static void join(Workspace *work)
{
    StepContext *context = &work->context;
    Pairs loose = work->broad.pairs;
    const bool has_piles = work->islands.listed_count + work->touches.count > 0;
    if (has_piles) {
        loose.count = narrow_phase_inside_piles(context, &work->broad.pairs, &work->touches);
        narrow_phase_spread_piles(context, &loose);
    }
    work->loose_pairs = loose.count;
    if (!has_piles)
        loose.count = narrow_phase_sift(context, &loose);
    work->near_pairs = loose.count;
    for (int i = 0; i < work->exposed.count; i++) {
        const int ball = work->exposed.balls[i];
        const Flight *flight = &context->flights[ball];
        const Box near = box_around(flight->path.start, flight->radius + flight_margin(flight));
        narrow_phase_fixtures(context, ball, &near, &work->touches);
    }
    narrow_phase_pairs(context, &loose, &work->touches);
    for (int i = 0; i < context->forces.link_count; i++) {
        const Ball *ball = &context->balls[context->forces.links[i].ball];
        if (ball->tied && !ball->asleep)
            touches_add(context, &work->touches, touch_of_link(context, i));
    }
    islands_build(&work->islands, context, &work->touches);
}

static void finish_island(Workspace *work, Island *island)
{
    if (island->regime == REGIME_PILE) {
        pile_finish(&work->context, &work->solver, island);
    } else if (island->regime == REGIME_EXACT) {
        rattle_finish(&work->context, &work->solver, island);
        correct_exact(&work->context, &work->solver, island);
    }
}

static void weigh_balls(Workspace *work, int first, int end)
{
    for (Flight *flight = &work->context.flights[first]; flight < &work->context.flights[end];
         flight++) {
        if (flight->regime != REGIME_ASLEEP)
            flight->well = forces_well(&work->context.forces, flight->end.position);
    }
}

static int slice_size(const Step *step)
{
    const Stage *stage = step->work.context.stage;
    const int visits = stage->attractor_count + stage->fixture_count;
    return SLICE_BALLS / (1 + visits / VISITS_PER_BALL);
}

/* Visits the next slice of `count` things. Returns whether that was the last. */
static bool for_slice(Step *step, int count, void (*visit)(Workspace *, int first, int end))
{
    const int end = int_min(step->done + slice_size(step), count);
    visit(&step->work, step->done, end);
    step->done = end;
    return end == count;
}

static bool for_islands(Step *step, void (*visit)(Workspace *, Island *))
{
    const Islands *islands = &step->work.islands;
    for (int balls = slice_size(step); balls > 0 && step->done < islands->count; step->done++) {
        visit(&step->work, &islands->items[step->done]);
        balls -= islands->items[step->done].member_count;
    }
    return step->done == islands->count;
}

/* At the start of a step, only the balls in islands and the exposed ones have anything to meet but
 * each other. */
static void forecast_exposed(Workspace *work, int first, int end)
{
    const int members = work->islands.member_count;
    for (int i = first; i < end; i++) {
        const int ball = i < members ? work->islands.members[i] : work->exposed.balls[i - members];
        if (i < members || work->context.flights[ball].island == NO_ISLAND)
            forecast_begin(work, ball);
    }
}

static void forecast_any(Workspace *work, int first, int end)
{
    const int awake = work->broad.awake.grid.count;
    for (int i = first; i < end; i++)
        forecast_begin(work, i < awake ? work->broad.awake.balls[i] : work->woken.balls[i - awake]);
}

static bool forecast(Step *step)
{
    Workspace *work = &step->work;
    const bool complete =
        work->context.now == 0
            ? for_slice(step, work->islands.member_count + work->exposed.count, forecast_exposed)
            : for_slice(step, work->broad.awake.grid.count + work->woken.count, forecast_any);
    if (complete)
        forecast_pairs(work);
    return complete;
}

static bool has_failed(const Workspace *work)
{
    return work->context.diverged || work->context.out_of_memory ||
           work->solver.direct.out_of_memory;
}

/* Returns whether the horizon is reached. */
static bool take_events(Workspace *work)
{
    const long long enough = work->work + SLICE_WORK;
    while (true) {
        const bool has_events = event_queue_advance(&work->queue);
        if (VALIDATING)
            validate_events(work);
        if (!has_events)
            break;
        if (work->work >= enough || has_failed(work))
            return false;
        events_take_next(work);
    }
    work->context.now = work->broad.horizon;
    return true;
}

/* Does one slice of any phase but the last. Returns whether the phase is complete. */
static bool advance(Step *step)
{
    Workspace *work = &step->work;
    StepContext *context = &work->context;
    switch (step->phase) {
    case PHASE_PLAN:
        return for_slice(step, work->broad.awake.grid.count, plan_balls);
    case PHASE_PAIR:
        context->out_of_memory |= !broad_phase_pair(&work->broad, context->flights, context->balls,
                                                    context->now, context->length);
        return true;
    case PHASE_JOIN:
        join(work);
        return true;
    case PHASE_SOLVE:
        return for_islands(step, workspace_plan_island);
    case PHASE_FORECAST:
        return forecast(step);
    case PHASE_EVENTS:
        return take_events(work);
    case PHASE_FINISH:
        return for_islands(step, finish_island);
    case PHASE_WEIGH:
        return context->forces.attractor_count == 0 ||
               for_slice(step, context->forces.ball_count, weigh_balls);
    case PHASE_COMMIT:
        break;
    }
    return true;
}

/* Pairing, forecasting and events repeat for each horizon. */
static Phase next_phase(const Step *step)
{
    const StepContext *context = &step->work.context;
    if (step->phase == PHASE_PAIR && context->now > 0)
        return PHASE_FORECAST;
    if (step->phase == PHASE_EVENTS && context->now < context->length)
        return PHASE_PAIR;
    return (Phase)(step->phase + 1);
}

/* Runs phases until the step is ready to commit, has failed, or has done a slice's worth. */
static void run_slice(Step *step)
{
    const bool light = step->work.broad.awake.grid.count <= slice_size(step);
    while (step->phase != PHASE_COMMIT && advance(step) && !has_failed(&step->work)) {
        enter(step, next_phase(step));
        if (!light || (step->phase == PHASE_PAIR && step->work.context.now > 0))
            return;
    }
}

static StepOutcome commit(Step *step, const StepInput *input)
{
    Workspace *work = &step->work;
    if (VALIDATING)
        validate_result(work);
    const PackOutcome pack = keeper_step(work, input);
    if (pack == PACK_REFUSES) {
        step_abandon(step);
        return STEP_UNFINISHED;
    }
    const int sleepers = commit_step(work, input->balls, input->caches);
    input->ledger->lost += work->context.ledger.lost;
    input->ledger->added += work->context.ledger.added;
    input->ledger->impacts += work->context.ledger.impacts;
    input->ledger->evaluations += work->context.ledger.evaluations;
    enter(step, PHASE_PLAN);
    const int awake =
        work->broad.awake.grid.count + work->woken.count - sleepers + input->pack->state.count;
    step->enrolled = !keeper_review(work, input, pack) && sleepers == 0 && work->woken.count == 0;
    return awake > 0 ? STEP_DONE : STEP_DONE_AT_REST;
}

StepOutcome step_work(Step *step, const StepInput *input)
{
    if (step->phase == PHASE_PLAN && step->done == 0)
        begin(step, input);
    if (!has_failed(&step->work))
        run_slice(step);
    if (has_failed(&step->work)) {
        step_abandon(step);
        return step->work.context.diverged ? STEP_DIVERGED : STEP_OUT_OF_MEMORY;
    }
    return step->phase == PHASE_COMMIT ? commit(step, input) : STEP_UNFINISHED;
}
