#include "render/readout.h"

#include <string.h>

#include "base/figure.h"
#include "render/stroke.h"

static const double ARROW_SECONDS = 0.25;
enum { LONGEST_BAR = 20 }; /* columns */

static Rune arrow_head(Vec2 velocity)
{
    if (fabs(velocity.x) >= fabs(velocity.y))
        return velocity.x > 0 ? '>' : '<';
    return velocity.y > 0 ? '^' : 'v';
}

void readout_arrow(const Pane *pane, const Camera *camera, const Ball *ball, Vec2 velocity)
{
    const double speed = vec_length(velocity);
    if (speed * ARROW_SECONDS * camera->scale.x < 0.5)
        return;
    const Vec2 rim = vec_step(ball->centre.position, velocity, ball->radius / speed);
    const Vec2 tip = camera_to_screen(camera, vec_step(rim, velocity, ARROW_SECONDS));
    const Ink ink = {.color = INK_GREEN};
    stroke_line(pane, camera_to_screen(camera, rim), tip, ink);
    pane_put_at(pane, tip, arrow_head(velocity), ink);
}

/* The largest of 1, 2 or 5 times a power of ten that is no more than `most`. */
static double round_length(double most)
{
    const double power = pow(10, floor(log10(most)));
    if (most >= 5 * power)
        return 5 * power;
    return most >= 2 * power ? 2 * power : power;
}

void readout_scale_bar(const Pane *pane, const Camera *camera)
{
    const double metres =
        round_length(lesser(LONGEST_BAR, pane->rect.columns / 3.0) / camera->scale.x);
    const int columns = (int)lround(metres * camera->scale.x);
    const int left = pane->rect.columns - columns - 4;
    const int row = pane->rect.rows - 1;
    char label[32];
    format_into(label, sizeof label, " %g m ", metres);
    if (left < (int)strlen(label))
        return;
    pane_fill(pane, (Rect){left, row, columns, 1}, '-', PLAIN_INK);
    pane_text(pane, left - 1, row, " |", PLAIN_INK);
    pane_text(pane, left + columns, row, "| ", PLAIN_INK);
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

void readout_figures(Flow *flow, const World *world, int ball)
{
    flow_break(flow);
    if (ball < world->ball_count) {
        flow_add(flow, PLAIN_INK, "ball %d", ball + 1);
        add_ball(flow, &world->balls[ball]);
        flow_break(flow);
    }
    flow_add(flow, BOLD_INK, "impacts %lld", world->ledger.impacts);
}
