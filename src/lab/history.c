#include "lab/history.h"

#include <string.h>

/* Of the time between samples; more than the rounding of any clock, and less than any step. */
static const double ROUNDING = 1e-4;

/* In a crowd the tracked balls are spread among the rest, by a stride that changes only when the
 * crowd doubles. Once balls leave, the others move up the array, and only the first stay put. Of a
 * stream it is the newest that are tracked, since the oldest may be lying still. */
const Ball *history_tracked_ball(const World *world, int track)
{
    if (world->stage->source_count > 0)
        return &world->balls[world->ball_count - history_tracks(world) + track];
    int stride = 1;
    while (world->last_id == world->ball_count && 2 * stride * TRACKED_BALLS <= world->ball_count)
        stride *= 2;
    return &world->balls[track * stride];
}

Phase phase_of(const World *world, int subject)
{
    const int index = world_find_ball(world, subject);
    if (index == NO_BALL)
        return (Phase){0};
    const Particle *centre = &world->balls[index].centre;
    return (Phase){subject, centre->position, centre->velocity};
}

static Sample *sample_at(History *history, int age)
{
    return &history->samples[int_wrap(history->newest - age, HISTORY_LENGTH)];
}

static void set_count(History *history, int count)
{
    history->count = history->place_count = int_min(count, HISTORY_LENGTH);
}

/* Returns whether they are the ones that the history has. */
static bool find_tracked(const History *history, const World *world, int ids[TRACKED_BALLS])
{
    for (int track = 0; track < TRACKED_BALLS; track++)
        ids[track] = track < history_tracks(world) ? history_tracked_ball(world, track)->id : 0;
    return memcmp(ids, history->tracked, sizeof history->tracked) == 0;
}

/* Puts the places of a sample from `source` in the order of `ids`. A ball that `source` has not
 * tracked keeps the place that it has in the `later` sample. */
static Sample rearranged(const Sample *sample, const History *source, const int ids[TRACKED_BALLS],
                         const Sample *later)
{
    Sample result = *sample;
    for (int track = 0; track < TRACKED_BALLS; track++) {
        result.places[track] = later->places[track];
        for (int old = 0; old < TRACKED_BALLS; old++) {
            if (source->tracked[old] == ids[track])
                result.places[track] = sample->places[old];
        }
    }
    return result;
}

static Sample places_in(const World *world)
{
    Sample sample = {.time = world_time(world)};
    for (int track = 0; track < history_tracks(world); track++)
        sample.places[track] = history_tracked_ball(world, track)->centre.position;
    return sample;
}

void history_follow(History *history, const World *world)
{
    int ids[TRACKED_BALLS];
    history->ball_count = world->ball_count;
    if (find_tracked(history, world, ids))
        return;
    const Sample present = places_in(world);
    for (int age = 0; age < history->count; age++)
        *sample_at(history, age) = rearranged(sample_at(history, age), history, ids, &present);
    memcpy(history->tracked, ids, sizeof ids);
}

static void take_sample(History *history, const World *world, int subject)
{
    history->opens_early &= history->count < HISTORY_LENGTH;
    history->newest = (history->newest + 1) % HISTORY_LENGTH;
    set_count(history, history->count + 1);
    Sample *sample = sample_at(history, 0);
    *sample = places_in(world);
    sample->energy = world_energy(world);
    sample->impacts = world->ledger.impacts;
    sample->phase = phase_of(world, subject);
}

void history_clear(History *history)
{
    set_count(history, 0);
}

void history_start(History *history, const World *world, int subject)
{
    history_clear(history);
    history_follow(history, world);
    take_sample(history, world, subject);
    history->opens_early = true;
}

void history_record(History *history, const World *world, int subject)
{
    const double now = world_time(world) * SAMPLES_PER_SECOND + ROUNDING;
    const double before = now - SAMPLES_PER_SECOND / world->rate;
    history_follow(history, world);
    if (floor(now) > floor(before) && !world_failed(world))
        take_sample(history, world, subject);
}

void history_rewind(History *history, const World *world, int subject)
{
    while (history->count > 0 && history_sample(history, 0)->time > world_time(world)) {
        history->newest = int_wrap(history->newest - 1, HISTORY_LENGTH);
        set_count(history, history->count - 1);
    }
    /* A ball that is tracked again has lost its trail, which only a replay can bring back. */
    int ids[TRACKED_BALLS];
    if (history->count == 0 || !find_tracked(history, world, ids))
        history_start(history, world, subject);
    history->ball_count = world->ball_count;
}

void history_prepend(History *history, const History *older)
{
    const Sample oldest = *history_oldest(history);
    if (older->count == 0 || history_oldest(older)->time >= oldest.time)
        return;
    const bool replaces = history->opens_early;
    history->opens_early = false;
    set_count(history, history->count - replaces);
    for (int age = 0; age < older->count && history->count < HISTORY_LENGTH; age++) {
        const Sample *sample = history_sample(older, age);
        if (sample->time > oldest.time || (sample->time == oldest.time && !replaces))
            continue;
        *sample_at(history, history->count) = rearranged(sample, older, history->tracked, &oldest);
        set_count(history, history->count + 1);
    }
}

void tries_keep(Tries *tries, const History *history)
{
    Try latest = {0};
    for (int age = history->count - 1; age >= 0; age--) {
        const Phase *phase = &history_sample(history, age)->phase;
        const bool has_moved =
            latest.count == 0 || vec_distance(phase->position, latest.places[latest.count - 1]) > 0;
        if (phase->ball != 0 && has_moved)
            latest.places[latest.count++] = phase->position;
    }
    if (latest.count < 2)
        return;
    if (tries->count == MOST_TRIES)
        memmove(tries->items, tries->items + 1, (size_t)--tries->count * sizeof latest);
    tries->items[tries->count++] = latest;
}
