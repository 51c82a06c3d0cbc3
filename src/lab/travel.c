#include "lab/travel.h"

void travel_free(Travel *travel)
{
    timeline_free(&travel->timeline);
    backfill_stop(&travel->backfill);
}

void travel_stop(Travel *travel)
{
    travel->kind = TRAVEL_NONE;
}

void travel_start(Travel *travel, const Lab *lab)
{
    travel_stop(travel);
    backfill_stop(&travel->backfill);
    timeline_start(&travel->timeline, lab);
}

static void go_back(Travel *travel, Lab *lab, long long goal)
{
    travel->goal = goal;
    travel->kind = TRAVEL_NONE;
    if (travel->timeline.count == 0) {
        travel->news = NEWS_NO_PAST;
    } else if (!timeline_rewind(&travel->timeline, lab, &travel->goal)) {
        travel->news = NEWS_NO_MEMORY;
    } else {
        backfill_start(&travel->backfill, &travel->timeline, lab);
        if (travel->goal > goal)
            travel->news = NEWS_AT_START;
        if (travel->goal > lab_tick(lab))
            travel->kind = TRAVEL_REPLAY;
    }
}

static void go_to(Travel *travel, Lab *lab, long long goal)
{
    if (goal < lab_tick(lab)) {
        go_back(travel, lab, goal);
        return;
    }
    if (goal == lab_tick(lab))
        travel->kind = TRAVEL_NONE;
    else if (travel->kind == TRAVEL_NONE)
        travel->kind = TRAVEL_FORWARD;
    travel->goal = goal;
}

static long long destination(const Travel *travel, const Lab *lab)
{
    return travel->kind == TRAVEL_NONE ? lab_tick(lab) : travel->goal;
}

void travel_by_ticks(Travel *travel, Lab *lab, long long ticks)
{
    go_to(travel, lab, destination(travel, lab) + ticks);
}

void travel_by_seconds(Travel *travel, Lab *lab, double seconds)
{
    const double time = lab_time_at(lab, destination(travel, lab)) + seconds;
    if (time < lab_time(lab) && travel->timeline.count > 0)
        go_to(travel, lab, timeline_tick_at(&travel->timeline, time));
    else
        travel_by_ticks(travel, lab, llround(seconds * lab->state.clock.rate));
}

static long long impact_tick(const Lab *lab)
{
    return lab->trials[lab->state.lead].impact_tick;
}

void travel_to_previous_impact(Travel *travel, Lab *lab)
{
    const Timeline *timeline = &travel->timeline;
    if (timeline->count > 0 && impact_tick(lab) < lab_tick(&timeline->snapshots[0].lab))
        travel->news = NEWS_NO_EARLIER_IMPACT;
    else
        go_back(travel, lab, impact_tick(lab));
}

void travel_to_next_impact(Travel *travel, const Lab *lab)
{
    travel->kind = TRAVEL_SEARCH;
    travel->origin = lab_tick(lab);
    travel->goal = travel->origin + llround(SEARCH_SECONDS * lab->state.clock.rate);
}

/* An impact in the very first step is the one that the lab was already waiting before. */
static void search_on(Travel *travel, Lab *lab)
{
    if (impact_tick(lab) > travel->origin) {
        go_back(travel, lab, impact_tick(lab));
    } else if (lab_tick(lab) >= travel->goal || lab_world(lab)->status != WORLD_MOVING) {
        go_back(travel, lab, travel->origin);
        travel->news = NEWS_NO_LATER_IMPACT;
    }
}

void travel_after_tick(Travel *travel, Lab *lab)
{
    const bool failed = lab_has_failed(lab);
    if (!failed)
        timeline_after_tick(&travel->timeline, lab);
    if (travel->kind == TRAVEL_SEARCH)
        search_on(travel, lab);
    else if (failed || lab_tick(lab) >= travel->goal)
        travel_stop(travel);
}
