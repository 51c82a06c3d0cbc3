#include "ui/session/drop.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/number.h"
#include "scene/parts/build.h"

enum { TRIES = 200, NEAR_TRIES = 24, KEEPING_TRIES = 2000 };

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

static bool let_go(Run *run, const Ball *ball, bool placed, Error *error)
{
    World *world = run_world(run);
    Dropped *dropped = &run->dropped;
    if (world_is_full(world))
        return FAIL(error, "the limit is %d balls", world->ball_count);
    if (!placed)
        return FAIL(error, "no room for a ball");
    if (!ARRAY_RESERVE(dropped->ids, dropped->capacity, dropped->count + 1) ||
        !world_add_ball(world, ball))
        return FAIL_MEMORY(error);
    dropped->ids[dropped->count++] = world->last_id;
    dropped->declined = false;
    return true;
}

bool drop_ball(Run *run, Error *error)
{
    Ball ball = new_ball(run);
    const bool placed = find_place(run, &ball);
    return let_go(run, &ball, placed, error);
}

bool drop_ball_near(Run *run, Vec2 point, bool strays, Error *error)
{
    Ball ball = new_ball(run);
    const bool placed = find_place_near(run, &ball, point, strays);
    return let_go(run, &ball, placed, error);
}

bool drop_put_back(Run *run, const Ball *ball, Error *error)
{
    for (int i = 0; i < run->dropped.count; i++) {
        if (run->dropped.ids[i] == ball->id)
            return let_go(run, ball, true, error);
    }
    return world_add_ball(run_world(run), ball) || FAIL_MEMORY(error);
}

/* NULL if it has gone, as down a drain. */
static const Ball *dropped_ball(const Run *run, int index)
{
    const int ball = world_find_ball(run_world(run), run->dropped.ids[index]);
    return ball == NO_BALL ? NULL : &run_world(run)->balls[ball];
}

int drop_count(const Run *run)
{
    int count = 0;
    for (int i = 0; i < run->dropped.count; i++)
        count += dropped_ball(run, i) != NULL;
    return count;
}

static Vec2 rounded(Vec2 vector, int decimals)
{
    return (Vec2){number_round(vector.x, decimals), number_round(vector.y, decimals)};
}

/* A scene may not start with an overlap, as the balls of a pile have, or as this one may have with
 * something at its start. So it takes the first free place on a spiral round where it is. */
static bool write_ball(Ball ball, World *start, Text *lines)
{
    const double golden_angle = PI * (3 - sqrt(5));
    const int decimals = 3 - (int)floor(log10(ball.radius) + 0.7);
    const Vec2 place = ball.centre.position;
    int tried = 0;
    do {
        const Vec2 stray = vec_polar(0.01 * tried * ball.radius, PI / 2 + golden_angle * tried);
        ball.centre.position = rounded(vec_add(place, stray), decimals);
    } while (!world_has_room(start, &ball) && ++tried < KEEPING_TRIES);
    Statement statement = statement_at(STATEMENT_BALL, ball.centre.position);
    const Vec2 velocity = rounded(ball.centre.velocity, decimals - 1);
    const struct {
        SceneKey key;
        double value;
    } pairs[] = {{SK_RADIUS, ball.radius},
                 {SK_MASS, ball.mass},
                 {SK_VX, velocity.x},
                 {SK_VY, velocity.y},
                 {SK_SPIN, number_round(ball.spin, 2)},
                 {SK_BALL_COLOR, ball.color}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i].value != SCENE_KEYS[pairs[i].key].fallback)
            statement_set(&statement, pairs[i].key, pairs[i].value);
    }
    statement_write(&statement, lines);
    text_add(lines, "\n");
    return !lines->failed && world_add_ball(start, &ball);
}

static int compare_heights(const void *one, const void *other)
{
    const Ball *a = one;
    const Ball *b = other;
    const double rise = a->centre.position.y - b->centre.position.y;
    return rise == 0 ? a->id - b->id : (rise > 0) - (rise < 0);
}

/* The lowest goes first, so that each has room above it if it must move aside. */
static bool write_balls(const Run *run, World *start, Text *lines)
{
    Ball *balls = array_new(run->dropped.count, sizeof *balls);
    if (!balls)
        return false;
    int count = 0;
    for (int i = 0; i < run->dropped.count; i++) {
        const Ball *ball = dropped_ball(run, i);
        if (ball)
            balls[count++] = *ball;
    }
    qsort(balls, (size_t)count, sizeof *balls, compare_heights);
    bool good = true;
    for (int i = 0; good && i < count; i++)
        good = write_ball(balls[i], start, lines);
    free(balls);
    return good;
}

bool drop_keep(Run *run, Notices *notices, Error *error)
{
    World start = {0};
    Text lines = {0};
    bool good = world_copy(&start, &run->drawing.start) && write_balls(run, &start, &lines);
    good = ((good && world_copy(&start, &run->drawing.start)) || FAIL_MEMORY(error)) &&
           drawing_add_line(&run->drawing, &start, text_slice(&lines), error) &&
           (run_restart(run, notices) || FAIL_MEMORY(error));
    text_free(&lines);
    world_free(&start);
    return good;
}
