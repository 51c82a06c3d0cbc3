#include "render/plot/chart.h"

#include "base/figure.h"
#include "render/typeset.h"

enum {
    LABEL_WIDTH = 7,
    MARGIN = LABEL_WIDTH + 2, /* columns left of the area, the axis included */
    COLUMNS_PER_TICK = 16,    /* at most */
    FEWEST_COLUMNS = 4,
    MARK_COLUMNS = 6, /* columns */
};

/* Of a value; a range is never narrower, or rounding would look like a signal. */
static const double FINEST_RANGE = 1e-3;
static const double SMALLEST_RANGE = 1e-12;

/* Points are placed to this part of a row, so that a line that is level but for
 * rounding is level. */
static const double FINEST_ROW = 1.0 / 64;

static const Style RULE = {{.color = INK_DEFAULT, .weight = WEIGHT_DIM}, .stroke = STROKE_RULE};
static const double AXIS = MARGIN - 0.5; /* the column of the upright one */

/* Returns the unit that both ends are now multiples of. */
static double round_outward(double *low, double *high, double least_unit)
{
    const double least_span = FINEST_RANGE * fabs(*high) + SMALLEST_RANGE;
    const double unit = greater(round_below(greater(*high - *low, least_span) / 4), least_unit);
    const double slack = 1e-6; /* of the unit */
    /* Adding 0 turns -0 into 0. */
    *low = floor(*low / unit + slack) * unit + 0.0;
    *high = ceil(*high / unit - slack) * unit + 0.0;
    if (*high - *low < unit / 2) {
        *low -= unit;
        *high += unit;
    }
    return unit;
}

double round_below(double most)
{
    const double power = pow(10, floor(log10(most)));
    if (most >= 5 * power)
        return 5 * power;
    return most >= 2 * power ? 2 * power : power;
}

/* With the decimals that tell one multiple of the unit from the next. */
static Figure label_of(double value, double unit)
{
    const int decimals = int_max((int)ceil(-log10(unit) - 1e-9), 0);
    Figure label = figure_of(value, LABEL_WIDTH, decimals);
    if (decimals > LABEL_WIDTH - 3 && fabs(value) < 0.01)
        format_into(label.text, sizeof label.text, "%*.2g", LABEL_WIDTH, value);
    return label;
}

static void label_level(const Pane *pane, const Chart *chart, double value, double unit,
                        bool logarithmic)
{
    const double y = 1 + chart_point(chart, (Vec2){0, value}).y;
    char label[32];
    if (logarithmic)
        format_into(label, sizeof label, "1e%+03ld ", lround(value));
    else
        format_into(label, sizeof label, "%s ", label_of(value, unit).text);
    pane_text(pane, MARGIN - 1 - slice_of(label).length, cell_index(y), label, DIM_INK);
    pane_line(pane, (Vec2){AXIS - 0.45, y}, (Vec2){AXIS + 0.45, y}, RULE);
}

/* Each number starts under the place that it stands for. One that would touch the last
 * is left out. */
static void label_foot(const Pane *pane, const Chart *chart, const char *unit_name)
{
    const double span = box_size(chart->range).x;
    const double unit = round_below(span * lesser((double)COLUMNS_PER_TICK / chart->across, 0.5));
    const double first = ceil(chart->range.low.x / unit - 1e-6);
    int free_column = 0;
    for (int tick = 0; (first + tick) * unit <= chart->range.high.x + unit / 100; tick++) {
        const double value = (first + tick) * unit + 0.0;
        const Figure number = label_of(value, unit);
        const char *digits = number.text;
        while (*digits == ' ')
            digits++;
        char label[48];
        format_into(label, sizeof label, " %s %s ", digits, unit_name);
        const int column = MARGIN + cell_index(chart_point(chart, (Vec2){value, 0}).x) - 1;
        if (column >= free_column)
            free_column = pane_text(pane, column, pane->rect.rows - 1, label, DIM_INK);
    }
}

bool chart_open(Chart *chart, const Pane *pane, ChartAxes axes)
{
    const Rect area = {MARGIN, 1, pane->rect.columns - MARGIN, pane->rect.rows - 2};
    const Vec2 size = box_size(axes.range);
    if (area.rows < 2 || area.columns - axes.key_columns < FEWEST_COLUMNS ||
        !isfinite(size.x + size.y))
        return false;
    *chart = (Chart){pane_part(pane, area), axes.range, area.columns - axes.key_columns};
    Box *range = &chart->range;
    if (!axes.slides)
        round_outward(&range->low.x, &range->high.x, 0);
    const double unit = round_outward(&range->low.y, &range->high.y, axes.logarithmic ? 2 : 0);

    const Vec2 corner = {AXIS, area.rows + 1.5};
    pane_line(pane, (Vec2){AXIS, 1}, corner, RULE);
    pane_line(pane, corner, (Vec2){pane->rect.columns, corner.y}, RULE);
    label_level(pane, chart, range->high.y, unit, axes.logarithmic);
    label_level(pane, chart, range->low.y, unit, axes.logarithmic);
    const double middle = unit * round((range->low.y + range->high.y) / 2 / unit) + 0.0;
    const int middle_row = cell_index(chart_point(chart, (Vec2){0, middle}).y);
    if (middle_row > 0 && middle_row < area.rows - 1)
        label_level(pane, chart, middle, unit, axes.logarithmic);
    label_foot(pane, chart, axes.x_unit);
    return true;
}

Vec2 chart_point(const Chart *chart, Vec2 value)
{
    const Vec2 size = box_size(chart->range);
    const double down = (chart->range.high.y - value.y) / size.y * (chart->area.rect.rows - 1);
    return (Vec2){0.5 + (value.x - chart->range.low.x) / size.x * (chart->across - 1),
                  0.5 + round(down / FINEST_ROW) * FINEST_ROW};
}

void polyline_add(Polyline *curve, Vec2 value)
{
    const Vec2 point = chart_point(curve->chart, value);
    const Line piece = {curve->begun ? curve->last : point, point};
    const Style style = {curve->ink, .stroke = STROKE_GRAPH};
    const Pane *pane = &curve->chart->area;
    if (curve->is_area)
        pane_add(pane, (Shape){SHAPE_AREA, style,
                               .area = {piece, chart_point(curve->chart, (Vec2){0, 0}).y}});
    else
        pane_line(pane, piece.from, piece.to, style);
    curve->last = point;
    curve->begun = true;
}

void polyline_end(Polyline *curve)
{
    curve->begun = false;
}

void chart_mark(const Chart *chart, Vec2 point, Rune glyph, Color color)
{
    pane_add(&chart->area,
             (Shape){SHAPE_MARK, {.ink.color = color}, .mark = {point, glyph, MARK_COLUMNS}});
}
