#include "render/backend/smooth.h"

#include "render/backend/tone.h"
#include "render/shapes/split.h"

static const double FLAT = 0.1; /* pixels */
/* Pixels of radius. A smaller ball's shadow would be hardly wider than its edge, and cost as much.
 */
static const double SMALLEST_SHADOWED = 12;

/* Of the width that a plank asks for, which suits blocks; and the limits of that, in rows. */
static const double PLANK_SHARE = 0.75;
static const double THINNEST_PLANK = 0.25;
static const double THICKEST_PLANK = 0.7;

/* Columns of radius */
static const double SMALLEST_DISC = 0.12;
static const double SMALLEST_SHADED = 0.45;
static const double SIGN = 0.36;

static Vec2 in_pixels(const Smoother *smoother, Vec2 cells)
{
    return (Vec2){cells.x * smoother->cell.x, cells.y * smoother->cell.y};
}

/* `convex` is in the cells of the shape's pane. */
static void fill(const Smoother *smoother, const Shape *shape, Convex convex, uint32_t rgb,
                 bool detail)
{
    const Vec2 corner = {shape->pane.left, shape->pane.top};
    for (int i = 0; i < convex.count; i++)
        convex.points[i] = in_pixels(smoother, vec_add(convex.points[i], corner));
    convex.brush = in_pixels(smoother, convex.brush);
    smoother->fill(smoother->target, &convex, rgb, shape, detail);
}

static Vec2 round_brush(const Smoother *smoother, double columns)
{
    return (Vec2){columns, columns / smoother->aspect};
}

/* Columns; half the width of a line. */
static double half_width(const Smoother *smoother, const Style *style)
{
    if (stroke_is_thick(style->stroke))
        return clamp(PLANK_SHARE * style->width, THINNEST_PLANK, THICKEST_PLANK) *
               smoother->aspect / 2;
    if (style->stroke == STROKE_RULE)
        return 0.06;
    return style->stroke == STROKE_TRAIL ? 0.13 : 0.1;
}

/* A trail fades in steps, so that most of it is the same from one frame to the next. */
static uint32_t rgb_of(const Smoother *smoother, Shape shape)
{
    const double steps = 12;
    const double faded = floor(shape.style.fade * steps) / steps;
    shape.style.fade = 0;
    return rgb_mix(color_on(tone_of(&shape), smoother->background), smoother->background, faded);
}

static void draw_line(const Smoother *smoother, const Shape *shape)
{
    const Vec2 brush = round_brush(smoother, half_width(smoother, &shape->style));
    const Convex line = shape->style.stroke == STROKE_PLANK ? convex_hanging(shape->line, brush)
                                                            : convex_line(shape->line, brush);
    fill(smoother, shape, line, rgb_of(smoother, *shape), false);
}

/* In flat colours, of which sixel has few: a shadow at the lower right, and a spot that turns. */
static void draw_ball(const Smoother *smoother, const Shape *shape, uint32_t rgb)
{
    const Disc *disc = &shape->disc;
    const Vec2 radius = disc->radius;
    const Vec2 lit = vec_step(disc->centre, radius, -0.07);
    const bool has_shadow = radius.x * smoother->cell.x >= SMALLEST_SHADOWED;
    fill(smoother, shape, convex_ellipse(disc->centre, radius),
         has_shadow ? rgb_mix(rgb, 0, 0.25) : rgb, false);
    if (has_shadow)
        fill(smoother, shape, convex_ellipse(lit, vec_scale(radius, 0.87)), rgb, true);
    if (disc_spins(disc)) {
        const Vec2 spot = ellipse_point(disc->centre, vec_scale(radius, 0.52), disc->angle);
        const Color pale = color_toned(shape->style.ink.color, TONE_PALE);
        fill(smoother, shape, convex_ellipse(spot, vec_scale(radius, 0.22)),
             color_on(pale, smoother->background), true);
    }
}

static void draw_disc(const Smoother *smoother, const Shape *shape)
{
    Disc disc = shape->disc;
    const uint32_t rgb = rgb_of(smoother, *shape);
    if (shape->style.ink.layer == LAYER_BALL && disc.radius.x >= SMALLEST_SHADED) {
        draw_ball(smoother, shape, rgb);
        return;
    }
    double least = disc.kind >= DISC_PIVOT ? SIGN : SMALLEST_DISC;
    if (disc.kind == DISC_PIVOT) {
        least = greater(least, 1.7 * half_width(smoother, &shape->style));
        disc.centre.y += half_width(smoother, &shape->style) / smoother->aspect;
    }
    if (disc.radius.x < least)
        disc.radius = round_brush(smoother, least);
    fill(smoother, shape, convex_ellipse(disc.centre, disc.radius), rgb, false);
    if (disc.kind == DISC_PIVOT)
        fill(smoother, shape, convex_ellipse(disc.centre, vec_scale(disc.radius, 0.4)),
             smoother->background, true);
}

static void draw_part(const void *target, const Shape *part)
{
    const Smoother *smoother = target;
    if (part->kind == SHAPE_DISC)
        draw_disc(smoother, part);
    else if (part->kind == SHAPE_LINE)
        draw_line(smoother, part);
    else if (part->kind == SHAPE_QUAD)
        fill(smoother, part, convex_quad(part->quad), rgb_of(smoother, *part), false);
    else
        shape_split(part,
                    &(Splitter){draw_part, smoother, FLAT / smoother->cell.x, smoother->aspect});
}

void smooth_draw(const Smoother *smoother, const Shape *shape)
{
    draw_part(smoother, shape);
}

uint32_t smooth_word_color(const Cell *cell, uint32_t background)
{
    if (cell->color != INK_DEFAULT)
        return color_on(cell->color, background);
    const uint32_t opposite = rgb_is_light(background) ? 0 : COLOR_RGB_BITS;
    return rgb_mix(background, opposite, cell->weight == WEIGHT_DIM ? 0.6 : 0.88);
}
