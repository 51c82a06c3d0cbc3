#include "render/plot/motion_plot.h"

#include "lab/measures.h"
#include "render/plot/chart.h"
#include "render/typeset.h"

enum { ROWS_FOR_TWO = 10, COLUMNS_FOR_TWO = 72 }; /* charts, one above the other or side by side */

static const double COLUMNS_PER_SECOND = 3.5; /* at least, or swings would run together */

/* m and m/s; a ball that has moved less stands still, in the middle of a range of one either way.
 */
static const double STILL = 1e-9;

typedef struct {
    const History *history;
    int ball;
    double start, seconds; /* of the axis */
    Direction direction;
} Motion;

/* False if the sample is too old, or not of the ball. */
static bool read_sample(const Motion *motion, int age, Reading *reading)
{
    const Sample *sample = history_sample(motion->history, age);
    *reading = (Reading){sample->time, vec_along(sample->phase.position, motion->direction),
                         vec_along(sample->phase.velocity, motion->direction), false};
    return sample->phase.ball == motion->ball && sample->time >= motion->start;
}

/* The caller frees it. */
static Swing swing_of(Motion motion, Direction direction, double since)
{
    Swing swing = {0};
    motion.direction = direction;
    motion.start = since;
    for (int age = motion.history->count - 1; age >= 0; age--) {
        Reading reading;
        if (read_sample(&motion, age, &reading))
            swing_add(&swing, reading);
    }
    return swing;
}

static Direction direction_of(const Motion *motion)
{
    Swing x = swing_of(*motion, ALONG_X, motion->start);
    Swing y = swing_of(*motion, ALONG_Y, motion->start);
    const Direction direction = direction_for((Vec2){x.most - x.least, y.most - y.least});
    swing_free(&x);
    swing_free(&y);
    return direction;
}

/* Of the last half of the run, as --print measures has them, as far back as the history goes. */
static void write_measures(const Pane *pane, const Motion *motion, int column)
{
    Swing swing =
        swing_of(*motion, motion->direction, history_sample(motion->history, 0)->time / 2);
    char text[48];
    format_into(text, sizeof text, "period %.4g s", swing_period(&swing));
    if (isfinite(swing_period(&swing)) && !swing.failed)
        column = pane_text(pane, column, 0, text, PLAIN_INK) + 3;
    format_into(text, sizeof text, "amplitude %.3g m", swing_amplitude(&swing));
    if (isfinite(swing_amplitude(&swing)))
        pane_text(pane, column, 0, text, PLAIN_INK);
    swing_free(&swing);
}

static void draw_chart(const Pane *pane, const Motion *motion, bool of_velocity)
{
    ChartAxes axes = {{{motion->start, INFINITY}, {motion->start + motion->seconds, -INFINITY}},
                      "s",
                      .slides = true};
    Reading reading;
    for (int age = 0; age < motion->history->count; age++) {
        if (read_sample(motion, age, &reading))
            axes.range =
                box_include(axes.range, (Vec2){motion->start,
                                               of_velocity ? reading.velocity : reading.position});
    }
    if (box_size(axes.range).y < STILL) {
        axes.range.low.y -= 1;
        axes.range.high.y += 1;
    }
    Chart chart;
    if (!chart_open(&chart, pane, axes))
        return;
    Polyline curve = {.chart = &chart, .ink.color = of_velocity ? INK_GREEN : INK_CYAN};
    for (int age = motion->history->count - 1; age >= 0; age--) {
        if (read_sample(motion, age, &reading))
            polyline_add(&curve,
                         (Vec2){reading.time, of_velocity ? reading.velocity : reading.position});
        else
            polyline_end(&curve);
    }
}

void motion_plot(const Pane *pane, const History *history, int ball)
{
    const double seconds =
        round_below(clamp(pane->rect.columns / COLUMNS_PER_SECOND, 1, HISTORY_SECONDS));
    const double start = greater(history_sample(history, 0)->time - seconds, 0);
    Motion motion = {history, ball, start, seconds, ALONG_X};
    motion.direction = direction_of(&motion);
    Rect first = {0, 0, pane->rect.columns, pane->rect.rows};
    Rect second = {0};
    if (first.rows >= ROWS_FOR_TWO) {
        second = (Rect){0, first.rows - 2 * first.rows / 5, first.columns, 2 * first.rows / 5};
        first.rows -= second.rows;
    } else if (first.columns >= COLUMNS_FOR_TWO) {
        second = (Rect){first.columns - first.columns / 3, 0, first.columns / 3, first.rows};
        first.columns -= second.columns;
    }
    const Pane panes[] = {pane_part(pane, first), pane_part(pane, second)};
    const char axis = motion.direction == ALONG_X ? 'x' : 'y';
    char text[48];
    format_into(text, sizeof text, "%c, m, of ball %d", axis, ball);
    write_measures(&panes[0], &motion, pane_text(&panes[0], 1, 0, text, BOLD_INK) + 3);
    format_into(text, sizeof text, "v%c, m/s", axis);
    pane_text(&panes[1], 1, 0, text, BOLD_INK);
    draw_chart(&panes[0], &motion, false);
    draw_chart(&panes[1], &motion, true);
}
