#include "render/world/scenery.h"

#include "render/typeset.h"
#include "render/world/pen.h"

static const double PLANK_THICKNESS = 1.0 / 77; /* of the square root of the room's area */

/* Chevrons on a belt are at least so many columns apart, and so many seconds of its travel, or they
 * would seem to run backward. */
static const double CHEVRON_COLUMNS = 6;
static const double CHEVRON_SECONDS = 0.12;
enum { MOST_CHEVRONS = 500 };

static const double LEAST_TRACK =
    2.5; /* columns, across its plank, which would hide a shorter one */

/* A peg lights up for so long after a blow, unless there are more balls than this. */
static const double FLASH_SECONDS = 0.15;
enum { FLASHING_BALLS = 60 };

/* They run with the surface, and point the way that it goes. */
static void draw_belt(Pen pen, const World *world, const Fixture *belt)
{
    const double length =
        belt->kind == FIXTURE_ARC ? belt->arc.radius * belt->arc.turn : belt->length;
    const double pitch = greater(greater(pen_metres(&pen, CHEVRON_COLUMNS), length / MOST_CHEVRONS),
                                 CHEVRON_SECONDS * fabs(belt->belt));
    const double turns = belt->belt * world_drive_time(world) / pitch;
    const double rows = clamp(pen.style.width, 0.4, 0.8);
    pen.style.ink = (Ink){.color = INK_DEFAULT};
    for (int i = 0; (i + turns - floor(turns)) * pitch < length; i++) {
        Vec2 point = fixture_point(belt, (i + turns - floor(turns)) * pitch / length);
        const Vec2 way = vec_scale(fixture_belt_velocity(belt, point), world->clock.direction);
        point.y -= 0.4 * rows / pen.camera->scale.y;
        pen_round(&pen, SHAPE_CHEVRON, DISC_PEG, point, rows / pen.camera->scale.y,
                  atan2(way.y, way.x));
    }
}

/* The way that the plank's middle can go, with a bar at each stop. Without one it is a stub. */
static void draw_track(const Pen *plank, const Fixture *start)
{
    const Slide *slide = &start->slide;
    const double swing = fabs(slide->amplitude);
    const double limits[] = {slide->mass > 0 ? slide->least : -swing,
                             slide->mass > 0 ? slide->most : swing};
    const double across = fabs(vec_cross(start->axis, slide->direction));
    if (across < 0.1 || across * (limits[1] - limits[0]) < pen_metres(plank, LEAST_TRACK))
        return;
    const Vec2 middle = fixture_point(start, 0.5);
    const Vec2 bar = vec_scale(vec_left(slide->direction), pen_metres(plank, 1.2));
    const Pen dotted = {plank->pane, plank->camera, {.ink = DIM_INK, STROKE_TRAIL, .fade = 0.45F}};
    const Pen solid = {plank->pane, plank->camera, {.ink = DIM_INK}};
    for (int side = 0; side < 2; side++) {
        const bool stops = isfinite(limits[side]);
        const Vec2 end = vec_step(middle, slide->direction,
                                  stops ? limits[side] : copysign(start->length / 2, limits[side]));
        pen_line(&dotted, middle, end);
        if (stops)
            pen_line(&solid, vec_sub(end, bar), vec_add(end, bar));
    }
}

/* Whether a ball has just left it. */
static bool is_struck(const World *world, const Fixture *peg)
{
    for (int i = 0; world->ball_count <= FLASHING_BALLS && i < world->ball_count; i++) {
        const Particle *centre = &world->balls[i].centre;
        const Separation apart = fixture_separation(peg, centre->position, world->balls[i].radius);
        const double leaving = vec_dot(apart.normal, centre->velocity);
        if (apart.gap < FLASH_SECONDS * leaving && apart.gap < world->balls[i].radius &&
            leaving > 1e-3)
            return true;
    }
    return false;
}

static void draw_fixture(Pen pen, const World *world, int index)
{
    const Fixture fixture = world_fixture(world, index);
    pen.style.ink.color = fixture.color;
    if (fixture.kind == FIXTURE_PEG && is_struck(world, &fixture))
        pen.style.ink = (Ink){INK_YELLOW, WEIGHT_BOLD, LAYER_STAGE};
    if (fixture.kind == FIXTURE_PLANK || fixture_moves(&fixture))
        pen_line(&pen, fixture.origin, fixture_end(&fixture));
    else if (fixture.kind == FIXTURE_ARC)
        pen_arc(&pen, &fixture.arc);
    else
        pen_disc(&pen, fixture.kind == FIXTURE_PEG ? DISC_PEG : DISC_ATTRACTOR, fixture.origin,
                 fixture.radius, 0);
    if (fixture.belt != 0)
        draw_belt(pen, world, &fixture);
}

static Pen vessel_pen(Pen pen, Color color)
{
    pen.style.ink = (Ink){.color = color};
    pen.style.stroke = STROKE_VESSEL;
    return pen;
}

/* A funnel that points the way that its balls go. */
static void draw_source(const Pen *plank, const Source *source)
{
    const Pen pen = vessel_pen(*plank, INK_DEFAULT);
    const Particle *start = &source->ball.centre;
    const Vec2 back = separation_of(vec_scale(start->velocity, -1), 0).normal;
    const Funnel funnel = {pen_place(&pen, start->position), atan2(back.y, back.x),
                           greater(source->ball.radius * pen.camera->scale.x, 1)};
    pen_add(&pen, (Shape){SHAPE_FUNNEL, .funnel = funnel});
}

static void draw_drain(const Pen *plank, const Drain *drain)
{
    const Pen pen = vessel_pen(*plank, drain->color);
    pen_add(&pen, (Shape){SHAPE_CUP, .box = pen_box(&pen, drain->box)});
}

static void draw_walls(const Pane *pane, const Camera *camera)
{
    const Pen pen = {pane, camera, {.ink = {INK_DEFAULT, WEIGHT_DIM, LAYER_STAGE}}};
    pen_add(&pen, (Shape){SHAPE_WALLS, .walls = {pen_box(&pen, camera->view), camera->frame}});
}

/* Whether any plank or peg, or the paint that hangs below one, is in these cells. */
static bool is_crossed(const Pen *pen, const World *world, Rect cells)
{
    for (int i = 0; i < world->stage->fixture_count; i++) {
        const Fixture fixture = world_fixture(world, i);
        for (int column = cells.left; column < cells.left + cells.columns; column++) {
            Vec2 point = camera_to_world(pen->camera, column, cells.top);
            point.y += 0.3 / pen->camera->scale.y;
            if (!fixture_moves(&fixture) &&
                fixture_separation(&fixture, point, 0).gap * pen->camera->scale.y < 0.6)
                return true;
        }
    }
    return false;
}

/* In the middle of what can be seen of the drain, and clear of the cup's bottom; or if a plank is
 * there, in the first free row of the next two. */
static void draw_count(const Pen *pen, const World *world, int drain)
{
    const Rect pane = pen->pane->rect;
    const Box box = pen_box(pen, world->stage->drains[drain].box);
    if (box.high.x < 0 || box.low.x > pane.columns || box.high.y < 0 || box.low.y > pane.rows)
        return;
    char text[24];
    format_into(text, sizeof text, "%lld", world_drained(world, drain));
    const int width = slice_of(text).length;
    const double middle = (greater(box.low.x, 0) + lesser(box.high.x, pane.columns)) / 2;
    const double height =
        lesser((greater(box.low.y, 0) + lesser(box.high.y, pane.rows)) / 2, box.high.y - 1.5);
    Rect place = {int_clamp(cell_index(middle - width / 2.0 + 0.5), 0, pane.columns - width),
                  int_max(cell_index(height), 0), width, 1};
    for (int step = 0; step < 2 && place.top + 1 < pane.rows && is_crossed(pen, world, place);
         step++)
        place.top++;
    pane_text(pen->pane, place.left, place.top, text, BOLD_INK);
}

/* Planks grow with the picture, but not so far as to dwarf a stream of small balls. */
static double plank_rows(const Stage *stage, const Camera *camera)
{
    static const double SLIM_ROWS = 0.55;
    double rows = PLANK_THICKNESS * sqrt(stage->size.x * stage->size.y) * camera->scale.y;
    for (int i = 0; i < stage->source_count; i++)
        rows =
            lesser(rows, greater(0.8 * stage->sources[i].ball.radius * camera->scale.y, SLIM_ROWS));
    return rows;
}

void scenery_draw(const Pane *pane, const Camera *camera, const World *world)
{
    const Stage *stage = world->stage;
    const Style plank = {.ink = {.color = INK_DEFAULT, .layer = LAYER_STAGE},
                         .stroke = STROKE_PLANK,
                         .width = (float)plank_rows(stage, camera)};
    const Pen pen = {pane, camera, plank};
    for (int i = 0; i < stage->source_count; i++)
        draw_source(&pen, &stage->sources[i]);
    for (int i = 0; i < stage->drain_count; i++)
        draw_drain(&pen, &stage->drains[i]);
    for (int i = 0; i < stage->fixture_count; i++) {
        const Fixture *fixture = &stage->fixtures[i];
        if (fixture->kind == FIXTURE_SLIDING)
            draw_track(&pen, fixture);
    }
    for (int i = 0; i < stage->fixture_count; i++)
        draw_fixture(pen, world, i);
    for (int i = 0; i < stage->fixture_count; i++) {
        const Fixture *fixture = &stage->fixtures[i];
        if (fixture->kind == FIXTURE_HINGED)
            pen_disc(&pen, DISC_PIVOT, fixture_point(fixture, fixture->pivot.share), 0, 0);
    }
    if (stage->walls)
        draw_walls(pane, camera);
    for (int i = 0; i < stage->drain_count; i++)
        draw_count(&pen, world, i);
}
