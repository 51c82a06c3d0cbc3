#include "ui/drop.h"

#include "scene/build.h"
#include "scene/room.h"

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
static bool find_place(Run *run, Room *room, Ball *ball)
{
    const Box area = box_pad(run->extent, -ball->radius);
    for (int tried = 0; tried < TRIES; tried++) {
        ball->centre.position =
            (Vec2){random_between(&run->random, area.low.x, area.high.x),
                   area.high.y - box_size(area).y * square((tried + 10.0) / (TRIES + 10))};
        if (room_obstacle(room, ball, 0).kind == OBSTACLE_NONE)
            return true;
    }
    return false;
}

bool drop_ball(Run *run, Error *error)
{
    World *world = run_world(run);
    if (world->ball_count >= MOST_BALLS)
        return FAIL(error, "the limit is %d balls", MOST_BALLS);
    Ball ball = new_ball(run);
    Room room;
    const bool placed = (room_fill(&room, world) || FAIL_MEMORY(error)) &&
                        (find_place(run, &room, &ball) || FAIL(error, "no room for a ball"));
    room_free(&room);
    const WorldChange change = {world->stage, world->ball_count, 0, &ball, 1};
    return placed && (world_change(world, &change) || FAIL_MEMORY(error));
}
