#include "render/scenery.h"

#include "render/curve.h"
#include "render/disc.h"
#include "render/hue.h"
#include "render/solid.h"
#include "render/stroke.h"
#include "render/typeset.h"

/* A solid plank is this share of the room's height thick, within limits in rows. A thinner one
 * would break up, for a block character cannot show a stripe through the middle of its cell. */
static const double PLANK_THICKNESS = 1.0 / 58;
static const double THINNEST_PLANK = 0.6;
static const double THICKEST_PLANK = 1;

static void draw_walls(const Pane *pane, Rect frame)
{
    enum { CEILING, SIDE_LEFT, SIDE_RIGHT, FLOOR, PARTS };
    static const Rune GLYPHS[][PARTS] = {
        [GLYPHS_ASCII] = {'_', '|', '|', '='},
        [GLYPHS_BRAILLE] = {0x28c0, 0x28b8, 0x2847, 0x281b},
    };
    const Rect parts[PARTS] = {
        [CEILING] = {frame.left, frame.top - 1, frame.columns, 1},
        [SIDE_LEFT] = {frame.left - 1, frame.top, 1, frame.rows},
        [SIDE_RIGHT] = {frame.left + frame.columns, frame.top, 1, frame.rows},
        [FLOOR] = {frame.left - 1, frame.top + frame.rows, frame.columns + 2, 1},
    };
    const Ink ink = {INK_DEFAULT, WEIGHT_DIM, LAYER_STAGE};
    for (int part = 0; part < PARTS; part++)
        pane_fill(pane, parts[part], GLYPHS[pane->glyphs][part], ink);
}

static void paint_walls(const Pane *pane, Rect frame)
{
    const Vec2 low = {frame.left, frame.top};
    const Vec2 high = {frame.left + frame.columns, frame.top + frame.rows};
    const Ink ink = {color_toned(INK_DEFAULT, TONE_FAINTEST), WEIGHT_NORMAL, LAYER_STAGE};
    solid_box(pane, (Vec2){low.x - 1, low.y - 0.5}, (Vec2){high.x + 1, low.y}, ink);
    solid_box(pane, (Vec2){low.x - 1, low.y}, (Vec2){low.x, high.y}, ink);
    solid_box(pane, (Vec2){high.x, low.y}, (Vec2){high.x + 1, high.y}, ink);
    solid_box(pane, (Vec2){low.x - 1, high.y}, (Vec2){high.x + 1, high.y + 0.5}, ink);
}

static Pen plank_pen(const Pane *pane, const Camera *camera, const Stage *stage)
{
    Pen pen = {.pane = pane, .camera = camera, .ink.layer = LAYER_STAGE};
    if (pane->glyphs == GLYPHS_BLOCKS) {
        const double rows = clamp(PLANK_THICKNESS * stage->size.y * camera->scale.y, THINNEST_PLANK,
                                  THICKEST_PLANK);
        pen.brush = (Vec2){0.75 * rows, rows / 2};
    }
    return pen;
}

static void draw_round(const Pen *pen, const Fixture *fixture)
{
    const DiscKind kind = fixture->kind == FIXTURE_PEG ? DISC_PEG : DISC_ATTRACTOR;
    disc_draw(pen->pane, &(Disc){kind, camera_to_screen(pen->camera, fixture->origin),
                                 vec_scale(pen->camera->scale, fixture->radius), 0, pen->ink});
}

static void draw_fixture(Pen pen, const World *world, int index)
{
    const Fixture fixture = world_fixture(world, index);
    const bool is_matte = pen.pane->glyphs == GLYPHS_BLOCKS && fixture.kind != FIXTURE_ATTRACTOR;
    pen.ink.color =
        is_matte ? color_toned(fixture.color, TONE_MATTE) : hue_for(pen.pane, fixture.color);
    if (fixture.kind == FIXTURE_PLANK || fixture.kind == FIXTURE_HINGED)
        curve_line(&pen, fixture.origin, fixture_end(&fixture));
    else if (fixture.kind == FIXTURE_ARC)
        curve_arc(&pen, &fixture.arc);
    else
        draw_round(&pen, &fixture);
}

static void draw_pivot(const Pen *pen, const Fixture *hinged)
{
    const Vec2 place = camera_to_screen(pen->camera, fixture_point(hinged, hinged->pivot.share));
    const Ink ink = {hue_for(pen->pane, INK_DEFAULT), WEIGHT_NORMAL, LAYER_STAGE};
    const double rows = 2 * pen->brush.y - 0.2;
    if (pen->pane->glyphs == GLYPHS_BLOCKS)
        solid_disc(pen->pane,
                   &(Disc){DISC_PEG, {place.x, place.y + pen->brush.y}, {2 * rows, rows}, 0, ink});
    else
        pane_put_at(pen->pane, place, '@', ink);
}

/* Sources and drains are not solid, so they are drawn fainter than planks. */
static Pen faint_pen(Pen pen, Color color)
{
    pen.ink = (Ink){.color = pen.pane->glyphs == GLYPHS_BLOCKS ? color_toned(color, TONE_FAINTER)
                                                               : color};
    return pen;
}

/* Three characters, for a funnel too small for strokes. `back` points away from its mouth. */
static void put_spout(const Pen *pen, Vec2 place, Vec2 back)
{
    const bool upright = fabs(back.y) >= fabs(back.x);
    const char *glyphs = upright ? (back.y > 0 ? "\\v/" : "/^\\") : (back.x > 0 ? "<==" : "==>");
    const int left = cell_index(place.x) + (upright ? -1 : back.x > 0 ? 2 : -4);
    const int row = cell_index(place.y) + (upright ? (back.y > 0 ? -1 : 1) : 0);
    for (int i = 0; i < 3; i++)
        pane_put(pen->pane, left + i, row, (Rune)glyphs[i], pen->ink);
}

/* A funnel that points the way that its balls go. */
static void draw_source(const Pen *plank, const Source *source)
{
    const Pen pen = faint_pen(*plank, INK_DEFAULT);
    const Particle *start = &source->ball.centre;
    const double size = greater(source->ball.radius, 1 / pen.camera->scale.x);
    const Vec2 back = separation_of(vec_scale(start->velocity, -1), 0).normal;
    if (pen.pane->glyphs == GLYPHS_ASCII && size * pen.camera->scale.x < 2) {
        put_spout(&pen, camera_to_screen(pen.camera, start->position), back);
        return;
    }
    const double depth = lesser(2.2 * size, size + 1.2 / pen.camera->scale.x);
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 out = vec_scale(vec_left(back), side);
        const Vec2 lip = vec_step(start->position, out, size + 0.6 / pen.camera->scale.x);
        curve_line(&pen, lip, vec_step(vec_step(lip, back, depth), out, depth / 2));
    }
}

static void draw_cup_side(const Pen *pen, Vec2 from, Vec2 to, const char *dot)
{
    const Vec2 a = camera_to_screen(pen->camera, from);
    const Vec2 b = camera_to_screen(pen->camera, to);
    if (pen->pane->glyphs != GLYPHS_BLOCKS) {
        stroke_pattern(pen->pane, a, b, dot, pen->ink);
        return;
    }
    /* On the grid of half cells, where the corners come out clean. */
    const Vec2 low = {floor(2 * a.x - 0.5) / 2, floor(2 * b.y + 0.5) / 2};
    const Vec2 high = {floor(2 * b.x + 1.5) / 2, floor(2 * a.y + 1.5) / 2};
    solid_box(pen->pane, low, high, pen->ink);
}

/* A cup. */
static void draw_drain(const Pen *plank, const Drain *drain)
{
    const Pen pen = faint_pen(*plank, drain->color);
    const Box box = drain->box;
    const double bottom = lesser(box.low.y + 0.5 / pen.camera->scale.y, box.high.y);
    const Vec2 left = {box.low.x, bottom};
    const Vec2 right = {box.high.x, bottom};
    draw_cup_side(&pen, left, right, ".");
    draw_cup_side(&pen, left, (Vec2){box.low.x, box.high.y}, ":");
    draw_cup_side(&pen, right, box.high, ":");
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
    const Pen pen = plank_pen(pane, camera, stage);
    for (int i = 0; i < stage->source_count; i++)
        draw_source(&pen, &stage->sources[i]);
    for (int i = 0; i < stage->drain_count; i++)
        draw_drain(&pen, &stage->drains[i]);
    for (int i = 0; i < stage->fixture_count; i++)
        draw_fixture(pen, world, i);
    for (int i = 0; i < stage->hinge_count; i++)
        draw_pivot(&pen, &stage->fixtures[stage->hinges[i].fixture]);
    if (stage->walls && pane->glyphs == GLYPHS_BLOCKS)
        paint_walls(pane, camera->frame);
    else if (stage->walls)
        draw_walls(pane, camera->frame);
    for (int i = 0; i < stage->drain_count; i++)
        draw_count(&pen, &stage->drains[i], world_drained(world, i));
}
