#include "ui/drop.h"

#include "scene/build.h"

enum { TRIES = 200 };

/* Of the scene's height per second; without gravity, a ball let go would only hang there. */
static const double WEIGHTLESS_SPEED = 0.3;

static Ball new_ball(Run *run)
{
    const World *world = run_world(run);
    const Vec2 size = box_size(run->extent);
    Ball ball =
        build_ball(&(Statement){.kind = STATEMENT_BALL}, &run->drawing.settings, world->ball_count);
    ball.radius = greater(lesser(size.x, size.y) / 36, SCENE_KEYS[SK_RADIUS].rule.low);
    if (world->ball_count > 0) {
        ball.radius = world->balls[0].radius;
        ball.mass = world->balls[0].mass;
    }
    if (vec_square(world->stage->gravity) == 0)
        ball.centre.velocity =
            vec_polar(lesser(WEIGHTLESS_SPEED * size.y, SCENE_KEYS[SK_SPEED].rule.high),
                      random_between(&run->random, -0.75, -0.25) * PI);
    return ball;
}

/* Tries along the top first, and then lower and lower. */
static bool find_place(Run *run, Ball *ball)
{
    const Box area = box_pad(run->extent, -ball->radius);
    for (int tried = 0; tried < TRIES; tried++) {
        ball->centre.position =
            (Vec2){random_between(&run->random, area.low.x, area.high.x),
                   area.high.y - box_size(area).y * square((tried + 10.0) / (TRIES + 10))};
        if (world_has_room(run_world(run), ball))
            return true;
    }
    return false;
}

bool drop_ball(Run *run, Error *error)
{
    World *world = run_world(run);
    if (world_is_full(world))
        return FAIL(error, "the limit is %d balls", world->ball_count);
    Ball ball = new_ball(run);
    const bool placed = find_place(run, &ball) || FAIL(error, "no room for a ball");
    return placed && (world_add_ball(world, &ball) || FAIL_MEMORY(error));
}
