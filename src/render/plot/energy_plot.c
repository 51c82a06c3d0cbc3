#include "render/plot/energy_plot.h"

#include "render/plot/chart.h"
#include "render/typeset.h"
#include "render/world/comparison.h"

enum {
    COLUMNS_FOR_TWO = 64,   /* charts side by side */
    ROWS_FOR_TWO = 12,      /* one above the other */
    COLUMNS_PER_SECOND = 6, /* at least, where energy changes hands: it does so at every bounce */
};

/* log10 of joules; less drift than this is rounding, and plots as this. */
static const double LEAST_DRIFT = -15;

typedef double Quantity(const Energy *energy);

static double kinetic_of(const Energy *energy)
{
    return energy->kinetic;
}

static double potential_of(const Energy *energy)
{
    return energy->potential;
}

static double total_of(const Energy *energy)
{
    return energy->total;
}

static double log_drift(const Energy *energy)
{
    return greater(log10(fabs(energy->drift)), LEAST_DRIFT);
}

static Vec2 value_at(const History *history, int age, Quantity *quantity)
{
    const Sample *sample = history_sample(history, age);
    return (Vec2){sample->time, quantity(&sample->energy)};
}

/* The last so many seconds up to `now`, or the first so many of a run; with no values in it yet. */
static ChartAxes axes_until(double now, double seconds)
{
    const double start = greater(now - seconds, 0);
    return (ChartAxes){
        .range = {{start, INFINITY}, {start + seconds, -INFINITY}}, .x_unit = "s", .slides = true};
}

static Box with_values(Box range, const History *history, Quantity *quantity)
{
    for (int age = 0; age < history->count; age++) {
        const Vec2 value = value_at(history, age, quantity);
        if (age > 0 && value.x < range.low.x)
            break;
        range = box_include(range, (Vec2){range.low.x, value.y});
    }
    return range;
}

/* Returns where it ends, in cells. A value under the range runs along the foot. */
static Vec2 draw_curve(const Chart *chart, const History *history, Quantity *quantity, Color color)
{
    Polyline curve = {chart, {.color = color}, .is_area = quantity == kinetic_of};
    for (int age = history->count - 1; age >= 0; age--) {
        const Vec2 value = value_at(history, age, quantity);
        if (value.x >= chart->range.low.x)
            polyline_add(&curve, (Vec2){value.x, greater(value.y, chart->range.low.y)});
    }
    return curve.last;
}

static void draw_total(const Pane *pane, const History *history)
{
    ChartAxes axes = axes_until(history_sample(history, 0)->time, HISTORY_SECONDS);
    axes.range = with_values(axes.range, history, total_of);
    pane_text(pane, 1, 0, "total energy, J", BOLD_INK);
    Chart chart;
    if (chart_open(&chart, pane, axes))
        draw_curve(&chart, history, total_of, INK_DEFAULT);
}

static void name_part(const Pane *pane, int *column, Rune glyph, Color color, const char *name)
{
    const int start = *column;
    *column = pane_text(pane, start + 3, 0, name, BOLD_INK) + 2;
    if (*column - 2 <= pane->rect.columns)
        pane_add(pane,
                 (Shape){SHAPE_MARK, {.ink.color = color}, .mark = {{start + 1.5, 0.5}, glyph, 1}});
}

static void draw_parts(const Pane *pane, const History *history)
{
    const double seconds =
        round_below(clamp((double)pane->rect.columns / COLUMNS_PER_SECOND, 1, HISTORY_SECONDS));
    ChartAxes axes = axes_until(history_sample(history, 0)->time, seconds);
    axes.range = box_include(axes.range, (Vec2){axes.range.low.x, 0});
    axes.range = with_values(with_values(axes.range, history, kinetic_of), history, potential_of);
    axes.key_columns = 2;
    int column = 1;
    name_part(pane, &column, 'k', INK_YELLOW, "kinetic");
    name_part(pane, &column, 'p', INK_CYAN, "potential, J");
    Chart chart;
    if (!chart_open(&chart, pane, axes))
        return;
    const Vec2 kinetic = draw_curve(&chart, history, kinetic_of, INK_YELLOW);
    const Vec2 potential = draw_curve(&chart, history, potential_of, INK_CYAN);
    chart_mark(&chart, (Vec2){kinetic.x + 1, kinetic.y}, 'k', INK_YELLOW);
    chart_mark(&chart, (Vec2){potential.x + 1, potential.y}, 'p', INK_CYAN);
}

void energy_plot(const Pane *pane, const History *history)
{
    const int columns = pane->rect.columns;
    const int rows = pane->rect.rows;
    Rect first = {0, 0, columns, rows};
    Rect second = {0};
    if (columns >= COLUMNS_FOR_TWO) {
        first.columns = columns / 2;
        second = (Rect){first.columns, 0, columns - first.columns, rows};
    } else if (rows >= ROWS_FOR_TWO) {
        first.rows = rows / 2;
        second = (Rect){0, first.rows, columns, rows - first.rows};
    }
    const Pane total = pane_part(pane, first);
    const Pane parts = pane_part(pane, second);
    draw_total(&total, history);
    draw_parts(&parts, history);
}

/* A logarithm dives wherever a drift changes sign, so the axis goes by the curves' peaks. */
static ChartAxes drift_axes(const History *const histories[INTEGRATOR_COUNT])
{
    double now = 0;
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        now = greater(now, history_sample(histories[id], 0)->time);
    const ChartAxes blank = axes_until(now, HISTORY_SECONDS);
    ChartAxes axes = blank;
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const double peak = with_values(blank.range, histories[id], log_drift).high.y;
        axes.range.low.y = lesser(axes.range.low.y, peak - 1);
        axes.range.high.y = greater(axes.range.high.y, peak);
    }
    axes.logarithmic = true;
    axes.key_columns = INTEGRATOR_COUNT + 1;
    return axes;
}

void drift_plot(const Pane *pane, const History *const histories[INTEGRATOR_COUNT])
{
    const int column = pane_text(pane, 1, 0, "drift, J", BOLD_INK);
    pane_text(pane, column + 3, 0, "its size, on a logarithmic axis", DIM_INK);
    Chart chart;
    if (!chart_open(&chart, pane, drift_axes(histories)))
        return;
    Vec2 ends[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        ends[id] = draw_curve(&chart, histories[id], log_drift, comparison_color(id));
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        if (history_sample(histories[id], 0)->time >= chart.range.low.x)
            chart_mark(&chart, (Vec2){ends[id].x + 2, ends[id].y}, (Rune)comparison_digit(id),
                       comparison_color(id));
    }
}
