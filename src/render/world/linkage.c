#include "render/world/linkage.h"

#include "render/world/pen.h"

/* m/s²; a spring that this acceleration would not stretch to twice its length hardly gives under
 * gravity, and is drawn as a string. */
static const double STRING_STIFFNESS = 5000;

/* Columns; the length at rest that one turn of a coil needs, if it is not to smear. */
static const double TURN_COLUMNS = 3;
static const double LEAD = 0.07; /* the share of a spring at each end that is straight */

enum { FEWEST_TURNS = 3, MOST_TURNS = 10 };

/* The number of turns is fixed, so that they spread as the spring stretches. */
static void draw_spring(const Pen *pen, const Link *spring, Vec2 from, Vec2 to, double radius)
{
    const double columns_per_metre = pen->camera->scale.x;
    const Vec2 span = vec_sub(to, from);
    const double rest = spring->length > 0 ? spring->length : 8 * radius;
    const double width = greater(0.7 * radius, 1.3 / columns_per_metre);
    const double turn = greater(TURN_COLUMNS / columns_per_metre, 1.4 * width);
    if (!pen_reaches(pen, box_pad(box_include((Box){from, from}, to), 2 * width)))
        return;
    const Line wound = {vec_step(from, span, LEAD), vec_step(to, span, -LEAD)};
    const Coil coil = {
        .from = pen_place(pen, wound.from),
        .to = pen_place(pen, wound.to),
        .side = pen_offset(pen, vec_scale(vec_left(span), width / vec_length(span))),
        .turns = (int)clamp(rest / turn, FEWEST_TURNS, MOST_TURNS),
    };
    pen_line(pen, from, wound.from);
    pen_line(pen, wound.to, to);
    pen_add(pen, (Shape){SHAPE_COIL, .coil = coil});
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
static Color color_of(const World *world, const Link *link, bool coiled)
{
    const Color color = world->balls[link->ball].color;
    const bool matches = link->other != NO_BALL && world->balls[link->other].color == color;
    if (coiled)
        return INK_GREEN;
    return color != INK_BY_SPEED && (matches || is_thread(world, link)) ? color : INK_DEFAULT;
}

static void draw_line(Pen pen, const World *world, const Link *link)
{
    const Vec2 from = link_other_end(link, world->balls);
    const Vec2 to = world->balls[link->ball].centre.position;
    if (is_thread(world, link))
        pen.style.stroke = STROKE_THREAD;
    if (link->kind != LINK_ROPE) {
        pen_line(&pen, from, to);
        return;
    }
    const Rope rope = {
        .from = pen_place(&pen, from),
        .to = pen_place(&pen, to),
        .sag = pen_offset(&pen, sag_of(link, vec_sub(to, from), world->stage->gravity)),
        .ground = world->stage->walls ? pen_place(&pen, (Vec2){0, 0}).y - 0.2 : INFINITY,
    };
    pen_add(&pen, (Shape){SHAPE_ROPE, .rope = rope});
}

void linkage_draw(const Pane *pane, const Camera *camera, const World *world, const Link *link,
                  Color color)
{
    const Ball *ball = &world->balls[link->ball];
    const bool coiled = link->kind == LINK_SPRING &&
                        link->stiffness * link->length <= STRING_STIFFNESS * ball->mass;
    const Ink ink = {.color = color == INK_DEFAULT ? color_of(world, link, coiled) : color};
    const Pen pen = {pane, camera, {.ink = ink}};
    if (!coiled) {
        draw_line(pen, world, link);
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
    if (link->other == NO_BALL)
        pen_disc(&(Pen){pane, camera, {.ink = PLAIN_INK}}, DISC_ANCHOR, link->anchor, 0, 0);
}
