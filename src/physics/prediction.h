/* Where a ball will be, found by stepping a copy of its world: not an estimate but the future. */
#ifndef PHYSICS_PREDICTION_H
#define PHYSICS_PREDICTION_H

#include "physics/world.h"

enum { PREDICTION_DOTS = 25 };

typedef struct {
    World world; /* the copy; the caller may launch a ball in it before the first work */
    int ball;    /* its id */
    long long first_step;
    Vec2 dots[PREDICTION_DOTS];
    int count;
} Prediction;

/* `ball` is an index. `prediction` is zeroed or has been used before. False if out of memory. */
bool prediction_start(Prediction *prediction, const World *world, int ball);
void prediction_free(Prediction *prediction);

/* Whether all the dots are there, or the ball has gone or the copy has failed before that. */
bool prediction_is_done(const Prediction *prediction);
/* Does a short slice of the work. */
void prediction_work(Prediction *prediction);

/* Steps from the start to a dot. */
long long prediction_steps(const Prediction *prediction, int dot);

#endif
