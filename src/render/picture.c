#include "render/picture.h"

#include "render/disc.h"
#include "render/stroke.h"

enum {
    CROWD = 12, /* more balls than this are drawn as grains */
    COILS = 9,
};

/* m/s²; a spring that this acceleration would not stretch to twice its length hardly gives under
 * gravity, and is drawn as a string. */
static const double STRING_STIFFNESS = 5000;

static void draw_walls(const Pane *pane, Rect frame)
{
    enum { CEILING, SIDE_LEFT, SIDE_RIGHT, FLOOR, PARTS };
    static const Rune GLYPHS[][PARTS] = {
        [GLYPHS_ASCII] = {'_', '|', '|', '='},
        [GLYPHS_BRAILLE] = {0x28c0, 0x28b8, 0x2847, 0x281b},
        [GLYPHS_BLOCKS] = {0x2581, 0x2590, 0x258c, 0x2580},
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

static Disc disc_at(const Camera *camera, DiscKind kind, Vec2 centre, double radius, Ink ink)
{
    return (Disc){kind, camera_to_screen(camera, centre), vec_scale(camera->scale, radius), 0, ink};
}

static void draw_fixture(const Pane *pane, const Camera *camera, const Fixture *fixture)
{
    const Ink ink = {fixture->color, WEIGHT_NORMAL, LAYER_STAGE};
    if (fixture->kind == FIXTURE_PLANK) {
        stroke_line(pane, camera_to_screen(camera, fixture->origin),
                    camera_to_screen(camera, fixture_end(fixture)), ink);
        return;
    }
    const DiscKind kind = fixture->kind == FIXTURE_PEG ? DISC_PEG : DISC_ATTRACTOR;
    const Disc disc = disc_at(camera, kind, fixture->origin, fixture->radius, ink);
    disc_draw(pane, &disc);
}

/* A fixed number of coils, which spread as the spring stretches. */
static void draw_zigzag(const Pane *pane, const Camera *camera, Vec2 from, Vec2 to, Ink ink)
{
    const Vec2 span = vec_sub(to, from);
    const Vec2 side = vec_scale(vec_left(span), 0.6 / camera->scale.y / vec_length(span));
    Vec2 last = camera_to_screen(camera, from);
    for (int corner = 0; corner <= 2 * COILS; corner++) {
        const Vec2 along = vec_step(from, span, (corner + 0.5) / (2 * COILS));
        const Vec2 point = corner == 2 * COILS ? to : vec_step(along, side, corner % 2 ? 1 : -1);
        const Vec2 next = camera_to_screen(camera, point);
        stroke_line(pane, last, next, ink);
        last = next;
    }
}

static const char *coil_pattern(Vec2 span)
{
    if (fabs(span.y) > fabs(span.x))
        return "Z";
    return fabs(span.x) < 1.5 * COILS ? "W" : "/\\";
}

static void draw_spring(const Pane *pane, const Camera *camera, const Link *spring,
                        const Ball *ball)
{
    const Separation apart =
        separation_of(vec_sub(ball->centre.position, spring->anchor), ball->radius);
    const Vec2 hook = vec_step(spring->anchor, apart.normal, greater(apart.gap, 0));
    const Vec2 from = camera_to_screen(camera, spring->anchor);
    const Vec2 to = camera_to_screen(camera, hook);
    const Ink ink = {.color = INK_GREEN};
    if (spring->stiffness * spring->length > STRING_STIFFNESS * ball->mass)
        stroke_line(pane, from, to, DIM_INK);
    else if (pane->glyphs == GLYPHS_ASCII)
        stroke_pattern(pane, from, to, coil_pattern(vec_sub(to, from)), ink);
    else if (apart.gap > 0)
        draw_zigzag(pane, camera, spring->anchor, hook, ink);
    pane_put_at(pane, from, '+', PLAIN_INK);
}

void picture_stage(const Pane *pane, const Camera *camera, const World *world)
{
    const Stage *stage = world->stage;
    for (int i = 0; i < stage->link_count; i++)
        draw_spring(pane, camera, &stage->links[i], &world->balls[stage->links[i].ball]);
    for (int i = 0; i < stage->fixture_count; i++)
        draw_fixture(pane, camera, &stage->fixtures[i]);
    if (stage->walls)
        draw_walls(pane, camera->frame);
}

void picture_balls(const Pane *pane, const Camera *camera, const World *world)
{
    const DiscKind kind = world->ball_count > CROWD ? DISC_GRAIN : DISC_BALL;
    for (int i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        /* Not bold: switching that on and off would be a third of the bytes of a frame. */
        const Ink ink = {ball->color, WEIGHT_NORMAL, LAYER_BALL};
        Disc disc = disc_at(camera, kind, ball->centre.position, ball->radius, ink);
        disc.angle = ball->angle;
        disc_draw(pane, &disc);
    }
}
