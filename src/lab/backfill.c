#include "lab/backfill.h"

/* With the working memory of a replay, a larger lab would pass the bound on going back. Its
 * histories fill only as time runs on. */
static const size_t LARGEST_LAB = (size_t)3 << 20; /* bytes */

/* The newest sample, from which a history reaches back, may be up to a step old. */
enum { FILLED_SECONDS = HISTORY_SECONDS + 1 };

void backfill_stop(Backfill *backfill)
{
    lab_free(&backfill->lab);
    *backfill = (Backfill){0};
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

void backfill_start(Backfill *backfill, const Timeline *timeline, const Lab *lab)
{
    backfill->replaying = false;
    backfill->wanted = timeline->count > 0 && lab_footprint(lab) <= LARGEST_LAB;
    if (backfill->wanted)
        backfill->until = timeline_tick_at(timeline, known_since(lab));
}

/* False if there is none, or no memory for it. */
static bool begin_stretch(Backfill *backfill, const Timeline *timeline, const Lab *lab)
{
    const int index = timeline_find(timeline, backfill->until - 1);
    const Snapshot *snapshot = &timeline->snapshots[index];
    const int era = snapshot->lab.state.era;
    if (lab_tick(&snapshot->lab) >= backfill->until || era != lab->state.era ||
        lab_time_at(&snapshot->lab, backfill->until) < lab_time(lab) - FILLED_SECONDS ||
        lab_footprint(&snapshot->lab) > LARGEST_LAB)
        return false;
    if ((!backfill->lab.trials && !lab_init(&backfill->lab, true)) ||
        !lab_copy(&backfill->lab, &snapshot->lab))
        return false;
    backfill->lab.subject = lab->subject;
    lab_start_histories(&backfill->lab);
    /* Only an era's first tick is sampled whatever its time; any other is the last of a stretch. */
    const bool opens_era =
        index == 0 || snapshot[-1].lab.state.era != era || (index == 1 && snapshot[-1].reach == 0);
    for (int i = 0; i < INTEGRATOR_COUNT && !opens_era; i++)
        history_clear(&backfill->lab.histories[i]);
    backfill->from = lab_tick(&snapshot->lab);
    if (snapshot->reach < backfill->until)
        backfill->until = snapshot->reach;
    backfill->replaying = true;
    return true;
}

static void end_stretch(Backfill *backfill, Lab *lab)
{
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i) && lab_is_live(&backfill->lab, i))
            history_prepend(&lab->histories[i], &backfill->lab.histories[i]);
    }
    backfill->until = backfill->from;
    backfill->replaying = false;
}

bool backfill_work(Backfill *backfill, const Timeline *timeline, Lab *lab)
{
    if (!backfill->replaying) {
        if (timeline->count == 0 || !begin_stretch(backfill, timeline, lab))
            backfill_stop(backfill);
    } else if (backfill->lab.state.era != lab->state.era) {
        backfill_stop(backfill);
    } else if (lab_tick(&backfill->lab) < backfill->until && !lab_has_failed(&backfill->lab)) {
        lab_work(&backfill->lab);
    } else {
        end_stretch(backfill, lab);
        return true;
    }
    return false;
}
