#include "render/world/readout.h"

#include <string.h>

#include "base/figure.h"
#include "render/plot/chart.h"
#include "render/world/pen.h"

static const double ARROW_SECONDS = 0.25;
enum { LONGEST_BAR = 20 }; /* columns */

void readout_arrow(const Pane *pane, const Camera *camera, const Ball *ball, Vec2 velocity)
{
    const double speed = vec_length(velocity);
    if (speed * ARROW_SECONDS * camera->scale.x < 0.5)
        return;
    const Vec2 rim = vec_step(ball->centre.position, velocity, ball->radius / speed);
    pen_arrow(&(Pen){pane, camera, {.ink.color = INK_GREEN}}, rim,
              vec_step(rim, velocity, ARROW_SECONDS));
}

void readout_scale_bar(const Pane *pane, const Camera *camera)
{
    const double metres =
        round_below(lesser(LONGEST_BAR, pane->rect.columns / 3.0) / camera->scale.x);
    const double length = metres * camera->scale.x;
    const int left = pane->rect.columns - (int)lround(length) - 5;
    const int row = pane->rect.rows - 1;
    char label[32];
    format_into(label, sizeof label, " %g m ", metres);
    if (left < (int)strlen(label))
        return;
    const Style rule = {PLAIN_INK, .stroke = STROKE_RULE};
    const Vec2 ends[] = {{left + 0.5, row + 0.5}, {left + 0.5 + length, row + 0.5}};
    const Vec2 tick = {0, 0.3};
    pane_line(pane, ends[0], ends[1], rule);
    for (int end = 0; end < 2; end++)
        pane_line(pane, vec_sub(ends[end], tick), vec_add(ends[end], tick), rule);
    pane_text(pane, left - (int)strlen(label), row, label, PLAIN_INK);
}

static void add_ball(Flow *flow, const Ball *ball)
{
    const Particle *centre = &ball->centre;
    flow_add(flow, PLAIN_INK, "x %s  y %s m", figure_of(centre->position.x, 6, 2).text,
             figure_of(centre->position.y, 6, 2).text);
    flow_add(flow, PLAIN_INK, "vx %s  vy %s m/s", figure_of(centre->velocity.x, 6, 2).text,
             figure_of(centre->velocity.y, 6, 2).text);
    flow_add(flow, PLAIN_INK, "spin %s rad/s", figure_of(ball->spin, 6, 1).text);
}

/* How far it is from where it began: after a reversal, the error of the way out and back. */
static void add_distance(Flow *flow, const Ball *ball, const World *start)
{
    if (ball->origin == NO_BALL)
        return;
    const double metres =
        vec_distance(ball->centre.position, start->balls[ball->origin].centre.position);
    Figure figure = figure_signed(metres);
    char *sign = strchr(figure.text, '+');
    if (sign)
        *sign = ' ';
    flow_add(flow, PLAIN_INK, "from start%s m", figure.text);
}

void readout_figures(Flow *flow, const World *world, const World *start, int ball)
{
    const int index = world_find_ball(world, ball);
    flow_break(flow);
    if (index != NO_BALL) {
        flow_add(flow, PLAIN_INK, "ball %d", ball);
        add_ball(flow, &world->balls[index]);
    } else if (world->last_id > 0) {
        flow_add(flow, PLAIN_INK, "ball %d %s", ball,
                 ball <= world->last_id ? "has gone" : "is yet to come");
    }
    flow_break(flow);
    flow_add(flow, BOLD_INK, "impacts %lld", world->ledger.impacts);
    const Vec3 momentum = world_momentum(world);
    flow_add(flow, PLAIN_INK, "total px %s  py %s kg m/s", figure_of(momentum.x, 6, 2).text,
             figure_of(momentum.y, 6, 2).text);
    if (index != NO_BALL)
        add_distance(flow, &world->balls[index], start);
}

void readout_marker(const Pane *pane, const Camera *camera, const Ball *ball)
{
    const Vec2 half = {pane->rect.columns / 2.0, pane->rect.rows / 2.0};
    const Vec2 away = vec_sub(camera_to_screen(camera, ball->centre.position), half);
    const Vec2 radius = vec_scale(camera->scale, ball->radius);
    if (fabs(away.x) <= half.x + radius.x && fabs(away.y) <= half.y + radius.y)
        return;
    const Vec2 share = {away.x / half.x, away.y / half.y};
    const Vec2 edge = vec_step(half, away, 1 / greater(fabs(share.x), fabs(share.y)));
    const char head = (char)arrow_glyph(share);
    char text[24];
    if (head == '>')
        format_into(text, sizeof text, "%d%c", ball->id, head);
    else
        format_into(text, sizeof text, "%c%d", head, ball->id);
    pane_text(pane, int_clamp(cell_index(edge.x), 0, pane->rect.columns - slice_of(text).length),
              int_clamp(cell_index(edge.y), 0, pane->rect.rows - 1), text, ALERT_INK);
}
