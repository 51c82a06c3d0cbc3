#include "render/readout.h"

#include <string.h>

#include "render/stroke.h"

static const double ARROW_SECONDS = 0.25;
enum { LONGEST_BAR = 20 }; /* columns */

static bool fits(const Figure *figure, int width)
{
    return (int)strlen(figure->text) <= width;
}

Figure figure_of(double value, int width, int decimals)
{
    Figure figure = {""};
    const bool vanishes = fabs(value) < 0.5 * pow(10, -decimals); /* and might show as -0.00 */
    for (int shown = decimals; shown >= 0; shown--) {
        format_into(figure.text, sizeof figure.text, "%*.*f", width, shown, vanishes ? 0 : value);
        if (fits(&figure, width))
            return figure;
    }
    for (int shown = width; shown >= 0 && !fits(&figure, width); shown--)
        format_into(figure.text, sizeof figure.text, "%*.*e", width, shown, value);
    return figure;
}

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
    const Ink ink = {.color = INK_GREEN, .weight = WEIGHT_BOLD};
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

static void draw_scale_bar(const Pane *pane, const Camera *camera)
{
    const double metres = round_length(LONGEST_BAR / camera->scale.x);
    const int columns = (int)lround(metres * camera->scale.x);
    const int left = pane->rect.columns - columns - 4;
    const int row = pane->rect.rows - 1;
    char label[32];
    format_into(label, sizeof label, " %g m ", metres);
    pane_fill(pane, (Rect){left, row, columns, 1}, '-', PLAIN_INK);
    pane_text(pane, left - 1, row, " |", PLAIN_INK);
    pane_text(pane, left + columns, row, "| ", PLAIN_INK);
    pane_text(pane, left - (int)strlen(label), row, label, PLAIN_INK);
}

void readout_figures(const Pane *pane, const Camera *camera, const World *world, int ball, int row)
{
    char line[160];
    format_into(line, sizeof line, " impacts %lld ", world->ledger.impacts);
    pane_text(pane, 1, row + 1, line, BOLD_INK);
    draw_scale_bar(pane, camera);
    if (ball >= world->ball_count)
        return;
    const Particle *centre = &world->balls[ball].centre;
    format_into(line, sizeof line, " ball %d  x %s  y %s m  vx %s  vy %s m/s  spin %s rad/s ",
                ball + 1, figure_of(centre->position.x, 6, 2).text,
                figure_of(centre->position.y, 6, 2).text, figure_of(centre->velocity.x, 6, 2).text,
                figure_of(centre->velocity.y, 6, 2).text,
                figure_of(world->balls[ball].spin, 6, 1).text);
    pane_text(pane, 1, row, line, PLAIN_INK);
}
