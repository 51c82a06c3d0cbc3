#include "ui/drop.h"

#include "scene/build.h"

enum { TRIES = 200, NEAR_TRIES = 24 };

static const double FARTHEST_STRAY = 3; /* radii from the point that was asked for */

/* Of the scene's height per second; without gravity, a ball let go would only hang there. */
static const double WEIGHTLESS_SPEED = 0.3;

/* The ball whose size new ones take, or NULL. */
static const Ball *model_for(const World *world)
{
    if (world->stage->source_count > 0)
        return &world->stage->sources[0].ball;
    return world->ball_count > 0 ? &world->balls[0] : NULL;
}

static Ball new_ball(Run *run)
{
    const World *world = run_world(run);
    const Vec2 size = box_size(run->extent);
    Ball ball =
        build_ball(&(Statement){.kind = STATEMENT_BALL}, &run->drawing.settings, world->last_id);
    ball.radius = greater(lesser(size.x, size.y) / 36, SCENE_KEYS[SK_RADIUS].rule.low);
    const Ball *model = model_for(world);
    if (model) {
        ball.radius = model->radius;
        ball.mass = model->mass;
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

/* Tries further and further from the point. */
static bool find_place_near(Run *run, Ball *ball, Vec2 point, bool strays)
{
    const World *world = run_world(run);
    const Box room = box_pad(run->extent, -ball->radius);
    for (int tried = strays ? 1 : 0; tried < NEAR_TRIES; tried++) {
        const double distance = FARTHEST_STRAY * ball->radius * sqrt((double)tried / NEAR_TRIES);
        Vec2 place = vec_add(point, vec_polar(distance, random_between(&run->random, 0, 2 * PI)));
        if (world->stage->walls)
            place = (Vec2){clamp(place.x, room.low.x, room.high.x),
                           clamp(place.y, room.low.y, room.high.y)};
        ball->centre.position = place;
        if (world_has_room(world, ball))
            return true;
    }
    return false;
}

static bool let_go(World *world, const Ball *ball, bool placed, Error *error)
{
    if (world_is_full(world))
        return FAIL(error, "the limit is %d balls", world->ball_count);
    return (placed || FAIL(error, "no room for a ball")) &&
           (world_add_ball(world, ball) || FAIL_MEMORY(error));
}

bool drop_ball(Run *run, Error *error)
{
    Ball ball = new_ball(run);
    const bool placed = find_place(run, &ball);
    return let_go(run_world(run), &ball, placed, error);
}

bool drop_ball_near(Run *run, Vec2 point, bool strays, Error *error)
{
    Ball ball = new_ball(run);
    const bool placed = find_place_near(run, &ball, point, strays);
    return let_go(run_world(run), &ball, placed, error);
}
