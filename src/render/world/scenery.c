#include "render/world/scenery.h"

#include "render/typeset.h"
#include "render/world/pen.h"

static const double PLANK_THICKNESS = 1.0 / 58; /* of the room's height */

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

/* In the middle of what can be seen of the drain, and clear of the cup's bottom. */
static void draw_count(const Pen *pen, const Drain *drain, long long count)
{
    const Rect pane = pen->pane->rect;
    const Vec2 low = camera_to_screen(pen->camera, drain->box.low);
    const Vec2 high = camera_to_screen(pen->camera, drain->box.high);
    if (high.x < 0 || low.x > pane.columns || low.y < 0 || high.y > pane.rows)
        return;
    char text[24];
    format_into(text, sizeof text, "%lld", count);
    const int width = slice_of(text).length;
    const double middle = (greater(low.x, 0) + lesser(high.x, pane.columns)) / 2;
    const double height = lesser((greater(high.y, 0) + lesser(low.y, pane.rows)) / 2, low.y - 1.5);
    const int column = int_clamp(cell_index(middle - width / 2.0 + 0.5), 0, pane.columns - width);
    pane_text(pen->pane, column, int_max(cell_index(height), 0), text, BOLD_INK);
}

void scenery_draw(const Pane *pane, const Camera *camera, const World *world)
{
    const Stage *stage = world->stage;
    const Style plank = {.ink = {.color = INK_DEFAULT, .layer = LAYER_STAGE},
                         .stroke = STROKE_PLANK,
                         .width = (float)(PLANK_THICKNESS * stage->size.y * camera->scale.y)};
    const Pen pen = {pane, camera, plank};
    for (int i = 0; i < stage->source_count; i++)
        draw_source(&pen, &stage->sources[i]);
    for (int i = 0; i < stage->drain_count; i++)
        draw_drain(&pen, &stage->drains[i]);
    for (int i = 0; i < stage->fixture_count; i++)
        draw_fixture(pen, world, i);
    for (int i = 0; i < stage->hinge_count; i++) {
        const Fixture *hinged = &stage->fixtures[stage->hinges[i].fixture];
        pen_disc(&pen, DISC_PIVOT, fixture_point(hinged, hinged->pivot.share), 0, 0);
    }
    if (stage->walls)
        draw_walls(pane, camera);
    for (int i = 0; i < stage->drain_count; i++)
        draw_count(&pen, &stage->drains[i], world_drained(world, i));
}
