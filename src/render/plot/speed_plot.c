#include "render/plot/speed_plot.h"

#include "render/plot/chart.h"
#include "render/typeset.h"

enum {
    FEWEST_BINS = 6,
    MOST_BINS = 40,
    CURVE_POINTS = 48,
};

/* Of the root mean square; a gas has one ball in 500 that is faster. */
static const double TOP_SPEED = 2.5;
static const double LEAST_TOP_SPEED = 0.1; /* m/s, for balls at rest */

/* Of the curve's peak. The bars of a gas seldom pass this, so the axis keeps still. */
static const double HEADROOM = 1.25;

/* J; kT, which in two dimensions is the mean of m v²/2. */
static double temperature_of(const World *world)
{
    double sum = 0;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
        sum += ball_kinetic(ball, ball->centre.velocity, 0);
    return sum / world->ball_count;
}

/* A ball's chance of being slower than v is 1 - exp(-m v² / 2kT). */
static double count_below(const World *world, double temperature, double speed)
{
    double count = 0;
    double chance = 0;
    for (int i = 0; i < world->ball_count; i++) {
        const double mass = world->balls[i].mass;
        if (i == 0 || mass != world->balls[i - 1].mass)
            chance = -expm1(-mass * speed * speed / (2 * temperature));
        count += chance;
    }
    return count;
}

double maxwell_count_below(const World *world, double speed)
{
    return count_below(world, temperature_of(world), speed);
}

typedef struct {
    int bins;
    double width; /* m/s, of a bin */
    int counts[MOST_BINS];
    Vec2 curve[CURVE_POINTS]; /* a speed, and the balls that a bin there should have */
    double tallest;
} Histogram;

static double top_speed(const World *world)
{
    double sum = 0;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
        sum += vec_square(ball->centre.velocity);
    const double top = greater(TOP_SPEED * sqrt(sum / world->ball_count), LEAST_TOP_SPEED);
    const double unit = round_below(top / 4);
    return ceil(top / unit) * unit;
}

static void add_curve(Histogram *histogram, const World *world)
{
    const double temperature = temperature_of(world);
    const double piece = histogram->bins * histogram->width / (CURVE_POINTS - 1);
    double slower = 0;
    for (int i = 1; i < CURVE_POINTS && temperature > 0; i++) {
        const double count = count_below(world, temperature, i * piece);
        histogram->curve[i] =
            (Vec2){(i - 0.5) * piece, (count - slower) * histogram->width / piece};
        histogram->tallest = greater(histogram->tallest, HEADROOM * histogram->curve[i].y);
        slower = count;
    }
}

static Histogram histogram_of(const World *world, int columns)
{
    const int wanted = int_min((int)sqrt(world->ball_count), columns / 3);
    Histogram histogram = {.bins = int_clamp(wanted, FEWEST_BINS, MOST_BINS)};
    histogram.width = top_speed(world) / histogram.bins;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        const double bin = vec_length(ball->centre.velocity) / histogram.width;
        const int count = ++histogram.counts[(int)clamp(bin, 0, histogram.bins - 1)];
        histogram.tallest = greater(histogram.tallest, count);
    }
    add_curve(&histogram, world);
    return histogram;
}

static void draw_bar(const Chart *chart, const Histogram *histogram, int bin)
{
    const Vec2 corner = chart_point(chart, (Vec2){bin * histogram->width, histogram->counts[bin]});
    const int left = cell_index(corner.x);
    const int right = cell_index(chart_point(chart, (Vec2){(bin + 1) * histogram->width, 0}).x);
    const int columns = right - left > 2 ? right - left - 1 : int_max(right - left, 1);
    const Box bar = {{left, corner.y}, {left + columns, chart->area.rect.rows}};
    if (histogram->counts[bin] > 0)
        pane_add(&chart->area,
                 (Shape){SHAPE_QUAD, {.ink.color = INK_CYAN}, .quad = quad_of_box(bar)});
}

static void draw_maxwell(const Chart *chart, const Histogram *histogram)
{
    Polyline curve = {.chart = chart, .ink = BOLD_INK};
    for (int i = 0; i < CURVE_POINTS; i++)
        polyline_add(&curve, histogram->curve[i]);
}

void speed_plot(const Pane *pane, const World *world)
{
    const int column = pane_text(pane, 1, 0, "balls by speed", BOLD_INK);
    pane_text(pane, column + 3, 0, "the line is Maxwell's", DIM_INK);
    if (world->ball_count == 0)
        return;
    const Histogram histogram = histogram_of(world, pane->rect.columns);
    const Box range = {{0, 0}, {histogram.bins * histogram.width, histogram.tallest}};
    Chart chart;
    if (!chart_open(&chart, pane, (ChartAxes){.range = range, .x_unit = "m/s", .slides = true}))
        return;
    for (int bin = 0; bin < histogram.bins; bin++)
        draw_bar(&chart, &histogram, bin);
    draw_maxwell(&chart, &histogram);
}
