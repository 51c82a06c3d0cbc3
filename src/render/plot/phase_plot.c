#include "render/plot/phase_plot.h"

#include "lab/measures.h"
#include "render/plot/chart.h"
#include "render/typeset.h"

/* The plot is at most this many times as large as the smallest orbit, which one that runs away
 * would otherwise shrink to a dot. */
static const double MOST_SPREAD = 2.5;

/* Rows; at an impact, a velocity that changes by more than this has jumped, and no
 * line is drawn. */
static const double JUMP = 1.5;

/* m and m/s; a ball that has moved less stands still, in the middle of a range of
 * one either way. */
static const double STILL = 1e-9;

static Vec2 value_of(Phase phase, Direction direction)
{
    return (Vec2){vec_along(phase.position, direction), vec_along(phase.velocity, direction)};
}

/* Age -1 is now. */
static Phase phase_at(const Orbit *orbit, int age)
{
    return age < 0 ? orbit->now : history_sample(orbit->history, age)->phase;
}

/* At a low rate the history holds more than its seconds, but not after going back. */
static int oldest_age(const Orbit *orbit)
{
    const double start = history_sample(orbit->history, 0)->time - HISTORY_SECONDS;
    int age = orbit->history->count - 1;
    while (history_sample(orbit->history, age)->time < start)
        age--;
    return age;
}

static Box bounds_of(const Orbit *orbit, int ball, Direction direction)
{
    Box bounds = BOX_EMPTY;
    for (int age = oldest_age(orbit); age >= -1; age--) {
        if (phase_at(orbit, age).ball == ball)
            bounds = box_include(bounds, value_of(phase_at(orbit, age), direction));
    }
    return bounds;
}

static Box range_of(const Orbit *orbits, int count, int ball, Direction direction)
{
    Box all = BOX_EMPTY;
    Box least = BOX_EMPTY;
    double least_area = INFINITY;
    for (int i = 0; i < count; i++) {
        const Box bounds = bounds_of(&orbits[i], ball, direction);
        const double area = box_size(bounds).x * box_size(bounds).y;
        all = box_join(all, bounds);
        if (area > 0 && area < least_area) {
            least_area = area;
            least = bounds;
        }
    }
    if (isinf(least_area))
        return all;
    const Vec2 margin = vec_scale(box_size(least), (MOST_SPREAD - 1) / 2);
    const Box most = {vec_sub(least.low, margin), vec_add(least.high, margin)};
    return (Box){{greater(all.low.x, most.low.x), greater(all.low.y, most.low.y)},
                 {lesser(all.high.x, most.high.x), lesser(all.high.y, most.high.y)}};
}

/* Whether the ball has bounced between the sample of this age and the next. */
static bool jumps_after(const Chart *chart, const Orbit *orbit, int age, Direction direction)
{
    const History *history = orbit->history;
    if (age > 0 &&
        history_sample(history, age)->impacts == history_sample(history, age - 1)->impacts)
        return false;
    const Vec2 before = chart_point(chart, value_of(phase_at(orbit, age), direction));
    const Vec2 after = chart_point(chart, value_of(phase_at(orbit, age - 1), direction));
    return fabs(after.y - before.y) > JUMP;
}

static void draw_orbit(const Chart *chart, const Orbit *orbit, int ball, Direction direction)
{
    Polyline curve = {.chart = chart, .ink = {.color = orbit->color}};
    for (int age = oldest_age(orbit); age >= -1; age--) {
        if (phase_at(orbit, age).ball == ball)
            polyline_add(&curve, value_of(phase_at(orbit, age), direction));
        if (age < 0 || phase_at(orbit, age).ball != ball ||
            jumps_after(chart, orbit, age, direction))
            polyline_end(&curve);
    }
}

void phase_plot(const Pane *pane, const Orbit *orbits, int count, int ball)
{
    const Box along_x = range_of(orbits, count, ball, ALONG_X);
    const Box along_y = range_of(orbits, count, ball, ALONG_Y);
    const Direction direction = direction_for((Vec2){box_size(along_x).x, box_size(along_y).x});
    const char axis = direction == ALONG_X ? 'x' : 'y';
    char text[48];
    format_into(text, sizeof text, "v%c, m/s, against %c", axis, axis);
    const int column = pane_text(pane, 1, 0, text, BOLD_INK);
    format_into(text, sizeof text, "ball %d", ball);
    pane_text(pane, column + 3, 0, text, PLAIN_INK);

    ChartAxes axes = {.range = direction == ALONG_X ? along_x : along_y, .x_unit = "m"};
    if (vec_length(box_size(axes.range)) < STILL)
        axes.range = box_pad(axes.range, 1);
    Chart chart;
    if (!chart_open(&chart, pane, axes))
        return;
    for (int i = 0; i < count; i++)
        draw_orbit(&chart, &orbits[i], ball, direction);
    for (const Orbit *orbit = orbits; orbit < orbits + count; orbit++) {
        if (orbit->now.ball == ball)
            chart_mark(&chart, chart_point(&chart, value_of(orbit->now, direction)), orbit->mark,
                       orbit->color);
    }
}
