#include "lab/lab.h"

#include <stdlib.h>

#include "base/array.h"

bool lab_init(Lab *lab)
{
    *lab = (Lab){.trials = array_new(INTEGRATOR_COUNT, sizeof(Trial))};
    return lab->trials != NULL;
}

void lab_free(Lab *lab)
{
    for (int i = 0; lab->trials && i < INTEGRATOR_COUNT; i++)
        world_free(&lab->trials[i].world);
    free(lab->trials);
    *lab = (Lab){0};
}

static int live_trials(const Lab *lab)
{
    return lab->comparing ? INTEGRATOR_COUNT : 1;
}

static Trial *trial_after_lead(const Lab *lab, int places)
{
    return &lab->trials[int_wrap(lab->lead + places, INTEGRATOR_COUNT)];
}

static IntegratorId integrator_after_lead(const Lab *lab, int places)
{
    return (IntegratorId)int_wrap((int)lab_world(lab)->integrator + places, INTEGRATOR_COUNT);
}

const Trial *lab_trial_of(const Lab *lab, IntegratorId id)
{
    return trial_after_lead(lab, (int)id - (int)lab_world(lab)->integrator);
}

static bool copy_lead(Lab *lab)
{
    for (int places = 1; places < INTEGRATOR_COUNT; places++) {
        if (!world_copy(&trial_after_lead(lab, places)->world, lab_world(lab)))
            return false;
    }
    /* The lead too, so that all of them measure their drift from here. */
    for (int places = 0; places < INTEGRATOR_COUNT; places++) {
        Trial *trial = trial_after_lead(lab, places);
        world_set_integrator(&trial->world, integrator_after_lead(lab, places));
        history_start(&trial->history, &trial->world);
    }
    return true;
}

bool lab_compare(Lab *lab, bool comparing)
{
    lab->turn = 0;
    lab->comparing = comparing && copy_lead(lab);
    for (int places = live_trials(lab); places < INTEGRATOR_COUNT; places++)
        world_free(&trial_after_lead(lab, places)->world);
    return lab->comparing == comparing;
}

void lab_forget(Lab *lab)
{
    history_start(&lab->trials[lab->lead].history, lab_world(lab));
}

void lab_cycle(Lab *lab, int direction)
{
    if (lab->comparing)
        lab->lead = int_wrap(lab->lead + direction, INTEGRATOR_COUNT);
    else
        world_set_integrator(lab_world(lab), integrator_after_lead(lab, direction));
}

void lab_set_rate(Lab *lab, double rate)
{
    for (int places = 0; places < live_trials(lab); places++)
        world_set_rate(&trial_after_lead(lab, places)->world, rate);
}

bool lab_is_moving(const Lab *lab)
{
    for (int places = 0; places < live_trials(lab); places++) {
        if (trial_after_lead(lab, places)->world.status == WORLD_MOVING)
            return true;
    }
    return false;
}

bool lab_work(Lab *lab)
{
    Trial *trial = &lab->trials[lab->comparing ? lab->turn : lab->lead];
    if (!world_work(&trial->world))
        return false;
    history_record(&trial->history, &trial->world);
    lab->turn = (lab->turn + 1) % live_trials(lab);
    return lab->turn == 0;
}
