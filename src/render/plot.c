#include "render/plot.h"

#include <string.h>

#include "base/array.h"
#include "render/comparison.h"
#include "render/stroke.h"
#include "render/typeset.h"

enum {
    LABEL_COLUMNS = 9, /* left of the plot, the axis included */
    KEY_COLUMNS = 2,   /* right of it, where each curve is named */
    SECONDS_PER_TICK = 5,
};

/* log10 of joules; less drift than this is rounding, and plots as this. */
static const double LEAST_DRIFT = -15;

typedef struct {
    const History *history;
    double (*value)(const Energy *);
    char mark;
    Color color;
} Series;

typedef struct {
    const Series *series;
    int series_count;
    bool logarithmic;
    double start;     /* s, at the left edge */
    double low, high; /* in the middle of the bottom and top rows */
    Pane area;        /* inside the axes */
} Plot;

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

/* Round limits, so that the axis seldom changes. */
static void round_limits(Plot *plot)
{
    const double span = greater(plot->high - plot->low, 1e-3 * fabs(plot->high) + 1e-12);
    const double unit = plot->logarithmic ? 2 : pow(10, floor(log10(span / 2)));
    plot->low = floor(plot->low / unit + 1e-6) * unit + 0.0; /* adding 0 turns -0 into 0 */
    plot->high = greater(ceil(plot->high / unit - 1e-6) * unit + 0.0, plot->low + unit);
}

/* The least (x) and greatest (y) value in view. */
static Vec2 range_of(const Plot *plot, const Series *series)
{
    Vec2 range = {INFINITY, -INFINITY};
    for (int age = 0; age < series->history->count; age++) {
        const Sample *sample = history_sample(series->history, age);
        if (age > 0 && sample->time < plot->start)
            break;
        const double value = series->value(&sample->energy);
        range = (Vec2){lesser(range.x, value), greater(range.y, value)};
    }
    return range;
}

/* A logarithm dives wherever a drift changes sign, so that axis goes by the curves' peaks. */
static void choose_limits(Plot *plot)
{
    plot->start = 0;
    for (int i = 0; i < plot->series_count; i++)
        plot->start = greater(plot->start,
                              history_sample(plot->series[i].history, 0)->time - HISTORY_SECONDS);
    plot->low = plot->logarithmic ? INFINITY : 0;
    plot->high = plot->logarithmic ? -INFINITY : 0;
    for (int i = 0; i < plot->series_count; i++) {
        const Vec2 range = range_of(plot, &plot->series[i]);
        plot->low = lesser(plot->low, plot->logarithmic ? range.y - 1 : range.x);
        plot->high = greater(plot->high, range.y);
    }
    round_limits(plot);
}

static double column_of(const Plot *plot, double time)
{
    return 0.5 +
           (time - plot->start) / HISTORY_SECONDS * (plot->area.rect.columns - KEY_COLUMNS - 1);
}

static Vec2 point_of(const Plot *plot, const Series *series, int age)
{
    const Sample *sample = history_sample(series->history, age);
    const double share = (plot->high - series->value(&sample->energy)) / (plot->high - plot->low);
    return (Vec2){column_of(plot, sample->time),
                  0.5 + lesser(share, 1) * (plot->area.rect.rows - 1)};
}

/* Curves that run together take turns, so that each can be seen. */
static void put_mark(const Plot *plot, const Series *series, Vec2 point)
{
    const int column = cell_index(point.x);
    const Cell *cell = pane_cell(&plot->area, column, cell_index(point.y));
    if (cell &&
        (cell->glyph == ' ' || int_wrap(column, plot->series_count) >= series - plot->series))
        pane_put_at(&plot->area, point, (Rune)series->mark, (Ink){.color = series->color});
}

/* In ASCII a curve is one mark a column, since steep joins would bury the other curves. */
static void draw_series(const Plot *plot, const Series *series)
{
    const Ink ink = {.color = series->color};
    Vec2 last = point_of(plot, series, series->history->count - 1);
    for (int age = series->history->count - 1; age >= 0; age--) {
        const Vec2 point = point_of(plot, series, age);
        if (plot->area.glyphs == GLYPHS_BRAILLE)
            stroke_line(&plot->area, last, point, ink);
        else if (age == 0 || cell_index(point.x) != cell_index(last.x))
            put_mark(plot, series, last);
        last = point;
    }
    if (plot->area.glyphs == GLYPHS_BRAILLE)
        pane_put_at(&plot->area, (Vec2){last.x + 1, last.y}, (Rune)series->mark, ink);
}

static void label_row(const Pane *pane, const Plot *plot, int row)
{
    const double value = plot->high - (plot->high - plot->low) * row / (plot->area.rect.rows - 1);
    char label[32];
    if (plot->logarithmic)
        format_into(label, sizeof label, "1e%+03ld +", lround(value));
    else
        format_into(label, sizeof label, fabs(value) < 1e3 ? "%.3g +" : "%.2g +", value);
    pane_text(pane, LABEL_COLUMNS - (int)strlen(label), 1 + row, label, DIM_INK);
}

/* A label that would touch the one before is left out. */
static void label_times(const Pane *pane, const Plot *plot, int row)
{
    const double first = ceil(plot->start / SECONDS_PER_TICK) * SECONDS_PER_TICK;
    int free_column = pane_text(pane, 1, row, "time", DIM_INK);
    for (int after = 0; after <= HISTORY_SECONDS; after += SECONDS_PER_TICK) {
        char label[32];
        format_into(label, sizeof label, " %.0f s ", first + after);
        const int tick = LABEL_COLUMNS + cell_index(column_of(plot, first + after));
        const int column = tick - (int)strlen(label) + 3;
        if (first + after <= plot->start + HISTORY_SECONDS && column >= free_column)
            free_column = pane_text(pane, column, row, label, DIM_INK);
    }
}

static void draw_axes(const Pane *pane, const Plot *plot)
{
    const Rect area = plot->area.rect;
    const int axis_row = 1 + area.rows;
    pane_fill(pane, (Rect){LABEL_COLUMNS - 1, 1, 1, area.rows}, '|', DIM_INK);
    pane_fill(pane, (Rect){LABEL_COLUMNS - 1, axis_row, area.columns + 1, 1}, '-', DIM_INK);
    label_row(pane, plot, 0);
    label_row(pane, plot, area.rows / 2);
    label_row(pane, plot, area.rows - 1);
    label_times(pane, plot, axis_row);
}

/* The first row is left for the caller's heading. */
static void draw_plot(const Pane *pane, Plot plot)
{
    plot.area = *pane;
    plot.area.rect = (Rect){pane->rect.left + LABEL_COLUMNS, pane->rect.top + 1,
                            pane->rect.columns - LABEL_COLUMNS, pane->rect.rows - 2};
    if (plot.area.rect.rows < 2 || plot.area.rect.columns <= KEY_COLUMNS + 1)
        return;
    choose_limits(&plot);
    draw_axes(pane, &plot);
    for (int i = 0; i < plot.series_count; i++)
        draw_series(&plot, &plot.series[i]);
}

void plot_energy(const Pane *pane, const History *history)
{
    static const char *const NAMES[] = {"kinetic", "potential", "total"};
    const Series series[] = {
        {history, kinetic_of, 'k', INK_YELLOW},
        {history, potential_of, 'p', INK_CYAN},
        {history, total_of, '=', INK_DEFAULT},
    };
    int column = pane_text(pane, 1, 0, "energy, J", BOLD_INK);
    for (int i = 0; i < COUNT_OF(series); i++) {
        const int mark = column + 3;
        column = pane_text(pane, mark + 2, 0, NAMES[i], PLAIN_INK);
        if (column <= pane->rect.columns)
            pane_put(pane, mark, 0, (Rune)series[i].mark, (Ink){.color = series[i].color});
    }
    draw_plot(pane, (Plot){.series = series, .series_count = COUNT_OF(series)});
}

void plot_drift(const Pane *pane, const History *const histories[INTEGRATOR_COUNT])
{
    Series series[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        series[id] = (Series){histories[id], log_drift, comparison_digit(id), comparison_color(id)};
    const int column = pane_text(pane, 1, 0, "drift, J", BOLD_INK);
    pane_text(pane, column + 3, 0, "its size, on a logarithmic axis", DIM_INK);
    draw_plot(pane,
              (Plot){.series = series, .series_count = INTEGRATOR_COUNT, .logarithmic = true});
}
