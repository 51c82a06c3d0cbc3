#include "lab/recall.h"

/* With the working memory of a replay, a larger lab would pass the bound on going back. Its
 * histories fill only as time runs on. */
static const size_t LARGEST_LAB = (size_t)3 << 20; /* bytes */

/* The newest sample, from which a history reaches back, may be up to a step old. */
enum { RECALLED_SECONDS = HISTORY_SECONDS + 1 };

void recall_stop(Recall *recall)
{
    lab_free(&recall->lab);
    *recall = (Recall){0};
}

/* s; the time from which every history is whole */
static double known_since(const Lab *lab)
{
    double time = -INFINITY;
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i))
            time = greater(time, history_oldest(&lab->histories[i])->time);
    }
    return time;
}

void recall_start(Recall *recall, const Timeline *timeline, const Lab *lab)
{
    recall->replaying = false;
    recall->wanted = timeline->count > 0 && lab_footprint(lab) <= LARGEST_LAB;
    if (recall->wanted)
        recall->until = timeline_tick_at(timeline, known_since(lab));
}

/* False if there is none, or no memory for it. */
static bool begin_stretch(Recall *recall, const Timeline *timeline, const Lab *lab)
{
    const int index = timeline_find(timeline, recall->until - 1);
    const Snapshot *snapshot = &timeline->snapshots[index];
    const int era = snapshot->lab.state.era;
    if (lab_tick(&snapshot->lab) >= recall->until || era != lab->state.era ||
        lab_time_at(&snapshot->lab, recall->until) < lab_time(lab) - RECALLED_SECONDS ||
        lab_footprint(&snapshot->lab) > LARGEST_LAB)
        return false;
    if ((!recall->lab.trials && !lab_init(&recall->lab, true)) ||
        !lab_copy(&recall->lab, &snapshot->lab))
        return false;
    recall->lab.subject = lab->subject;
    lab_start_histories(&recall->lab);
    /* Only an era's first tick is sampled whatever its time; any other is the last of a stretch. */
    const bool opens_era =
        index == 0 || snapshot[-1].lab.state.era != era || (index == 1 && snapshot[-1].reach == 0);
    for (int i = 0; i < INTEGRATOR_COUNT && !opens_era; i++)
        history_clear(&recall->lab.histories[i]);
    recall->from = lab_tick(&snapshot->lab);
    if (snapshot->reach < recall->until)
        recall->until = snapshot->reach;
    recall->replaying = true;
    return true;
}

static void end_stretch(Recall *recall, Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i) && lab_is_live(&recall->lab, i))
            history_prepend(&lab->histories[i], &recall->lab.histories[i]);
    }
    recall->until = recall->from;
    recall->replaying = false;
}

bool recall_work(Recall *recall, const Timeline *timeline, Lab *lab)
{
    if (!recall->replaying) {
        if (timeline->count == 0 || !begin_stretch(recall, timeline, lab))
            recall_stop(recall);
    } else if (recall->lab.state.era != lab->state.era) {
        recall_stop(recall);
    } else if (lab_tick(&recall->lab) < recall->until && !lab_has_failed(&recall->lab)) {
        lab_work(&recall->lab);
    } else {
        end_stretch(recall, lab);
        return true;
    }
    return false;
}
