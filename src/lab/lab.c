#include "lab/lab.h"

#include <stdlib.h>

#include "base/array.h"

/* Ticks; how far a world's step may end after the lab's, for rounding. */
static const double LEEWAY = 0.25;

bool lab_init(Lab *lab, bool with_histories)
{
    *lab = (Lab){.trials = array_new(INTEGRATOR_COUNT, sizeof(Trial))};
    if (with_histories)
        lab->histories = array_new(INTEGRATOR_COUNT, sizeof(History));
    return lab->trials && (lab->histories || !with_histories);
}

void lab_free(Lab *lab)
{
    for (int i = 0; lab->trials && i < INTEGRATOR_COUNT; i++)
        world_free(&lab->trials[i].world);
    free(lab->trials);
    free(lab->histories);
    *lab = (Lab){0};
}

static void free_idle_worlds(Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (!lab_is_live(lab, i))
            world_free(&lab->trials[i].world);
    }
}

static bool copy_trial(Trial *copy, const Trial *trial)
{
    copy->impact_tick = trial->impact_tick;
    return world_copy(&copy->world, &trial->world);
}

bool lab_copy(Lab *copy, const Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i) && !copy_trial(&copy->trials[i], &lab->trials[i]))
            return false;
    }
    copy->state = lab->state;
    free_idle_worlds(copy);
    return true;
}

size_t lab_footprint(const Lab *lab)
{
    size_t bytes = INTEGRATOR_COUNT * sizeof(Trial);
    for (int i = 0; i < INTEGRATOR_COUNT; i++)
        bytes += lab_is_live(lab, i) ? world_footprint(&lab->trials[i].world) : 0;
    return bytes;
}

static int trial_for(const Lab *lab, IntegratorId id)
{
    return int_wrap(lab->state.lead + (int)id - (int)lab_world(lab)->integrator, INTEGRATOR_COUNT);
}

const Trial *lab_trial_of(const Lab *lab, IntegratorId id)
{
    return &lab->trials[trial_for(lab, id)];
}

const History *lab_history_of(const Lab *lab, IntegratorId id)
{
    return &lab->histories[trial_for(lab, id)];
}

static void set_clock(Lab *lab, double time, double rate)
{
    const long long tick = lab_tick(lab);
    lab->state.clock = (LabClock){.tick = tick, .rate = rate, .epoch = time, .epoch_tick = tick};
}

static void hand_out_rates(Lab *lab)
{
    const bool by_cost = lab->state.comparing && lab->state.equal_cost;
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        World *world = &lab->trials[i].world;
        const int cost = by_cost ? INTEGRATORS[world->integrator].cost : 1;
        const double rate = lab->state.clock.rate / cost;
        world->is_compared = lab->state.comparing;
        if (lab_is_live(lab, i) && world->rate != rate)
            world_set_rate(world, rate);
    }
}

void lab_start_histories(Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i))
            history_start(&lab->histories[i], &lab->trials[i].world, lab->subject);
    }
}

void lab_begin(Lab *lab, double rate)
{
    lab->state.clock = (LabClock){.rate = rate};
    lab->trials[lab->state.lead].impact_tick = NO_TICK;
    lab->state.era++;
    history_start(&lab->histories[lab->state.lead], lab_world(lab), lab->subject);
}

static bool copy_lead(Lab *lab)
{
    const Trial *lead = &lab->trials[lab->state.lead];
    for (Trial *trial = lab->trials; trial < lab->trials + INTEGRATOR_COUNT; trial++) {
        if (trial != lead && !copy_trial(trial, lead))
            return false;
    }
    /* The lead too, so that all of them measure their drift from here. */
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        world_set_integrator(&lab->trials[trial_for(lab, id)].world, id);
    return true;
}

bool lab_compare(Lab *lab, bool comparing)
{
    lab->state.comparing = comparing && copy_lead(lab);
    free_idle_worlds(lab);
    set_clock(lab, world_time(lab_world(lab)), lab->state.clock.rate);
    hand_out_rates(lab);
    history_follow(&lab->histories[lab->state.lead], lab_world(lab));
    if (lab->state.comparing) {
        lab->state.era++;
        lab_start_histories(lab);
    }
    return lab->state.comparing == comparing;
}

void lab_cycle(Lab *lab, int direction)
{
    World *world = lab_world(lab);
    const int next = int_wrap((int)world->integrator + direction, INTEGRATOR_COUNT);
    if (lab->state.comparing)
        lab->state.lead = trial_for(lab, (IntegratorId)next);
    else
        world_set_integrator(world, (IntegratorId)next);
}

void lab_set_rate(Lab *lab, double rate)
{
    set_clock(lab, lab->state.comparing ? lab_time(lab) : world_time(lab_world(lab)), rate);
    hand_out_rates(lab);
    for (int i = 0; i < INTEGRATOR_COUNT; i++)
        lab->trials[i].world.rate_is_named = true;
}

void lab_reverse(Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i) && !world_failed(&lab->trials[i].world))
            world_reverse(&lab->trials[i].world);
    }
}

bool lab_is_moving(const Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i) && lab->trials[i].world.status == WORLD_MOVING)
            return true;
    }
    return false;
}

bool lab_has_failed(const Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i) && !world_failed(&lab->trials[i].world))
            return false;
    }
    return true;
}

/* The first trial that has a step to take in this tick, or INTEGRATOR_COUNT. */
static int next_due(const Lab *lab)
{
    const double end = lab_time(lab) + (1 + LEEWAY) / lab->state.clock.rate;
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        const World *world = &lab->trials[i].world;
        if (lab_is_live(lab, i) && !world_failed(world) &&
            world_time(world) + 1 / world->rate <= end)
            return i;
    }
    return INTEGRATOR_COUNT;
}

bool lab_work(Lab *lab)
{
    const int due = next_due(lab);
    if (due < INTEGRATOR_COUNT) {
        Trial *trial = &lab->trials[due];
        const long long impacts = trial->world.ledger.impacts;
        if (!world_work(&trial->world))
            return false;
        if (trial->world.ledger.impacts > impacts)
            trial->impact_tick = lab_tick(lab);
        history_record(&lab->histories[due], &trial->world, lab->subject);
        if (next_due(lab) < INTEGRATOR_COUNT)
            return false;
    }
    lab->state.clock.tick += !lab_has_failed(lab);
    return true;
}
