/* The order of a step. It is a small state machine, so that a caller who has keys to answer can
 * take a heavy step in slices. */
#include "physics/step.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "physics/ease.h"
#include "physics/forecast.h"
#include "physics/impact.h"
#include "physics/pairs.h"
#include "physics/rest.h"
#include "physics/support.h"

/* A slice is a few milliseconds: so many balls, fewer if each has many things to visit, or so many
 * impacts. */
enum { SLICE_BALLS = 16384, VISITS_PER_BALL = 32, SLICE_IMPACTS = 1024 };

enum { CACHED_BALLS = 2000, BURST = 32 }; /* that fit a second-level cache, and a first-level one */

void step_free(Step *step)
{
    if (!step)
        return;
    grid_free(&step->grid);
    agenda_free(&step->agenda);
    free(step->flights);
    free(step->near_fixture);
    free(step->pairs.items);
    free(step->contacts);
    free(step->bodies);
    free(step->found);
    free(step);
}

static Step *step_new(const World *world)
{
    const int balls = world->ball_count;
    Step *step = array_new(1, sizeof *step);
    if (!step)
        return NULL;
    step->prefetched_balls = balls > CACHED_BALLS ? balls : 0;
    step->flights = array_new(balls, sizeof *step->flights);
    step->near_fixture = array_new(balls, sizeof *step->near_fixture);
    step->bodies = array_new(balls + 1, sizeof *step->bodies);
    step->found = array_new(int_max(balls + 1, stage_search_room(world->stage)), sizeof(int));
    if (step->flights && step->near_fixture && step->bodies && step->found &&
        grid_resize(&step->grid, balls) && agenda_init(&step->agenda, balls))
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
    if (step)
        enter(step, PHASE_PLAN);
}

static void begin(Step *step)
{
    step->integrator = &INTEGRATORS[step->world->integrator];
    step->length = 1 / step->world->rate;
    step->ledger = (Ledger){0};
    step->status = WORLD_MOVING;
    step->now = 0;
    step->horizon = step->span = step->length;
    step->touches = 0;
    step->contact_count = 0;
    agenda_clear(&step->agenda);
}

/* All that can be done for each ball on its own, in bursts that stay in the cache. */
static void plan(Step *step, int first, int end)
{
    const Stage *stage = step->world->stage;
    for (int ball = first; ball < end;) {
        const int burst_end = int_min(ball + BURST, end);
        flights_begin(step, ball, burst_end);
        for (; ball < burst_end; ball++) {
            const Box *near = pairs_bound(step, ball, &step->flights[ball].path);
            step->near_fixture[ball] =
                !stage_is_clear(stage, near) && support_find_fixtures(step, ball, near);
        }
    }
}

_Static_assert(sizeof(bool) == 1, "memchr searches an array of them");

/* In a gas, most balls have nothing to do with fixtures or contacts, and can be passed over. */
static int next_involved(const Step *step, int ball, int end)
{
    if (step->contact_count > 0 || ball == end)
        return ball;
    const bool *found = memchr(&step->near_fixture[ball], 1, (size_t)(end - ball));
    return found ? (int)(found - step->near_fixture) : end;
}

static void predict(Step *step, int first, int end)
{
    for (int ball = first; (ball = next_involved(step, ball, end)) < end; ball++)
        forecast_begin(step, ball);
}

static void ease(Step *step, int first, int end)
{
    for (int ball = first; (ball = next_involved(step, ball, end)) < end; ball++)
        ease_from_fixtures(step, ball);
}

static int slice_size(const Step *step)
{
    const Stage *stage = step->world->stage;
    const int visits = stage->attractor_count + stage->fixture_count;
    return SLICE_BALLS / (1 + visits / VISITS_PER_BALL);
}

/* Visits the next slice of the balls. Returns whether that was the last. */
static bool for_slice(Step *step, void (*visit)(Step *, int first, int end))
{
    const int end = int_min(step->done + slice_size(step), step->world->ball_count);
    visit(step, step->done, end);
    step->done = end;
    return end == step->world->ball_count;
}

/* Returns whether the horizon is reached. */
static bool run_impacts(Step *step)
{
    for (int i = 0; i < SLICE_IMPACTS && step->agenda.count > 0; i++)
        impact_next(step);
    if (step->agenda.count > 0)
        return false;
    step->now = step->horizon;
    return true;
}

/* Does one slice of any phase but the last. Returns whether the phase is complete. */
static bool advance(Step *step)
{
    switch (step->phase) {
    case PHASE_PLAN:
        if (step->done == 0)
            begin(step);
        return for_slice(step, plan);
    case PHASE_PAIR:
        pairs_find(step);
        return true;
    case PHASE_SUPPORT:
        support_find_pairs(step);
        support_solve(step);
        return true;
    case PHASE_PREDICT:
        if (!for_slice(step, predict))
            return false;
        forecast_pairs(step);
        return true;
    case PHASE_IMPACTS:
        return run_impacts(step);
    case PHASE_EASE:
        if (step->done == 0)
            ease_pairs(step);
        return for_slice(step, ease);
    case PHASE_COMMIT:
        break;
    }
    return true;
}

/* Pairing, predicting and impacts repeat for each horizon; contacts are solved only once. */
static Phase next_phase(const Step *step)
{
    if (step->phase == PHASE_PAIR && step->now > 0)
        return PHASE_PREDICT;
    if (step->phase == PHASE_IMPACTS && step->now < step->length)
        return PHASE_PAIR;
    return (Phase)(step->phase + 1);
}

static void commit(Step *step, World *world)
{
    if (!world_reserve_loads(world, step->contact_count)) {
        world->status = WORLD_OUT_OF_MEMORY;
        return;
    }
    flights_finish(step, world->balls);
    support_remember(step, world);
    world->ledger.lost += step->ledger.lost;
    world->ledger.impacts += step->ledger.impacts;
    world->ledger.evaluations += step->ledger.evaluations;
    world->steps++;
    rest_update(world);
}

/* Runs phases until the step is ready to commit, has failed, or has done a slice's worth. */
static void run_slice(Step *step)
{
    const bool light = step->world->ball_count <= slice_size(step);
    while (step->phase != PHASE_COMMIT && advance(step) && step->status == WORLD_MOVING) {
        enter(step, next_phase(step));
        if (!light || (step->phase == PHASE_PAIR && step->now > 0))
            return;
    }
}

bool world_work(World *world)
{
    if (world->status != WORLD_MOVING) {
        world->steps += world->status == WORLD_RESTING;
        return true;
    }
    if (!world->step)
        world->step = step_new(world);
    Step *step = world->step;
    if (!step) {
        world->status = WORLD_OUT_OF_MEMORY;
        return true;
    }
    step->world = world;
    run_slice(step);
    if (step->status != WORLD_MOVING)
        world->status = step->status;
    else if (step->phase == PHASE_COMMIT)
        commit(step, world);
    else
        return false;
    enter(step, PHASE_PLAN);
    return true;
}

void world_step(World *world)
{
    for (bool done = false; !done;)
        done = world_work(world);
}
