#include "ui/pointing.h"

#include "base/number.h"
#include "scene/build.h"

/* Rows. Snapping reaches the neighbouring cells; deleting, anything that shows in the cell. */
static const double SNAP_REACH = 1.1;
static const double TARGET_REACH = 0.9;

/* Columns; how far outside a ball a click still takes it. */
static const double GRAB_REACH = 3;

/* More decimals for an end that is snapped to: any step left between the planks is too small to
 * feel, and the number is still short. */
enum { SNAP_DECIMALS = 4 };

int pointing_decimals(const Camera *camera)
{
    return (int)ceil(log10(1.5 * greater(camera->scale.x, camera->scale.y)));
}

static Vec2 rounded(Vec2 point, int decimals)
{
    return (Vec2){number_round(point.x, decimals), number_round(point.y, decimals)};
}

Vec2 pointing_place(const Camera *camera, int column, int row)
{
    const int decimals = pointing_decimals(camera);
    const Vec2 point = rounded(camera_to_world(camera, column, row), decimals);
    const Box view = camera->view;
    const Vec2 inside = {clamp(point.x, view.low.x, view.high.x),
                         clamp(point.y, view.low.y, view.high.y)};
    return rounded(inside, decimals + SNAP_DECIMALS);
}

bool pointing_snap(const Camera *camera, const Stage *stage, Vec2 *point)
{
    const Vec2 cursor = *point;
    double reach = SNAP_REACH / camera->scale.y;
    bool snapped = false;
    for (int i = 0; i < 2 * stage->fixture_count; i++) {
        const Fixture *fixture = &stage->fixtures[i / 2];
        const Vec2 end = i % 2 ? fixture_end(fixture) : fixture->origin;
        if (fixture->kind == FIXTURE_PLANK && vec_distance(end, cursor) < reach) {
            reach = vec_distance(end, cursor);
            *point = rounded(end, pointing_decimals(camera) + SNAP_DECIMALS);
            snapped = true;
        }
    }
    return snapped;
}

/* Whether something at this gap is the nearest so far. */
static bool is_nearer(double gap, double *nearest)
{
    if (gap >= *nearest)
        return false;
    *nearest = gap;
    return true;
}

static int nearer_ball(const World *world, Vec2 point, double reach)
{
    int nearest = -1;
    for (int i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        if (is_nearer(vec_distance(ball->centre.position, point) - ball->radius, &reach))
            nearest = i;
    }
    return nearest;
}

int pointing_ball(const Camera *camera, const World *world, Vec2 point)
{
    return nearer_ball(world, point, GRAB_REACH / camera->scale.x);
}

Target pointing_target(const Camera *camera, const Drawing *drawing, const World *world, Vec2 point)
{
    const Scene *scene = &drawing->scene;
    double nearest = TARGET_REACH / camera->scale.y;
    Target target = {NULL, -1};
    for (int i = 0; i < scene->count; i++) {
        const Statement *spring = &scene->statements[i];
        const Vec2 anchor = {statement_get(spring, SK_X), statement_get(spring, SK_Y)};
        if (spring->kind == STATEMENT_SPRING && is_nearer(vec_distance(anchor, point), &nearest))
            target.statement = spring;
    }
    for (int i = 0; i < world->stage->fixture_count; i++) {
        const Fixture fixture = world_fixture(world, i);
        if (is_nearer(fixture_separation(&fixture, point, 0).gap, &nearest))
            target.statement = build_fixture_source(scene, i);
    }
    const int ball = nearer_ball(world, point, nearest);
    if (ball < 0)
        return target;
    const int origin = world->balls[ball].origin;
    return origin != NO_BALL ? (Target){build_ball_source(scene, origin), -1}
                             : (Target){NULL, ball};
}
