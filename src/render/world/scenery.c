#include "render/world/scenery.h"

#include "render/typeset.h"
#include "render/world/pen.h"

static const double PLANK_THICKNESS = 1.0 / 77; /* of the square root of the room's area */

static void draw_fixture(Pen pen, const World *world, int index)
{
    const Fixture fixture = world_fixture(world, index);
    pen.style.ink.color = fixture.color;
    if (fixture.kind == FIXTURE_PLANK || fixture.kind == FIXTURE_HINGED)
        pen_line(&pen, fixture.origin, fixture_end(&fixture));
    else if (fixture.kind == FIXTURE_ARC)
        pen_arc(&pen, &fixture.arc);
    else
        pen_disc(&pen, fixture.kind == FIXTURE_PEG ? DISC_PEG : DISC_ATTRACTOR, fixture.origin,
                 fixture.radius, 0);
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
            if (fixture.kind != FIXTURE_HINGED &&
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

void scenery_draw(const Pane *pane, const Camera *camera, const World *world)
{
    const Stage *stage = world->stage;
    const Style plank = {
        .ink = {.color = INK_DEFAULT, .layer = LAYER_STAGE},
        .stroke = STROKE_PLANK,
        .width = (float)(PLANK_THICKNESS * sqrt(stage->size.x * stage->size.y) * camera->scale.y)};
    const Pen pen = {pane, camera, plank};
    for (int i = 0; i < stage->source_count; i++)
        draw_source(&pen, &stage->sources[i]);
    for (int i = 0; i < stage->drain_count; i++)
        draw_drain(&pen, &stage->drains[i]);
    for (int i = 0; i < stage->fixture_count; i++)
        draw_fixture(pen, world, i);
    for (int i = 0; i < stage->mount_count; i++) {
        const Fixture *hinged = &stage->fixtures[stage->mounts[i].fixture];
        pen_disc(&pen, DISC_PIVOT, fixture_point(hinged, hinged->pivot.share), 0, 0);
    }
    if (stage->walls)
        draw_walls(pane, camera);
    for (int i = 0; i < stage->drain_count; i++)
        draw_count(&pen, world, i);
}
