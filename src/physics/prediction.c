#include "physics/prediction.h"

static const double DOT_SPACING = 0.15; /* s */

bool prediction_start(Prediction *prediction, const World *world, int ball)
{
    prediction->ball = world->balls[ball].id;
    prediction->first_step = world->steps;
    prediction->count = 0;
    if (world_copy(&prediction->world, world))
        return true;
    prediction->world.status = WORLD_OUT_OF_MEMORY;
    return false;
}

void prediction_free(Prediction *prediction)
{
    world_free(&prediction->world);
    prediction->count = 0;
}

bool prediction_is_done(const Prediction *prediction)
{
    return prediction->count == PREDICTION_DOTS || world_failed(&prediction->world) ||
           world_find_ball(&prediction->world, prediction->ball) == NO_BALL;
}

long long prediction_steps(const Prediction *prediction, int dot)
{
    return llround((dot + 1) * DOT_SPACING * prediction->world.rate);
}

void prediction_work(Prediction *prediction)
{
    World *world = &prediction->world;
    if (world->steps - prediction->first_step < prediction_steps(prediction, prediction->count))
        world_work(world);
    else
        prediction->dots[prediction->count++] =
            world->balls[world_find_ball(world, prediction->ball)].centre.position;
}
