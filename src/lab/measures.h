/* What a student would measure of one ball: its swing, its height and its first impact. */
#ifndef LAB_MEASURES_H
#define LAB_MEASURES_H

#include "physics/world.h"

typedef enum { ALONG_X, ALONG_Y } Direction;

/* x, unless the ball goes clearly further along y: a round orbit must not flip to and fro. */
static inline Direction direction_for(Vec2 range)
{
    return range.y > 1.5 * range.x ? ALONG_Y : ALONG_X;
}

static inline double vec_along(Vec2 vector, Direction direction)
{
    return direction == ALONG_X ? vector.x : vector.y;
}

typedef struct {
    double time, position, velocity;
    bool after_impact; /* there has been one since the reading before */
} Reading;

/* Motion along one axis, of which only the turning points are kept. All zeros is empty. */
typedef struct {
    bool begun, failed; /* `failed` if there was no memory for a turning point */
    Reading last;
    double least, most; /* m */
    Reading *turns;     /* each has the velocity with which it was reached */
    int count, capacity;
} Swing;

/* Readings come in order of time, several to a swing. */
void swing_add(Swing *swing, Reading reading);
void swing_free(Swing *swing);

/* s; NAN unless it has swung through the middle of its range to two tops. */
double swing_period(const Swing *swing);
/* m; half of its range, or NAN unless it has turned at a top and at a bottom. */
double swing_amplitude(const Swing *swing);

/* s; of one that the world has logged in its last step. */
double impact_time(const World *world, const ImpactRecord *impact);

/* Each is NAN where there is none. */
typedef struct {
    double period, amplitude;  /* s, m */
    double highest;            /* m */
    double impact_t, impact_x; /* s, m; of the first */
} Measures;

typedef struct {
    int ball;          /* its id */
    double swing_from; /* s */
    Swing swings[2];   /* by Direction */
    Reading height;    /* the last; its time is NAN before the first */
    Measures measures;
} Measurer;

/* The swing is measured from the given time on. */
Measurer measurer_new(int ball, double swing_from);
/* At the start, and after each step. The world must log its impacts. */
void measurer_add(Measurer *measurer, const World *world);
/* Frees the measurer. False if it ran out of memory. */
bool measurer_finish(Measurer *measurer, Measures *measures);

#endif
