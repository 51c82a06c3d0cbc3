#include "physics/rest.h"

/* m/s. A lone ball's contacts are solved to rounding, so it stops by itself; a pile's are not. */
static const double CALM_LONE_SPEED = 1e-8;
static const double CALM_PILE_SPEED = 2e-3;

/* s, and steps at a low rate: longer than any ball lingers at the top of an arc. */
static const double CALM_TIME = 0.5;
enum { FEWEST_CALM_STEPS = 4 };

static bool all_calm(const World *world)
{
    double fastest = 0; /* m²/s², of a centre or a rim */
    bool pile = false;
    for (int i = 0; i < world->ball_count && fastest <= square(CALM_PILE_SPEED); i++) {
        const Ball *ball = &world->balls[i];
        fastest = greater(
            fastest, greater(vec_square(ball->centre.velocity), square(ball->spin * ball->radius)));
        pile |= ball->crowded;
    }
    return fastest <= square(pile ? CALM_PILE_SPEED : CALM_LONE_SPEED);
}

void rest_update(World *world)
{
    world->calm_steps = all_calm(world) ? world->calm_steps + 1 : 0;
    if (world->calm_steps < greater(CALM_TIME * world->rate, FEWEST_CALM_STEPS))
        return;
    for (int i = 0; i < world->ball_count; i++) {
        Ball *ball = &world->balls[i];
        world->ledger.lost += ball_kinetic(ball, ball->centre.velocity, ball->spin);
        ball->centre = (Particle){.position = ball->centre.position};
        ball->spin = 0;
    }
    world->status = WORLD_RESTING;
}
