#include "physics/step/step.h"

#include <stdlib.h>

#include "physics/island/free_flight.h"
#include "physics/island/narrow_phase.h"
#include "physics/island/pile.h"
#include "physics/island/position_correction.h"
#include "physics/island/rattle.h"
#include "physics/step/commit.h"
#include "physics/step/events.h"
#include "physics/step/forecast.h"
#include "physics/step/pack_keeper.h"
#include "physics/step/validate.h"

/* A slice is so many balls, fewer if each has many things to visit, or so much work of events. */
enum { SLICE_BALLS = 16384, VISITS_PER_BALL = 32, SLICE_WORK = 2048 };

enum { BURST = 32 }; /* balls */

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

/* The part of starting a flight that every step must do. `extent` is the stage's, in metres. */
static inline void restart_flight(Flight *restrict flight, const Ball *restrict ball, double extent)
{
    const Duo far = duo_magnitude(duo_load(&ball->centre.position));
    flight->path.start = ball->centre.position;
    flight->path.velocity = ball->centre.velocity;
    flight->since = 0;
    flight->slack = SLACK + SLACK_PER_METRE * (far[0] + far[1] + extent);
    flight->legs = flight->knocks = 0;
    flight->spin = ball->spin;
    flight->angle = ball->angle;
}

static inline void start_flight(Flight *restrict flight, const Ball *restrict ball, double extent,
                                Regime regime)
{
    restart_flight(flight, ball, extent);
    flight->path.bend = (Vec2){0, 0};
    flight->radius = ball->radius;
    flight->island = NO_ISLAND;
    flight->regime = regime;
    flight->ghost = ball->ghost;
    flight->is_hinge = ball->is_hinge;
    flight->is_soft = regime == REGIME_PILE;
    flight->only_falls = flight->jammed = flight->stays_in_pile = false;
    flight->supports = 0;
    flight_recall(flight, &ball->centre);
}

static void enrol(Workspace *work)
{
    work->context.out_of_memory =
        !broad_phase_enrol(&work->broad, work->context.balls, work->context.forces.ball_count);
    const StepContext *context = &work->context;
    for (int i = 0; i < work->broad.awake.grid.count; i++)
        context->flights[work->broad.awake.balls[i]].only_falls = false; /* so none is resumed */
    for (int i = 0; i < work->broad.asleep.grid.count; i++) {
        const int ball = work->broad.asleep.balls[i];
        start_flight(&context->flights[ball], &context->balls[ball], context->stage->extent,
                     REGIME_ASLEEP);
    }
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
        enrol(work);
    step->enrolled = true;
    work->broad.pack_bounds =
        input->pack->state.count > 0 ? input->pack->state.bounds : PACKED_EMPTY;
    work->broad.is_trespassed = false;
    work->broad.horizon = work->broad.span = input->length;
    work->work = work->touches.count = work->woken.count = work->exposed.count = 0;
    work->solver.direct.out_of_memory = false;
    event_queue_begin(&work->queue, input->length, work->broad.awake.grid.count);
    work->solver.rows.count = 0;
    islands_clear(&work->islands);
}

/* A flight that ended the last step ballistic needs little more than a new start. This plans and
 * bounds those among the awake ids from `first` to `end - 1`, lists the other ids, and returns
 * their number. */
static int resume_balls(Workspace *work, int first, int end, int *others)
{
    const int *awake = work->broad.awake.balls;
    PackedBox *boxes = work->broad.awake.grid.boxes;
    const Ball *balls = work->context.balls;
    Flight *flights = work->context.flights;
    const double extent = work->context.stage->extent;
    const double length = work->context.length;
    double fastest = 0; /* m²/s² */
    int count = 0;
    for (int id = first; id < end; id++) {
        const Ball *ball = &balls[awake[id]];
        Flight *flight = &flights[awake[id]];
        if (!flight_is_ballistic(flight) || ball->in_pile) {
            others[count++] = id;
            continue;
        }
        restart_flight(flight, ball, extent);
        const Duo velocity = ballistic_velocity(flight, length);
        fastest = greater(fastest, duo_dot(velocity, velocity));
        boxes[id] = packed_sweep(&flight->path, length, flight->radius + flight_touch_gap(flight));
    }
    work->context.diverged |= fastest > square(DIVERGED_SPEED);
    work->context.ledger.evaluations += end - first - count;
    return count;
}

/* Starts the balls with the given ids. Lists those that need the integrator, and returns their
 * number. Those that cannot be free keep a straight path until their island is solved. */
static int start_balls(Workspace *work, const int *ids, int count, int *free_balls)
{
    StepContext *context = &work->context;
    const int *awake = work->broad.awake.balls;
    const Ball *balls = context->balls;
    Flight *flights = context->flights;
    const double extent = context->stage->extent;
    const bool attract = context->forces.attraction != 0;
    const bool may_fall = ballistic_is_possible(context->integrator, &context->forces);
    int left = 0;
    for (int i = 0; i < count; i++) {
        const int ball = awake[ids[i]];
        const bool in_pile = balls[ball].in_pile;
        start_flight(&flights[ball], &balls[ball], extent, in_pile ? REGIME_PILE : REGIME_FREE);
        if (attract || in_pile) {
            touches_add(context, &work->touches, touch_joining(ball, attract ? awake[0] : ball));
        } else if (may_fall && ballistic_suits(&balls[ball])) {
            flights[ball].only_falls = true;
            free_flight_fall(context, ball);
        } else if (!balls[ball].tied) {
            free_balls[left++] = ball;
        }
    }
    return left;
}

static void bound_balls(Workspace *work, const int *ids, int count)
{
    const BroadPhase broad = work->broad; /* a copy, which the compiler can keep in registers */
    const Flight *flights = work->context.flights;
    const Ball *balls = work->context.balls;
    for (int i = 0; i < count; i++) {
        const int ball = broad.awake.balls[ids[i]];
        broad.awake.grid.boxes[ids[i]] =
            broad_phase_first_box(&broad, &flights[ball], &balls[ball]);
    }
}

static void list_if_exposed(Workspace *work, int id)
{
    const int ball = work->broad.awake.balls[id];
    const PackedBox near = work->broad.awake.grid.boxes[id];
    const Box box = box_unpack(near);
    if (packed_overlaps(work->broad.asleep_bounds, near) ||
        context_search(&work->context, ball, &box) > 0)
        work->exposed.balls[work->exposed.count++] = ball;
}

/* Most balls are inside the walls, and clear of one box round all the fixtures and sleepers. A
 * hinge is not, as its circle is part of the fixtures' bounds. */
static void list_exposed(Workspace *work, int first, int end)
{
    const Stage *stage = work->context.stage;
    const PackedBox room = stage->room;
    const PackedBox things = packed_join(stage->packed_bounds, work->broad.asleep_bounds);
    const PackedBox *boxes = work->broad.awake.grid.boxes;
    for (int id = first; id < end; id++) {
        if (!packed_surrounds(room, boxes[id]) || packed_overlaps(things, boxes[id]))
            list_if_exposed(work, id);
    }
}

/* Short loops overlap better than one long one, and a burst stays in the cache between them. */
static void plan_balls(Workspace *work, int first, int end)
{
    for (int from = first; from < end; from += BURST) {
        int ids[BURST];
        int free_balls[BURST];
        const int count = resume_balls(work, from, int_min(from + BURST, end), ids);
        if (count == 0)
            continue;
        free_flight_plan_all(&work->context, free_balls, start_balls(work, ids, count, free_balls));
        bound_balls(work, ids, count);
    }
    list_exposed(work, first, end);
}

static void join(Workspace *work)
{
    StepContext *context = &work->context;
    Pairs loose = work->broad.pairs;
    if (work->touches.count > 0) { /* every ball of a pile has made one */
        loose.count = narrow_phase_inside_piles(context, &work->broad.pairs, &work->touches);
        narrow_phase_spread_piles(context, &loose);
    }
    work->loose_pairs = loose.count;
    if (work->touches.count == 0)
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
