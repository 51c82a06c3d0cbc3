/* The recent past of a world, in a fixed amount of memory, for trails and plots. */
#ifndef LAB_HISTORY_H
#define LAB_HISTORY_H

#include "physics/world.h"

enum { HISTORY_SECONDS = 20, SAMPLES_PER_SECOND = 30, TRACKED_BALLS = 8 };
enum { HISTORY_LENGTH = HISTORY_SECONDS * SAMPLES_PER_SECOND + 1 };

typedef struct {
    double time;
    Energy energy;
    Vec2 places[TRACKED_BALLS];
} Sample;

typedef struct {
    Sample samples[HISTORY_LENGTH]; /* a ring */
    int newest, count;
    int ball_count;  /* of the world when last seen */
    int place_count; /* the newest samples, whose places are of the balls tracked now */
} History;

/* Forgets everything, and takes a first sample. */
void history_start(History *history, const World *world);
/* Takes a sample if one is due. */
void history_record(History *history, const World *world);

/* Age 0 is the newest. */
static inline const Sample *history_sample(const History *history, int age)
{
    return &history->samples[int_wrap(history->newest - age, HISTORY_LENGTH)];
}

static inline int history_tracks(const World *world)
{
    return int_min(world->ball_count, TRACKED_BALLS);
}

/* In a crowd, the tracked balls are spread evenly among the rest. */
static inline const Ball *history_tracked_ball(const World *world, int track)
{
    return &world->balls[track * world->ball_count / history_tracks(world)];
}

#endif
