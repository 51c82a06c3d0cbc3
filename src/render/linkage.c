#include "render/linkage.h"

#include "render/curve.h"
#include "render/hue.h"
#include "render/solid.h"
#include "render/stroke.h"

/* m/s²; a spring that this acceleration would not stretch to twice its length hardly gives under
 * gravity, and is drawn as a string. */
static const double STRING_STIFFNESS = 5000;

/* Columns; the length at rest that one turn of a coil needs, if it is not to smear. */
static const double TURN_COLUMNS = 3;
static const double LEAD = 0.07; /* the share of a spring at each end that is straight */

/* Rows; a rope that sags less than the glyphs can show is drawn straight. */
static const double LEAST_SAG = 0.25;
static const double LEAST_ASCII_SAG = 0.9;

enum { FEWEST_TURNS = 3, MOST_TURNS = 10, CHORDS_IN_A_TURN = 12 };

typedef struct {
    Vec2 from, to; /* m */
    Vec2 side;     /* m; from the axis to the wire */
    int turns;
} Coil;

/* A helix seen a little from one end, so that it makes loops. With no room for those, a zigzag. */
static void draw_wire(const Pen *pen, const Coil *coil)
{
    const Vec2 span = vec_sub(coil->to, coil->from);
    const double radius = vec_length(coil->side);
    const bool loops = pen->pane->glyphs != GLYPHS_ASCII && radius * pen->camera->scale.x > 2;
    const int chords = coil->turns * (loops ? CHORDS_IN_A_TURN : 4);
    const double reach = clamp(0.36 / coil->turns, 0, radius / vec_length(span));
    const Vec2 tilt = vec_scale(span, loops ? reach : 0);
    Vec2 last = coil->from;
    for (int chord = 1; chord <= chords; chord++) {
        const double along = (double)chord / chords;
        const Vec2 turn = vec_polar(1, 2 * PI * coil->turns * along);
        const Vec2 axis = vec_step(vec_step(coil->from, span, along), tilt, 1 - turn.x);
        const Vec2 next = vec_step(axis, coil->side, turn.y);
        if (loops || chord % 2 == 1 || chord == chords) {
            curve_line(pen, last, next);
            last = next;
        }
    }
}

/* Half a turn to a row, three characters wide. */
static void stack_turns(const Pen *pen, Vec2 from, Vec2 to, bool packed)
{
    static const char *const HALF_TURNS[] = {"`-.", ".-'", "(=)"};
    const int first = cell_index(from.y);
    const int top = int_max(cell_index(lesser(from.y, to.y) + 0.7), 0);
    const int bottom = int_min(cell_index(greater(from.y, to.y) - 0.3), pen->pane->rect.rows - 1);
    for (int row = top; row <= bottom; row++) {
        const double along = clamp((row + 0.5 - from.y) / (to.y - from.y), 0, 1);
        const int column = cell_index(from.x + along * (to.x - from.x));
        const char *glyphs = HALF_TURNS[packed ? 2 : int_wrap(row - first, 2)];
        for (int i = 0; i < 3; i++)
            pane_put(pen->pane, column - 1 + i, row, (Rune)glyphs[i], pen->ink);
    }
}

/* Where the turns are too close for strokes, ASCII has characters that look like them. */
static void draw_coil(const Pen *pen, const Coil *coil)
{
    const Vec2 from = camera_to_screen(pen->camera, coil->from);
    const Vec2 to = camera_to_screen(pen->camera, coil->to);
    const Vec2 half_turn = vec_scale(vec_sub(to, from), 0.5 / coil->turns);
    const bool upright = fabs(half_turn.y) > 0.4 * fabs(half_turn.x);
    const double pitch = upright ? fabs(half_turn.y) : fabs(half_turn.x);
    if (pen->pane->glyphs != GLYPHS_ASCII || pitch > (upright ? 2.5 : 4))
        draw_wire(pen, coil);
    else if (upright)
        stack_turns(pen, from, to, pitch < 0.55);
    else
        stroke_pattern(pen->pane, from, to, pitch < 1 ? "W" : "/\\", pen->ink);
}

/* The number of turns is fixed, so that they spread as the spring stretches. */
static void draw_spring(const Pen *pen, const Link *spring, Vec2 from, Vec2 to, double radius)
{
    const double columns_per_metre = pen->camera->scale.x;
    const Vec2 span = vec_sub(to, from);
    const double rest = spring->length > 0 ? spring->length : 8 * radius;
    const double width = greater(0.7 * radius, 1.3 / columns_per_metre);
    const double turn = greater(TURN_COLUMNS / columns_per_metre, 1.4 * width);
    const Coil coil = {
        .from = vec_step(from, span, LEAD),
        .to = vec_step(to, span, -LEAD),
        .side = vec_scale(vec_left(span), width / vec_length(span)),
        .turns = (int)clamp(rest / turn, FEWEST_TURNS, MOST_TURNS),
    };
    if (!pen_reaches(pen, box_pad(box_include((Box){from, from}, to), 2 * width)))
        return;
    curve_line(pen, from, coil.from);
    curve_line(pen, coil.to, to);
    draw_coil(pen, &coil);
}

/* A parabola of length L over a span d sags by s, where s² = 3 d e / 8 + e² / 4 and e = L - d. That
 * is exact for a rope that is nearly taut, and for one that is folded in two. */
static Vec2 sag_of(const Link *rope, Vec2 span, Vec2 gravity)
{
    const double distance = vec_length(span);
    const double slack = positive_part(rope->length - distance);
    const Vec2 down = vec_square(gravity) > 0 ? separation_of(gravity, 0).normal : (Vec2){0, -1};
    /* It bows to the side as well, or an upright rope would only double back on itself. */
    const Vec2 side = vec_scale(vec_left(span), 1 / rope->length);
    const Vec2 bow = vec_step(down, side, vec_dot(side, down) < 0 ? -2 : 2);
    return vec_scale(bow, sqrt(3 * distance * slack / 8 + slack * slack / 4) / vec_length(bow));
}

/* Whether the link belongs to a chain or a cloth, whose balls cannot spin. */
static bool is_thread(const World *world, const Link *link)
{
    return world->balls[link->ball].inertia == 0 &&
           (link->other == NO_BALL || world->balls[link->other].inertia == 0);
}

/* A thread, or a link between balls of one colour, takes the colour of its ball. */
static Ink ink_of(const Pane *pane, const World *world, const Link *link, bool coiled)
{
    const Color color = world->balls[link->ball].color;
    const bool matches = link->other != NO_BALL && world->balls[link->other].color == color;
    if (coiled)
        return (Ink){.color = hue_for(pane, INK_GREEN)};
    if (color != INK_BY_SPEED && (matches || is_thread(world, link)))
        return (Ink){.color = hue_for(pane, color)};
    return PLAIN_INK;
}

static Vec2 cell_middle(const Camera *camera, Vec2 point)
{
    const Vec2 place = camera_to_screen(camera, point);
    return (Vec2){floor(place.x) + 0.5, floor(place.y) + 0.5};
}

/* In ASCII a thread runs between the characters of its balls, or a net would be a
 * litter of marks. */
static void draw_line(const Pen *pen, const World *world, const Link *link)
{
    const Vec2 from = link_other_end(link, world->balls);
    const Vec2 to = world->balls[link->ball].centre.position;
    const bool is_ascii = pen->pane->glyphs == GLYPHS_ASCII;
    const Vec2 sag = link->kind == LINK_ROPE
                         ? sag_of(link, vec_sub(to, from), world->stage->gravity)
                         : (Vec2){0, 0};
    const double ground = world->stage->walls ? 0.2 / pen->camera->scale.y : -INFINITY;
    if (vec_length(sag) * pen->camera->scale.y > (is_ascii ? LEAST_ASCII_SAG : LEAST_SAG))
        curve_sag(pen, (Sag){from, to, sag, ground});
    else if (is_ascii && is_thread(world, link))
        stroke_line(pen->pane, cell_middle(pen->camera, from), cell_middle(pen->camera, to),
                    pen->ink);
    else
        curve_line(pen, from, to);
}

void linkage_draw(const Pane *pane, const Camera *camera, const World *world, const Link *link,
                  Color color)
{
    const Ball *ball = &world->balls[link->ball];
    const bool coiled = link->kind == LINK_SPRING &&
                        link->stiffness * link->length <= STRING_STIFFNESS * ball->mass;
    Pen pen = {.pane = pane, .camera = camera, .ink = ink_of(pane, world, link, coiled)};
    if (color != INK_DEFAULT)
        pen.ink.color = hue_for(pane, color);
    if (!coiled) {
        draw_line(&pen, world, link);
        return;
    }
    const Vec2 from = link_other_end(link, world->balls);
    const Vec2 to = ball->centre.position;
    const double other_radius = link->other == NO_BALL ? 0 : world->balls[link->other].radius;
    const Separation apart = separation_of(vec_sub(to, from), ball->radius + other_radius);
    if (apart.gap > 0)
        draw_spring(&pen, link, vec_step(from, apart.normal, other_radius),
                    vec_step(to, apart.normal, -ball->radius), ball->radius);
}

void linkage_anchor(const Pane *pane, const Camera *camera, const Link *link)
{
    if (link->other != NO_BALL)
        return;
    const Vec2 place = camera_to_screen(camera, link->anchor);
    if (pane->glyphs == GLYPHS_BLOCKS) {
        const Vec2 corner = {floor(place.x), floor(2 * place.y) / 2};
        solid_box(pane, corner, vec_add(corner, (Vec2){1, 0.5}),
                  (Ink){.color = hue_for(pane, INK_DEFAULT)});
    } else {
        pane_put_at(pane, place, '+', PLAIN_INK);
    }
}
