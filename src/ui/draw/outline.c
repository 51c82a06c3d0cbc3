#include "ui/draw/outline.h"

#include "render/world/pen.h"
#include "scene/edit/edit.h"
#include "scene/parts/parts.h"

/* m; where a ball of the scene is now, or else where it starts. They are numbered from 1. */
static Vec2 place_of_ball(const Run *run, int number)
{
    const Ball *ball = run_scene_ball(run, number);
    return (ball ? ball : &run->drawing.start.balls[number - 1])->centre.position;
}

/* One end of a link. False if the scene has no such ball. */
static bool find_end(const Statement *link, SceneKey end, const Run *run, Vec2 *place)
{
    const Scene *scene = &run->drawing.scene;
    int number = (int)statement_get(link, end);
    Error error;
    if (statement_has_name(link, end) &&
        !scene_find_ball(scene, statement_name(link, end), &number, &error))
        return false;
    if (number > scene->ball_count)
        return false;
    *place = number > 0 ? place_of_ball(run, number) : statement_vec(link, SK_X, SK_Y);
    return true;
}

static bool find_ends(const Statement *link, const Run *run, Vec2 *near, Vec2 *far)
{
    return find_end(link, SK_BALL, run, near) && find_end(link, SK_BALL2, run, far);
}

/* Without a size, a crowd takes the rest of the room. */
static Box box_of(const Statement *statement, const Run *run)
{
    const Vec2 corner = statement_vec(statement, SK_X, SK_Y);
    const Vec2 rest = vec_sub(run_world(run)->stage->size, corner);
    const Vec2 size = {statement_get_or(statement, SK_WIDTH, rest.x),
                       statement_get_or(statement, SK_HEIGHT, rest.y)};
    return (Box){corner, vec_add(corner, size)};
}

static void draw_box(const Pen *pen, Box box)
{
    const Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    for (int i = 0; i < 4; i++)
        pen_line(pen, corners[i], corners[(i + 1) % 4]);
}

static void draw_circle(const Pen *pen, Vec2 centre, double radius)
{
    if (radius * pen->camera->scale.y < 1)
        pen_add(pen, (Shape){SHAPE_MARK, .mark = {pen_place(pen, centre), 'O', 1}});
    else
        pen_arc(pen, &(Arc){centre, radius, 360 * DEGREE, {1, 0}, {1, 0}});
}

static void draw_fixture(const Pen *pen, const Fixture *fixture)
{
    if (fixture->kind == FIXTURE_ARC)
        pen_arc(pen, &fixture->arc);
    else if (fixture->length > 0)
        pen_line(pen, fixture->origin, fixture_end(fixture));
    else
        draw_circle(pen, fixture->origin, fixture->radius);
    if (fixture->kind == FIXTURE_HINGED)
        pen_disc(pen, DISC_PIVOT, fixture_point(fixture, fixture->pivot.share), 0, 0);
}

static void draw_pulley(const Pen *pen, const Statement *pulley, const Run *run)
{
    const Vec2 points[] = {statement_vec(pulley, SK_X, SK_Y),
                           statement_has(pulley, SK_X2) ? statement_vec(pulley, SK_X2, SK_Y2)
                                                        : statement_vec(pulley, SK_X, SK_Y)};
    pen_line(pen, points[0], points[1]);
    for (int end = 0; end < 2; end++) {
        Vec2 ball;
        if (find_end(pulley, end ? SK_BALL2 : SK_BALL, run, &ball))
            pen_line(pen, points[end], ball);
        draw_circle(pen, points[end], 0);
    }
}

/* m; the tip of a short arrow from the ball that it pushes. */
static Vec2 force_tip(const Statement *force, const Run *run, Vec2 ball)
{
    const Vec2 way = separation_of(statement_vec(force, SK_FX, SK_FY), 0).normal;
    return vec_step(ball, way, box_size(run->extent).x / 12);
}

void outline_draw(const Overlay *overlay, const Statement *statement)
{
    const Pen pen = {overlay->picture, overlay->camera, {.ink = BOLD_INK}};
    Vec2 near = statement_vec(statement, SK_X, SK_Y);
    Vec2 far = statement_vec(statement, SK_X2, SK_Y2);
    if (statement_is_fixture(statement)) {
        const Fixture fixture = build_fixture(statement);
        draw_fixture(&pen, &fixture);
    } else if (statement->kind == STATEMENT_PULLEY) {
        draw_pulley(&pen, statement, overlay->run);
    } else if (statement->kind == STATEMENT_LABEL) {
        if (find_end(statement, SK_BALL, overlay->run, &near))
            pen_line(&pen, near,
                     vec_add(near, (Vec2){pen_metres(
                                              &pen, utf8_width(statement_name(statement, SK_TEXT))),
                                          0}));
    } else if (statement->kind == STATEMENT_FORCE) {
        if (find_end(statement, SK_BALL, overlay->run, &near))
            pen_arrow(&pen, near, force_tip(statement, overlay->run, near));
    } else if (statement_is_link(statement) || statement->kind == STATEMENT_CHAIN) {
        if (statement->kind == STATEMENT_CHAIN || find_ends(statement, overlay->run, &near, &far))
            pen_line(&pen, near, far);
    } else if (statement->kind == STATEMENT_BALL || statement->kind == STATEMENT_SOURCE) {
        draw_circle(&pen, near, build_radius(statement));
    } else if (statement_has_place(statement)) {
        draw_box(&pen, box_of(statement, overlay->run));
    }
}

Vec2 outline_handle(const Statement *statement, const Run *run)
{
    Vec2 near = statement_vec(statement, SK_X, SK_Y);
    Vec2 far = near;
    if (statement_balls(statement) > 0)
        return place_of_ball(
            run, edit_change(&run->drawing.scene, statement, statement).balls.first + 1);
    if (statement->kind == STATEMENT_PLANK || statement->kind == STATEMENT_ARC) {
        const Fixture fixture = build_fixture(statement);
        return fixture_point(&fixture, fixture.kind == FIXTURE_HINGED ? fixture.pivot.share : 0.5);
    }
    if (statement->kind == STATEMENT_LABEL && find_end(statement, SK_BALL, run, &near))
        return near;
    if (statement->kind == STATEMENT_DRAIN)
        far = box_of(statement, run).high;
    else if (statement->kind == STATEMENT_FORCE && find_end(statement, SK_BALL, run, &near))
        far = force_tip(statement, run, near);
    else if (statement_is_link(statement) && statement->kind != STATEMENT_PULLEY)
        find_ends(statement, run, &near, &far);
    return vec_mean(near, far);
}
