#include "lab/history.h"

static void take_sample(History *history, const World *world)
{
    if (world->ball_count != history->ball_count)
        history->place_count = 0;
    history->ball_count = world->ball_count;
    history->newest = (history->newest + 1) % HISTORY_LENGTH;
    history->count = int_min(history->count + 1, HISTORY_LENGTH);
    history->place_count = int_min(history->place_count + 1, HISTORY_LENGTH);

    Sample *sample = &history->samples[history->newest];
    sample->time = world_time(world);
    sample->energy = world_energy(world);
    for (int track = 0; track < history_tracks(world); track++)
        sample->places[track] = history_tracked_ball(world, track)->centre.position;
}

void history_start(History *history, const World *world)
{
    history->count = history->place_count = 0;
    take_sample(history, world);
}

void history_record(History *history, const World *world)
{
    const double rounding = 1e-9; /* s */
    if (world_time(world) - history_sample(history, 0)->time > 1.0 / SAMPLES_PER_SECOND - rounding)
        take_sample(history, world);
}
