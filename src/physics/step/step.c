#include "physics/step/step.h"

#include <stdlib.h>

#include "physics/island/free_flight.h"
#include "physics/step/commit.h"
#include "physics/step/events.h"
#include "physics/step/forecast.h"
#include "physics/step/loading.h"
#include "physics/step/piles.h"
#include "physics/step/position_correction.h"
#include "physics/step/validate.h"

enum {
    SLICE_WORK = 16384,   /* bodies and rows */
    VISITS_PER_WORK = 32, /* of attractors or fixtures, by one body */
    PAIRS_PER_BALL = 12,  /* with more, a nearer horizon is cheaper; a crowd has about four */
    SPARE_PAIRS = 256,    /* a handful of balls may all be pairs */
    MOST_HORIZONS = 4096, /* in a step */
};

/* Diameters; a longer box is mostly travel. */
static const double TRAVELLING_BOX = 2;

/* A try that finds more bodies to belong in piles goes back to the first. */
typedef enum {
    PHASE_NONE,
    PHASE_LOAD,     /* the bodies, each with its path were it free; and which make up piles */
    PHASE_JOIN,     /* the rest into islands, by the contacts that have lasted */
    PHASE_PLAN,     /* the islands' legs */
    PHASE_FORECAST, /* times of impact, up to the horizon */
    PHASE_EVENTS,   /* in order of time; then the last phase again, for the next horizon */
    PHASE_FINISH,   /* the last legs */
    PHASE_PILES,
    PHASE_WEIGH, /* the attractors' share of the energy, so that no one need sum it all at once */
    PHASE_COMMIT,
} Phase;

struct Step {
    Workspace work;
    Phase phase;
    int done;      /* places in its list that the phase has dealt with */
    int tries;     /* at this step, before the present one */
    int reactions; /* in the store as the step began */
    bool enrolled; /* the workspace knows which balls are asleep, and has those filed */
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

void step_abandon(Step *step)
{
    if (step) {
        step->phase = PHASE_NONE;
        step->enrolled = false;
        pile_forget(&step->work.pile);
    }
}

void step_follow_store(Step *step)
{
    if (step)
        step->enrolled &= step->work.broad.sets[SET_ASLEEP].grid.count == 0;
}

bool step_is_under_way(const Step *step)
{
    return step && step->phase != PHASE_NONE;
}

const Body *step_bodies(const Step *step)
{
    return step->work.context.bodies;
}

/* An island still has the force in double precision. */
bool step_reaction(const Step *step, int ball, int index, Row *row)
{
    const StepContext *context = &step->work.context;
    const Body *body = &context->bodies[ball];
    if (index >= body->state.reaction_count)
        return false;
    if (body->regime == REGIME_EXACT) {
        *row = step->work.islands.items[body->island].rows[body->first_row + index];
        return true;
    }
    const Partner partner = context->in.store->items[body->state.first_reaction + index].partner;
    const Touch touch = touch_of_partner(context, ball, partner);
    row_make(context, &touch, AT_START, row);
    row->force = store_recall(context->in.store, &body->state, partner);
    return true;
}

/* ---- Loading ---- */

static void enrol(Step *step)
{
    Workspace *work = &step->work;
    const StepContext *context = &work->context;
    work->awake.count = 0;
    for (int ball = 0; ball < context->in.ball_count; ball++) {
        if (!context->in.balls[ball].state.asleep)
            list_add(&work->awake, ball);
    }
    const int sleepers = context->in.ball_count - work->awake.count;
    if (!workspace_clear(work, SET_ASLEEP, sleepers))
        return;
    for (int ball = 0; sleepers > 0 && ball < context->in.ball_count; ball++) {
        if (!context->in.balls[ball].state.asleep)
            continue;
        commit_load(context, ball, step->tries == 0);
        broad_phase_add(&work->broad, SET_ASLEEP, ball,
                        context_swept_box(context, &context->bodies[ball], 0, 0, 0));
    }
    broad_phase_build(&work->broad, SET_ASLEEP);
    step->enrolled = true;
}

static void form_piles(Workspace *work)
{
    piles_close(work);
    const int count = work->moving.count;
    work->moving.count = 0;
    for (int i = 0; i < count; i++) {
        if (work->context.bodies[work->moving.bodies[i]].regime != REGIME_PILE)
            list_add(&work->moving, work->moving.bodies[i]);
    }
    loading_file_again(work);
}

static void begin_try(Step *step)
{
    Workspace *work = &step->work;
    StepContext *context = &work->context;
    context->now = 0;
    context->ledger = (Ledger){0};
    context->in.store->count = step->reactions;
    if (context->in.log)
        context->in.log->count = 0;
    if (!step->enrolled || work->has_woken)
        enrol(step);
    work->has_woken = work->must_repeat = false;
    work->horizon = work->span = context->in.length;
    work->moving.count = work->joining.count = work->piled.count = 0;
    islands_clear(&work->islands);
    workspace_clear(work, SET_PILED, 0);
    loading_admit_all(work, step->tries == 0);
    event_queue_begin(&work->queue, context->in.length, work->moving.count);
    if (work->piled.count + work->demoted.count > 0 &&
        workspace_clear(work, SET_PILED, context->first_plank + context->in.stage->mount_count))
        form_piles(work);
    work->work += work->moving.count + work->piled.count;
}

/* ---- Islands ---- */

/* A body's contacts are in the store, unless it is new, has been disturbed or comes from a pile. */
static void add_contacts(Workspace *work, int index)
{
    StepContext *context = &work->context;
    const BodyState *state = &context->bodies[index].state;
    if (!state->knows_contacts) {
        events_find_contacts(work, index);
        return;
    }
    for (int i = 0; i < state->reaction_count; i++) {
        const Partner partner = context->in.store->items[state->first_reaction + i].partner;
        const Touch touch = touch_of_partner(context, index, partner);
        if (touch.a != NO_BODY && partner_kind(partner) != PARTNER_LINK &&
            (touch.b == NO_BODY || context->bodies[touch.b].regime == REGIME_FREE))
            touches_add(context, &work->touches, touch);
    }
}

static void enlist_for_island(Workspace *work, int index)
{
    if (index != NO_BODY && !work->cluster.place[index]) {
        work->cluster.place[index] = 1;
        list_add(&work->cluster.list, index);
    }
}

static void join(Workspace *work)
{
    StepContext *context = &work->context;
    BodyList *list = &work->cluster.list;
    work->touches.count = 0;
    for (const int *index = work->joining.bodies;
         index < work->joining.bodies + work->joining.count; index++) {
        const Body *body = &context->bodies[*index];
        if (body->regime == REGIME_PILE)
            continue;
        if (body->state.reaction_count > 0 || !free_flight_suits(context, body))
            enlist_for_island(work, *index);
        add_contacts(work, *index);
    }
    for (int i = 0; i < work->touches.count; i++) {
        enlist_for_island(work, work->touches.items[i].a);
        enlist_for_island(work, work->touches.items[i].b);
    }
    islands_build(&work->islands, context, list->bodies, list->count, &work->touches);
    while (list->count > 0) {
        const int index = list->bodies[--list->count];
        const Body *body = &context->bodies[index];
        work->cluster.place[index] = 0;
        if (body->regime == REGIME_FREE && body->state.reaction_count > 0 &&
            !context->out_of_memory)
            free_flight_plan(context, index);
    }
}

/* ---- Events ---- */

/* Whether the boxes are mostly their balls' travel. If not, a nearer horizon would part no pairs.
 */
static bool are_mostly_travel(const Workspace *work)
{
    const BodySet *set = &work->broad.sets[SET_AWAKE];
    double excess = 0;
    for (int id = 0; id < set->grid.count; id++) {
        const Lanes size = packed_size(set->grid.boxes[id]);
        excess += greater(size[0], size[1]) -
                  TRAVELLING_BOX * 2 * work->context.bodies[set->bodies[id]].radius;
    }
    return excess > 0;
}

static void look_ahead(Workspace *work, double span)
{
    work->span = span;
    work->horizon = lesser(work->context.now + span, work->context.in.length);
    loading_file_again(work);
}

/* If the balls are so fast that every path would cross every other, this brings the horizon nearer.
 */
static void pair_up(Workspace *work)
{
    const double length = work->context.in.length;
    const double affordable = PAIRS_PER_BALL * work->broad.sets[SET_AWAKE].grid.count + SPARE_PAIRS;
    if (work->context.now > 0)
        look_ahead(work, lesser(2 * work->span, length));
    Pairing outcome = broad_phase_pair(&work->broad, SET_AWAKE, affordable);
    while (outcome == PAIRING_TOO_MANY) {
        const bool can_shrink = work->span * MOST_HORIZONS > length && are_mostly_travel(work);
        if (can_shrink)
            look_ahead(work, work->span / 2);
        outcome = broad_phase_pair(&work->broad, SET_AWAKE, can_shrink ? affordable : INFINITY);
    }
    work->context.out_of_memory |= outcome != PAIRING_DONE;
}

static bool has_failed(const Workspace *work)
{
    return work->context.out_of_memory || work->rattle.direct.out_of_memory ||
           (work->context.diverged && !work->must_repeat);
}

static bool may_go_on(const Workspace *work)
{
    return work->work < SLICE_WORK && !has_failed(work);
}

/* Returns whether the horizon is reached. */
static bool take_events(Workspace *work)
{
    while (may_go_on(work)) {
        const bool has_events = event_queue_advance(&work->queue);
        if (VALIDATING)
            validate_events(work);
        if (!has_events || work->context.diverged) {
            work->context.now = has_events ? work->context.in.length : work->horizon;
            return true;
        }
        events_take_next(work);
    }
    return false;
}

static void finish_island(Workspace *work, Island *island)
{
    StepContext *context = &work->context;
    rattle_end(context, &work->rattle, island, context->in.length);
    const bool is_shifted = correct_positions(work, island);
    island_store(context, island);
    for (int i = 0; i < island->member_count; i++) {
        BodyState *state = &context->bodies[island->members[i]].state;
        state->knows_contacts = !is_shifted;
        state->pile_steps = island->is_costly ? PILE_STEPS : state->pile_steps;
    }
}

/* The islands that these bodies are the first of. A free ball is left to the commit. */
static void finish(Workspace *work, const int *bodies, int count)
{
    for (const int *index = bodies; index < bodies + count; index++) {
        const Body *body = &work->context.bodies[*index];
        if (body->regime == REGIME_EXACT && work->islands.items[body->island].members[0] == *index)
            finish_island(work, &work->islands.items[body->island]);
    }
}

/* ---- Piles, and the commit ---- */

/* Returns whether they are all done. */
static bool step_piles(Step *step)
{
    Workspace *work = &step->work;
    Pile *pile = &work->pile;
    while (may_go_on(work)) {
        if (step->done > 0 && pile->phase != PILE_DONE) {
            pile_advance(pile, &work->context);
            work->work += (pile->count + pile->rows.layout.count) / 4 + 1;
            if (pile->phase == PILE_DONE)
                piles_check_reach(work);
        } else if (step->done < work->piled.count) {
            const int length = piles_length(work, step->done);
            pile_begin(pile, &work->context, work->piled.bodies + step->done, length);
            step->done += length;
        } else {
            return true;
        }
    }
    return false;
}

static void weigh(Workspace *work, const int *bodies, int count)
{
    for (int i = 0; i < count; i++) {
        Body *body = &work->context.bodies[bodies[i]];
        body->well = forces_well(&work->context.in.forces, vec3_xy(body->start));
    }
}

/* Returns whether any body is still awake. */
static bool commit(Step *step)
{
    Workspace *work = &step->work;
    const StepContext *context = &work->context;
    if (VALIDATING)
        validate_result(work);
    const Awake awake = commit_bodies(work);
    Ledger *ledger = context->in.ledger;
    ledger->lost += context->ledger.lost;
    ledger->added += context->ledger.added;
    ledger->impacts += context->ledger.impacts;
    ledger->evaluations += context->ledger.evaluations;
    ledger->rough_steps += context->ledger.rough_steps;
    step->enrolled = awake == ALL_AWAKE && !work->has_woken;
    step->phase = PHASE_NONE;
    return awake != NONE_AWAKE;
}

/* ---- The order of it all ---- */

/* Visits as many of the moving bodies as the slice has time for. Returns whether that was all. */
static bool for_moving(Step *step, void (*visit)(Workspace *, const int *bodies, int count))
{
    enum { BATCH = 32 };
    Workspace *work = &step->work;
    const Stage *stage = work->context.in.stage;
    const int cost = 1 + (stage->attractor_count + stage->fixture_count) / VISITS_PER_WORK;
    while (step->done < work->moving.count && may_go_on(work)) {
        const int count =
            work->islands.count > 0 ? 1 : int_min(work->moving.count - step->done, BATCH);
        visit(work, work->moving.bodies + step->done, count);
        step->done += count;
        work->work += count * cost;
    }
    return step->done == work->moving.count;
}

/* Does some of any phase but the last. Returns whether the phase is complete. */
static bool advance(Step *step)
{
    Workspace *work = &step->work;
    switch (step->phase) {
    case PHASE_LOAD:
        begin_try(step);
        return true;
    case PHASE_JOIN:
        join(work);
        return true;
    case PHASE_PLAN:
        return work->islands.count == 0 || for_moving(step, workspace_plan_islands);
    case PHASE_FORECAST:
        if (step->done == 0)
            pair_up(work);
        if (!for_moving(step, forecast_begin))
            return false;
        forecast_pairs(work);
        return true;
    case PHASE_EVENTS:
        return take_events(work);
    case PHASE_FINISH:
        return work->islands.count == 0 || for_moving(step, finish);
    case PHASE_PILES:
        return step_piles(step);
    default:
        return work->context.in.forces.attractor_count == 0 || for_moving(step, weigh);
    }
}

static void enter_next_phase(Step *step)
{
    Workspace *work = &step->work;
    step->done = 0;
    if (step->phase == PHASE_EVENTS && work->context.now < work->context.in.length) {
        step->phase = PHASE_FORECAST;
    } else if (step->phase >= PHASE_EVENTS && work->must_repeat) {
        step->phase = PHASE_LOAD;
        step->tries++;
        islands_free(&work->islands); /* the pile that they become will want their memory */
        work->context.diverged = false;
    } else {
        for (int i = 0; step->phase == PHASE_PILES && i < work->piled.count; i++)
            list_add(&work->moving, work->piled.bodies[i]);
        step->phase++;
    }
}

StepOutcome step_resume(Step *step)
{
    Workspace *work = &step->work;
    work->work = 0;
    while (step->phase != PHASE_COMMIT && may_go_on(work) && advance(step))
        enter_next_phase(step);
    if (has_failed(work)) {
        step_abandon(step);
        return work->context.diverged ? STEP_DIVERGED : STEP_OUT_OF_MEMORY;
    }
    if (step->phase != PHASE_COMMIT)
        return STEP_UNFINISHED;
    return commit(step) ? STEP_DONE : STEP_DONE_AT_REST;
}

StepOutcome step_begin(Step *step, const StepInput *input)
{
    Workspace *work = &step->work;
    work->context.in = *input;
    work->context.first_plank = input->ball_count + input->birth_count;
    work->context.diverged = work->context.out_of_memory = work->rattle.direct.out_of_memory =
        false;
    work->demoted.count = step->tries = step->done = 0;
    step->reactions = input->store->count;
    step->phase = PHASE_LOAD;
    return step_resume(step);
}
