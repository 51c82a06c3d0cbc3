/* The recent past of a world, in a fixed amount of memory, for trails and plots. */
#ifndef LAB_HISTORY_H
#define LAB_HISTORY_H

#include "physics/world.h"

enum { HISTORY_SECONDS = 20, SAMPLES_PER_SECOND = 30, TRACKED_BALLS = 8 };
enum { HISTORY_LENGTH = HISTORY_SECONDS * SAMPLES_PER_SECOND + 1 };

/* Where one ball is in phase space. */
typedef struct {
    int ball; /* its id; 0 if it was not there */
    Vec2 position, velocity;
} Phase;

typedef struct {
    double time;
    Energy energy;
    long long impacts;          /* so far */
    Vec2 places[TRACKED_BALLS]; /* by track; from before a ball was tracked, its first place */
    Phase phase;                /* of the subject */
} Sample;

typedef struct {
    Sample samples[HISTORY_LENGTH]; /* a ring */
    int newest, count;
    bool opens_early; /* the oldest sample was taken at the start, whether one was due or not */
    int ball_count;   /* of the world when last seen */
    int place_count;  /* the newest samples, which have places */
    int tracked[TRACKED_BALLS]; /* the id of each track's ball, or 0 */
} History;

/* In these, `subject` is the id of the ball whose phase is kept. */

void history_clear(History *history);
/* Forgets everything, and takes a first sample. */
void history_start(History *history, const World *world, int subject);
/* After a step. Whether a sample is due depends on the world alone, so a replay takes the same. */
void history_record(History *history, const World *world, int subject);

/* After balls have come or gone: each trail stays with its ball. */
void history_follow(History *history, const World *world);
/* After the world has gone back in time: forgets what has not happened yet. */
void history_rewind(History *history, const World *world, int subject);
/* Adds the samples of `older` that come before those here, as far as there is room. They replace
 * one that was taken before it was due. */
void history_prepend(History *history, const History *older);

/* Age 0 is the newest. */
static inline const Sample *history_sample(const History *history, int age)
{
    return &history->samples[int_wrap(history->newest - age, HISTORY_LENGTH)];
}

static inline const Sample *history_oldest(const History *history)
{
    return history_sample(history, history->count - 1);
}

static inline int history_tracks(const World *world)
{
    return int_min(world->ball_count, TRACKED_BALLS);
}

const Ball *history_tracked_ball(const World *world, int track);

/* The subject as it is now. */
Phase phase_of(const World *world, int subject);

/* The paths of the chosen ball in earlier runs of a scene. */
enum { MOST_TRIES = 8 };

typedef struct {
    Vec2 places[HISTORY_LENGTH]; /* m; in order of time */
    int count;
} Try;

/* All zeros has none. */
typedef struct {
    Try items[MOST_TRIES]; /* the oldest first */
    int count;
} Tries;

/* Adds the path that the history has of its subject, in place of the oldest if there is no room. A
 * ball that has not moved leaves none. */
void tries_keep(Tries *tries, const History *history);

#endif
