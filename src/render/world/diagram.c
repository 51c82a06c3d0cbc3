#include "render/world/diagram.h"

#include "physics/reactions.h"
#include "render/world/label.h"
#include "render/world/pen.h"

static const double LONGEST_ARROW = 0.27; /* of the pane's height or width, whichever is less */
static const double LEAST_SHARE = 1e-3;   /* of the largest force; a smaller one is left out */
static const double ARC_RADII = 1.45;     /* from the centre to the torque's arrow */

static const Color COLORS[FORCE_KIND_COUNT] = {
    [FORCE_WEIGHT] = INK_RED,     [FORCE_NORMAL] = INK_BLUE,     [FORCE_FRICTION] = INK_DEFAULT,
    [FORCE_TENSION] = INK_CYAN,   [FORCE_SPRING] = INK_GREEN,    [FORCE_DRAG] = INK_YELLOW,
    [FORCE_ATTRACTION] = INK_RED, [FORCE_APPLIED] = INK_MAGENTA,
};

/* N; the force that has the longest arrow. It is the weight, or else a newton, doubled or halved as
 * often as need be, so that it seldom changes and a force that grows is seen to. */
static double full_scale(const ForceList *list)
{
    double unit = 1;
    double largest = 0;
    for (int i = 0; i < list->count; i++) {
        const double size = vec_length(list->items[i].force);
        unit = list->items[i].kind == FORCE_WEIGHT ? size : unit;
        largest = greater(largest, size);
    }
    return unit * exp2(ceil(log2(largest / unit) - 0.3));
}

/* m. It starts at the ball's rim. One that would leave the pane, as the weight of a ball on the
 * floor does, is moved back into that and beside the ball, so that its whole length shows. The
 * first and last rows are left for its name. */
static Line arrow_of(const Pen *pen, const Ball *ball, Vec2 force, double metres_per_newton)
{
    const Vec2 way = separation_of(force, 0).normal;
    const Vec2 rim = vec_step(ball->centre.position, way, ball->radius);
    const Vec2 tip = vec_step(rim, force, metres_per_newton);
    const Vec2 low = camera_to_world(pen->camera, 0, pen->pane->rect.rows - 2);
    const Vec2 high = camera_to_world(pen->camera, pen->pane->rect.columns - 1, 1);
    const Vec2 back = {clamp(tip.x, low.x, high.x) - tip.x, clamp(tip.y, low.y, high.y) - tip.y};
    if (vec_square(back) == 0)
        return (Line){rim, tip};
    const double inward = vec_dot(vec_left(way), vec_sub(vec_mean(low, high), rim));
    const Vec2 shift =
        vec_step(back, vec_left(way), copysign(ball->radius + pen_metres(pen, 1.5), inward));
    return (Line){vec_add(rim, shift), vec_add(tip, shift)};
}

static void name_force(const Pen *pen, const Force *force, Vec2 tip)
{
    const Separation pull = separation_of(force->force, 0);
    char words[48];
    format_into(words, sizeof words, "%s %.*f N", force_kind_name(force->kind),
                int_clamp(2 - (int)floor(log10(pull.gap)), 0, 12), pull.gap);
    label_beside(pen->pane, pen_place(pen, tip), (Vec2){pull.normal.x, -pull.normal.y}, words,
                 PLAIN_INK);
}

/* All the arrows come first, so that the names can keep off them. */
static void draw_forces(Pen pen, const Ball *ball, const ForceList *list, double full)
{
    const Rect pane = pen.pane->rect;
    const Vec2 scale = pen.camera->scale;
    const double longest = LONGEST_ARROW * lesser(pane.columns / scale.x, pane.rows / scale.y);
    for (int naming = 0; naming < 2; naming++) {
        for (const Force *force = list->items; force < list->items + list->count; force++) {
            if (vec_length(force->force) <= LEAST_SHARE * full)
                continue;
            const Line arrow = arrow_of(&pen, ball, force->force, longest / full);
            pen.style.ink.color = COLORS[force->kind];
            if (naming)
                name_force(&pen, force, arrow.to);
            else
                pen_arrow(&pen, arrow.from, arrow.to);
        }
    }
}

/* A bent arrow at the upper left, if the ball is large enough to carry one. */
static void draw_torque(Pen pen, const Ball *ball, double torque)
{
    const Vec2 centre = ball->centre.position;
    const double radius = ARC_RADII * ball->radius;
    const double start = 110 * DEGREE;
    const double turn = 50 * DEGREE;
    const double end = torque > 0 ? start + turn : start;
    const Vec2 tip = vec_add(centre, vec_polar(radius, end));
    pen.style.ink.color = COLORS[FORCE_FRICTION];
    if (ball->radius > pen_metres(&pen, 2.5)) {
        pen_arc(&pen,
                &(Arc){centre, radius, turn, vec_polar(1, start), vec_polar(1, start + turn)});
        pen_arrow(&pen, tip,
                  vec_add(tip, vec_polar(pen_metres(&pen, 1), end + copysign(PI / 2, torque))));
    }
    char words[48];
    format_into(words, sizeof words, "rolling %.2g N m", fabs(torque));
    const Vec2 corner = vec_add(centre, vec_polar(radius, start + turn / 2));
    label_beside(pen.pane, pen_place(&pen, corner), (Vec2){-0.8, -0.6}, words, PLAIN_INK);
}

void diagram_draw(const Pane *pane, const Camera *camera, const World *world, int ball)
{
    const Pen pen = {pane, camera, {.ink = {.color = INK_DEFAULT, .weight = WEIGHT_BOLD}}};
    const Ball *body = &world->balls[ball];
    ForceList list = {0};
    if (!pen_reaches(&pen, box_around(body->centre.position, body->radius)))
        return;
    if (!world_list_forces(world, ball, &list)) {
        pane->canvas->shapes.failed = true;
        list.count = 0;
    }
    const double full = full_scale(&list);
    double torque = 0;
    for (int i = 0; i < list.count; i++)
        torque += list.items[i].torque;
    if (list.count > 0)
        draw_forces(pen, body, &list, full);
    if (fabs(torque) > LEAST_SHARE * full * body->radius && list.count > 0)
        draw_torque(pen, body, torque);
    force_list_free(&list);
}
