#include "render/shapes/convex.h"

static const Span NO_SPAN = {INFINITY, -INFINITY};

Convex convex_quad(Quad quad)
{
    const Vec2 *corners = quad.corners;
    return (Convex){QUAD_CORNERS, {corners[0], corners[1], corners[2], corners[3]}, {0, 0}};
}

Box convex_bounds(const Convex *convex)
{
    Box box = BOX_EMPTY;
    for (int i = 0; i < convex->count; i++)
        box = box_include(box, convex->points[i]);
    return (Box){vec_sub(box.low, convex->brush), vec_add(box.high, convex->brush)};
}

static Span span_join(Span a, Span b)
{
    return (Span){lesser(a.left, b.left), greater(a.right, b.right)};
}

/* A straight piece of the outline. */
typedef struct {
    Vec2 from, run;
} Side;

typedef struct {
    Side sides[2 * QUAD_CORNERS];
    int count;
} Outline;

/* Each edge is moved both ways by the point of the brush that reaches furthest across it. */
static void find_outline(const Convex *convex, Outline *outline)
{
    const Vec2 brush = convex->brush;
    const int edges = convex->count > 2 ? convex->count : convex->count - 1;
    outline->count = 0;
    for (int i = 0; i < edges; i++) {
        const Vec2 from = convex->points[i];
        const Vec2 run = vec_sub(convex->points[(i + 1) % convex->count], from);
        const Vec2 across = {-run.y * brush.x, run.x * brush.y};
        const double length = greater(vec_length(across), 1e-30);
        const Vec2 shift = {brush.x * across.x / length, brush.y * across.y / length};
        outline->sides[outline->count++] = (Side){vec_add(from, shift), run};
        outline->sides[outline->count++] = (Side){vec_sub(from, shift), run};
    }
}

/* A brush of no size, or a level side, gives a quotient that fails its test, as it should. */
static Span span_at(const Convex *convex, const Outline *outline, double y)
{
    Span span = NO_SPAN;
    for (const Vec2 *point = convex->points; point < convex->points + convex->count; point++) {
        const double rest = 1 - square((y - point->y) / convex->brush.y);
        if (rest > 0) {
            const double half = convex->brush.x * sqrt(rest);
            span = span_join(span, (Span){point->x - half, point->x + half});
        }
    }
    for (const Side *side = outline->sides; side < outline->sides + outline->count; side++) {
        const double share = (y - side->from.y) / side->run.y;
        const double x = side->from.x + share * side->run.x;
        if (share >= 0 && share <= 1)
            span = span_join(span, (Span){x, x});
    }
    return span;
}

/* It is widest at one of the two heights, or else level with one of its points. */
Span convex_reach(const Convex *convex, double top, double bottom)
{
    Outline outline;
    find_outline(convex, &outline);
    Span span = span_join(span_at(convex, &outline, top), span_at(convex, &outline, bottom));
    for (const Vec2 *point = convex->points; point < convex->points + convex->count; point++) {
        if (point->y >= top && point->y <= bottom)
            span = span_join(span, (Span){point->x - convex->brush.x, point->x + convex->brush.x});
    }
    return span;
}

Band convex_band(const Convex *convex, int row)
{
    Outline outline;
    find_outline(convex, &outline);
    Band band = {.outer = NO_SPAN, .inner = {-INFINITY, INFINITY}};
    for (int line = 0; line < BAND_LINES; line++) {
        const Span span = span_at(convex, &outline, row + (line + 0.5) / BAND_LINES);
        band.lines[line] = span;
        band.outer = span_join(band.outer, span);
        band.inner =
            (Span){greater(band.inner.left, span.left), lesser(band.inner.right, span.right)};
    }
    return band;
}

uint64_t band_samples(const Band *band, int column)
{
    if (band->inner.left <= column && band->inner.right >= column + 1)
        return UINT64_MAX;
    uint64_t samples = 0;
    for (int line = 0; line < BAND_LINES; line++) {
        const Span span = band->lines[line];
        const int left = (int)clamp((span.left - column) * BAND_LINES + 0.5, 0, BAND_LINES);
        const int right = (int)clamp((span.right - column) * BAND_LINES + 0.5, left, BAND_LINES);
        samples |= (uint64_t)((1U << right) - (1U << left)) << line * BAND_LINES;
    }
    return samples;
}
