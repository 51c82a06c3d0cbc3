#include "lab/timeline.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

/* Between new snapshots there are about this many steps of one ball, a few milliseconds' work, so
 * that going back by a single step feels instant. */
static const double WORK_APART = 12000;
static const double FEWEST_TICKS_APART = 4; /* or copying would take as long as stepping */
static const double MOST_SECONDS_APART = 10;

/* Thinning out a change makes the ticks that follow it unreachable, and not just
 * slower to reach. */
static const double CHANGE_WORTH = 1000;

static long long tick_of(const Timeline *timeline, int index)
{
    return lab_tick(&timeline->snapshots[index].lab);
}

static long long earlier(long long a, long long b)
{
    return a < b ? a : b;
}

/* The caller frees its lab. */
static Snapshot take_snapshot(Timeline *timeline, int index)
{
    Snapshot *place = &timeline->snapshots[index];
    const Snapshot snapshot = *place;
    if (index > 0)
        place[-1].reach = earlier(place[-1].reach, snapshot.reach);
    timeline->bytes -= snapshot.bytes;
    timeline->count--;
    memmove(place, place + 1, (size_t)(timeline->count - index) * sizeof *place);
    return snapshot;
}

static void remove_snapshot(Timeline *timeline, int index)
{
    Snapshot snapshot = take_snapshot(timeline, index);
    lab_free(&snapshot.lab);
}

void timeline_free(Timeline *timeline)
{
    while (timeline->count > 0)
        remove_snapshot(timeline, timeline->count - 1);
    free(timeline->snapshots);
    *timeline = (Timeline){.budget = timeline->budget};
}

/* The one that leaves the smallest gap for its age. The first goes only when it is the last. */
static int least_missed(const Timeline *timeline, long long now)
{
    int least = 0;
    double least_loss = INFINITY;
    for (int i = 1; i < timeline->count; i++) {
        const long long next = i + 1 < timeline->count ? tick_of(timeline, i + 1) : now;
        const bool is_change = timeline->snapshots[i - 1].reach < LLONG_MAX;
        const double loss = (double)(next - tick_of(timeline, i - 1)) /
                            (double)(now - tick_of(timeline, i) + 1) *
                            (is_change ? CHANGE_WORTH : 1);
        if (loss < least_loss) {
            least_loss = loss;
            least = i;
        }
    }
    return least;
}

static bool has_room(const Timeline *timeline, size_t bytes)
{
    return timeline->bytes + bytes <= timeline->budget && timeline->count < MOST_SNAPSHOTS;
}

/* It thins out the others to make room, but leaves at least `spared` of them. One of the same size
 * passes its memory on, so that a long run allocates nothing. */
static void add_snapshot(Timeline *timeline, const Lab *lab, int spared)
{
    Snapshot snapshot = {.reach = LLONG_MAX, .bytes = lab_footprint(lab)};
    while (!has_room(timeline, snapshot.bytes) && timeline->count > spared) {
        Snapshot old = take_snapshot(timeline, least_missed(timeline, lab_tick(lab)));
        if (old.bytes == snapshot.bytes && !snapshot.lab.trials)
            snapshot.lab = old.lab;
        else
            lab_free(&old.lab);
    }
    if (has_room(timeline, snapshot.bytes) &&
        ARRAY_RESERVE(timeline->snapshots, timeline->capacity, timeline->count + 1) &&
        (snapshot.lab.trials || lab_init(&snapshot.lab, false)) && lab_copy(&snapshot.lab, lab)) {
        timeline->snapshots[timeline->count++] = snapshot;
        timeline->bytes += snapshot.bytes;
    } else {
        lab_free(&snapshot.lab);
    }
}

void timeline_start(Timeline *timeline, const Lab *lab)
{
    timeline_free(timeline);
    add_snapshot(timeline, lab, 0);
}

static double ticks_apart(const Lab *lab)
{
    const int worlds = lab->state.comparing ? INTEGRATOR_COUNT : 1;
    const int balls = worlds * int_max(lab_world(lab)->ball_count, 1);
    return greater(lesser(WORK_APART / balls, MOST_SECONDS_APART * lab->state.clock.rate),
                   FEWEST_TICKS_APART);
}

void timeline_after_tick(Timeline *timeline, const Lab *lab)
{
    if (timeline->count == 0 ||
        (double)(lab_tick(lab) - tick_of(timeline, timeline->count - 1)) >= ticks_apart(lab))
        add_snapshot(timeline, lab, 1);
}

void timeline_after_change(Timeline *timeline, const Lab *lab)
{
    if (timeline->count > 0) {
        const int last = timeline->count - 1;
        Snapshot *snapshot = &timeline->snapshots[last];
        snapshot->reach = earlier(snapshot->reach, lab_tick(lab));
        if (last > 0 && tick_of(timeline, last) == lab_tick(lab))
            remove_snapshot(timeline, last);
    }
    add_snapshot(timeline, lab, 0);
}

long long timeline_tick_at(const Timeline *timeline, double time)
{
    int index = timeline->count - 1;
    while (index > 0 && lab_time(&timeline->snapshots[index].lab) > time)
        index--;
    const Lab *lab = &timeline->snapshots[index].lab;
    return lab_tick(lab) + llround((time - lab_time(lab)) * lab->state.clock.rate);
}

int timeline_find(const Timeline *timeline, long long tick)
{
    int index = timeline->count - 1;
    while (index > 0 && tick_of(timeline, index) > tick)
        index--;
    return index;
}

static bool restore(Lab *lab, const Lab *past)
{
    const bool same_era = lab->state.era == past->state.era;
    if (!lab_copy(lab, past))
        return false;
    if (!same_era)
        lab_start_histories(lab);
    for (int i = 0; i < INTEGRATOR_COUNT; i++) {
        if (lab_is_live(lab, i))
            history_rewind(&lab->histories[i], &lab->trials[i].world, lab->subject);
    }
    return true;
}

bool timeline_rewind(Timeline *timeline, Lab *lab, long long *goal)
{
    const int index = timeline_find(timeline, *goal);
    Snapshot *snapshot = &timeline->snapshots[index];
    if (!restore(lab, &snapshot->lab))
        return false;
    while (timeline->count > index + 1)
        remove_snapshot(timeline, timeline->count - 1);
    *goal = *goal < lab_tick(lab) ? lab_tick(lab) : earlier(*goal, snapshot->reach);
    snapshot->reach = LLONG_MAX;
    return true;
}
