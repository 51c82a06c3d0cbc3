/* Every shape here is convex, so each row of samples meets it in one span. The work goes with the
 * cells that are painted, however large the shape is. */
#include "render/solid.h"

#include "base/scalar.h"

/* Columns of diameter. Fitting a very small disc would give it another shape in every frame, so it
 * is a quarter of a cell, or a square of two quarters. */
static const double SMALLEST_SQUARE = 0.9;
static const double SMALLEST_DISC = 1.6;
static const double SMALLEST_SPOTTED = 3;

/* Samples; a cell with so many covered has no room for the background anyway. */
enum { NEARLY_FULL = 58 };

typedef struct {
    double left, right; /* columns */
} Span;

static const Span NO_SPAN = {INFINITY, -INFINITY};

typedef struct {
    Vec2 from, to, brush;
} Capsule;

/* The samples that a shape covers in one row of cells. */
typedef struct {
    int left[TILE_SIDE], right[TILE_SIDE];
    int first_column, end_column;
} Band;

static Span span_join(Span a, Span b)
{
    return (Span){lesser(a.left, b.left), greater(a.right, b.right)};
}

static Span ellipse_span(Vec2 centre, Vec2 radius, double y)
{
    const double rest = 1 - square((y - centre.y) / radius.y);
    if (!(rest > 0))
        return NO_SPAN;
    const double half = radius.x * sqrt(rest);
    return (Span){centre.x - half, centre.x + half};
}

/* Where the line from `from` to `to`, moved by `shift`, crosses the height y. */
static Span side_span(const Capsule *capsule, Vec2 shift, double y)
{
    const Vec2 run = vec_sub(capsule->to, capsule->from);
    const double share = (y - capsule->from.y - shift.y) / run.y;
    if (!(share >= 0 && share <= 1))
        return NO_SPAN;
    const double x = capsule->from.x + shift.x + share * run.x;
    return (Span){x, x};
}

/* From the brush's centre to the point of it that draws one side. */
static Vec2 side_shift(const Capsule *capsule)
{
    const Vec2 run = vec_sub(capsule->to, capsule->from);
    const Vec2 brush = capsule->brush;
    const Vec2 across = vec_left((Vec2){run.x / brush.x, run.y / brush.y});
    const double length = greater(vec_length(across), 1e-9);
    return (Vec2){brush.x * across.x / length, brush.y * across.y / length};
}

static double sample_height(int row, int line)
{
    return row + (line + 0.5) / TILE_SIDE;
}

static void band_set(Band *band, const Pane *pane, int line, Span span)
{
    const double end = pane->rect.columns * TILE_SIDE;
    const int left = (int)clamp(span.left * TILE_SIDE + 0.5, 0, end);
    const int right = (int)clamp(span.right * TILE_SIDE + 0.5, 0, end);
    band->left[line] = left;
    band->right[line] = right;
    if (left < right) {
        band->first_column = int_min(band->first_column, left / TILE_SIDE);
        band->end_column = int_max(band->end_column, (right + TILE_SIDE - 1) / TILE_SIDE);
    }
}

static Band ellipse_band(const Pane *pane, Vec2 centre, Vec2 radius, int row)
{
    Band band = {.first_column = pane->rect.columns};
    for (int line = 0; line < TILE_SIDE; line++)
        band_set(&band, pane, line, ellipse_span(centre, radius, sample_height(row, line)));
    return band;
}

static Mask band_mask(const Band *band, int column)
{
    Mask mask = 0;
    for (int line = 0; line < TILE_SIDE; line++) {
        const int left = int_clamp(band->left[line] - column * TILE_SIDE, 0, TILE_SIDE);
        const int right = int_clamp(band->right[line] - column * TILE_SIDE, left, TILE_SIDE);
        mask |= (Mask)((1U << right) - (1U << left)) << line * TILE_SIDE;
    }
    return mask;
}

static void band_paint(const Band *band, const Pane *pane, int row, Ink ink)
{
    for (int column = band->first_column; column < band->end_column; column++)
        pane_paint(pane, column, row, band_mask(band, column), ink);
}

static int first_row(double top)
{
    return int_max(cell_index(top), 0);
}

static int last_row(const Pane *pane, double bottom)
{
    return int_min(cell_index(bottom), pane->rect.rows - 1);
}

void solid_stroke(const Pane *pane, Vec2 from, Vec2 to, Vec2 brush, Ink ink)
{
    if (greater(from.x, to.x) < -brush.x || lesser(from.x, to.x) > pane->rect.columns + brush.x)
        return;
    const Capsule capsule = {from, to, brush};
    const Vec2 shift = side_shift(&capsule);
    const int last = last_row(pane, greater(from.y, to.y) + brush.y);
    for (int row = first_row(lesser(from.y, to.y) - brush.y); row <= last; row++) {
        Band band = {.first_column = pane->rect.columns};
        for (int line = 0; line < TILE_SIDE; line++) {
            const double y = sample_height(row, line);
            const Span ends = span_join(ellipse_span(from, brush, y), ellipse_span(to, brush, y));
            const Span sides = span_join(side_span(&capsule, shift, y),
                                         side_span(&capsule, vec_scale(shift, -1), y));
            band_set(&band, pane, line, span_join(ends, sides));
        }
        band_paint(&band, pane, row, ink);
    }
}

void solid_box(const Pane *pane, Vec2 low, Vec2 high, Ink ink)
{
    for (int row = first_row(low.y); row <= last_row(pane, high.y); row++) {
        Band band = {.first_column = pane->rect.columns};
        for (int line = 0; line < TILE_SIDE; line++) {
            const double y = sample_height(row, line);
            band_set(&band, pane, line, y > low.y && y < high.y ? (Span){low.x, high.x} : NO_SPAN);
        }
        band_paint(&band, pane, row, ink);
    }
}

static void paint_quarters(const Pane *pane, const Disc *disc)
{
    const Vec2 size = {2 * disc->radius.x < SMALLEST_SQUARE ? 0.5 : 1, 0.5};
    const Vec2 corner = vec_step(disc->centre, size, -0.5);
    const Vec2 low = {round(2 * corner.x) / 2, round(2 * corner.y) / 2};
    solid_box(pane, low, vec_add(low, size), disc->ink);
}

/* A cell shows two colours, and at the rim one is the background. So there the ball is all pale or
 * all plain, and its outline stays round. */
static void paint_spotted(const Pane *pane, int column, int row, Mask ball, Mask spot, Ink ink)
{
    Ink pale = ink;
    pale.color = color_toned(ink.color, TONE_PALE);
    const int area = mask_area(ball);
    if (area < NEARLY_FULL) {
        pane_paint(pane, column, row, ball, 2 * mask_area(ball & spot) > area ? pale : ink);
        return;
    }
    pane_paint(pane, column, row, FULL_MASK, ink);
    pane_paint(pane, column, row, spot, pale);
}

/* A small ball needs a large spot for it to be seen at all. */
static Disc spot_of(const Disc *ball)
{
    const double step = PI / ceil(2 * ball->radius.x); /* rad; finer ones would only cost bytes */
    const double size = clamp(0.85 / ball->radius.x, 0.26, 0.42);
    const Vec2 turn = vec_polar(0.45, step * round(ball->angle / step));
    return (Disc){.centre = {ball->centre.x + turn.x * ball->radius.x,
                             ball->centre.y - turn.y * ball->radius.y},
                  .radius = vec_scale(ball->radius, size)};
}

static void paint_ball(const Pane *pane, const Disc *disc)
{
    const Disc spot = spot_of(disc);
    const int last = last_row(pane, disc->centre.y + disc->radius.y);
    for (int row = first_row(disc->centre.y - disc->radius.y); row <= last; row++) {
        const Band ball = ellipse_band(pane, disc->centre, disc->radius, row);
        const Band mark = ellipse_band(pane, spot.centre, spot.radius, row);
        for (int column = ball.first_column; column < ball.end_column; column++)
            paint_spotted(pane, column, row, band_mask(&ball, column), band_mask(&mark, column),
                          disc->ink);
    }
}

/* A disc moves by half columns, and a small one by half rows too: there it is symmetric, and so
 * looks roundest. */
void solid_disc(const Pane *pane, const Disc *disc)
{
    Disc placed = *disc;
    const double steps_in_a_row = disc->radius.y < 1.2 ? 2 : TILE_SIDE;
    placed.centre = (Vec2){round(2 * disc->centre.x) / 2,
                           round(steps_in_a_row * disc->centre.y) / steps_in_a_row};
    /* Under two columns it would come out as a bar in some places. */
    placed.radius = vec_scale(disc->radius, greater(1, 0.95 / disc->radius.x));
    if (2 * disc->radius.x < SMALLEST_DISC)
        paint_quarters(pane, disc);
    else if (disc_spins(disc) && 2 * disc->radius.x >= SMALLEST_SPOTTED)
        paint_ball(pane, &placed);
    else
        solid_stroke(pane, placed.centre, placed.centre, placed.radius, disc->ink);
}
