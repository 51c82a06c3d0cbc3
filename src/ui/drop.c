#include "ui/drop.h"

#include "scene/build.h"
#include "scene/room.h"
#include "ui/actions.h"

enum { TRIES = 200 };

/* Of the view's height per second; without gravity, a ball let go would only hang there. */
static const double WEIGHTLESS_SPEED = 0.3;

static Ball new_ball(App *app)
{
    const World *world = lab_world(&app->lab);
    const Vec2 size = box_size(app->view);
    Ball ball =
        build_ball(&(Statement){.kind = STATEMENT_BALL}, &app->drawing.settings, world->ball_count);
    ball.radius = greater(lesser(size.x, size.y) / 36, SCENE_KEYS[SK_RADIUS].rule.low);
    if (world->ball_count > 0) {
        ball.radius = world->balls[0].radius;
        ball.mass = world->balls[0].mass;
    }
    if (vec_square(world->stage->gravity) == 0)
        ball.centre.velocity =
            vec_polar(lesser(WEIGHTLESS_SPEED * size.y, SCENE_KEYS[SK_SPEED].rule.high),
                      random_between(&app->random, -0.75, -0.25) * PI);
    return ball;
}

/* Tries along the top first, and then lower and lower. */
static bool find_place(App *app, Room *room, Ball *ball)
{
    const Box area = box_pad(app->view, -ball->radius);
    for (int tried = 0; tried < TRIES; tried++) {
        ball->centre.position =
            (Vec2){random_between(&app->random, area.low.x, area.high.x),
                   area.high.y - box_size(area).y * square((tried + 10.0) / (TRIES + 10))};
        if (room_obstacle(room, ball, 0).kind == OBSTACLE_NONE)
            return true;
    }
    return false;
}

static bool add_ball(App *app, Error *error)
{
    World *world = lab_world(&app->lab);
    if (world->ball_count >= MOST_BALLS)
        return FAIL(error, "the limit is %d balls", MOST_BALLS);
    Ball ball = new_ball(app);
    Room room;
    const bool placed = (room_fill(&room, world) || FAIL_MEMORY(error)) &&
                        (find_place(app, &room, &ball) || FAIL(error, "no room for a ball"));
    room_free(&room);
    const WorldChange change = {world->stage, world->ball_count, 0, &ball, 1};
    return placed && (world_change(world, &change) || FAIL_MEMORY(error));
}

void drop_ball(App *app, Rune key)
{
    (void)key;
    Error error;
    if (add_ball(app, &error))
        app_meddled(app);
    else
        app_notice(app, "%s", error.cause);
}
