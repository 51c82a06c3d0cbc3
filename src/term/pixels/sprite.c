#include "term/pixels/sprite.h"

#include "base/array.h"
#include "base/random.h"

static const double LARGEST_REACH = 200; /* pixels from the middle */
static const double FINENESS = 4;        /* steps of size to a pixel */

static void mix(Sprite *sprite, double value)
{
    sprite->key = random_bits(&(Random){sprite->key ^ (uint64_t)llround(value)}) | 1;
}

/* To one of so many steps in the period as move a point at this reach by a pixel each. */
static double round_angle(Sprite *sprite, double angle, double period, double reach)
{
    const double steps = 4 * ceil(period * reach / 4 + 0.01); /* level and upright are among them */
    const double turns = angle / period;
    const double step = fmod(round((turns - floor(turns)) * steps), steps);
    mix(sprite, step);
    return step / steps * period;
}

static Vec2 scaled(Vec2 vector, Vec2 scale)
{
    return (Vec2){vector.x * scale.x, vector.y * scale.y};
}

bool sprite_of(const Shape *shape, const Surround *surround, Sprite *sprite)
{
    const bool is_disc = shape->kind == SHAPE_DISC || shape->kind == SHAPE_CHEVRON;
    const Style *style = &shape->style;
    if (style->fade > 0 ||
        !(is_disc || (shape->kind == SHAPE_LINE && style->stroke == STROKE_PLANK)))
        return false;
    const Vec2 cell = {surround->cell_width, surround->cell_height};
    const Vec2 per_pixel = {1 / cell.x, 1 / cell.y};
    const Vec2 half =
        is_disc ? shape->disc.radius : vec_scale(vec_sub(shape->line.to, shape->line.from), 0.5);
    const Vec2 arm = scaled(half, cell);
    const double reach =
        round(FINENESS * (is_disc ? greater(arm.x, arm.y) : vec_length(arm))) / FINENESS;
    if (!(reach <= LARGEST_REACH))
        return false;
    const Vec2 middle = is_disc ? shape->disc.centre : vec_add(shape->line.from, half);
    *sprite = (Sprite){.model = *shape,
                       .x = cell_index((shape->pane.left + middle.x) * cell.x + 0.5),
                       .y = cell_index((shape->pane.top + middle.y) * cell.y + 0.5)};
    const double looks[] = {shape->kind,       is_disc ? shape->disc.kind : 0,
                            reach * FINENESS,  style->ink.color,
                            style->ink.weight, style->ink.layer,
                            style->stroke,     style->width * cell.y * FINENESS};
    for (int i = 0; i < COUNT_OF(looks); i++)
        mix(sprite, looks[i]);

    Shape *model = &sprite->model;
    const Vec2 origin = vec_scale(per_pixel, SPRITE_ORIGIN);
    model->pane = (Rect){0, 0, 2 * (int)origin.x, 2 * (int)origin.y};
    if (is_disc) {
        model->disc.centre = origin;
        /* A spot is half way out. It may move by three pixels, or a large one by nearer two. */
        const double spot_reach = greater(reach / 6, reach / 4 - 1);
        if (shape->kind == SHAPE_CHEVRON)
            model->disc.angle = round_angle(sprite, shape->disc.angle, 2 * PI, reach);
        else if (disc_spins(&shape->disc))
            model->disc.angle = round_angle(sprite, shape->disc.angle, 2 * PI, spot_reach);
    } else {
        const Vec2 end = scaled(
            vec_polar(reach, round_angle(sprite, atan2(arm.y, arm.x), PI, reach)), per_pixel);
        model->line = (Line){vec_sub(origin, end), vec_add(origin, end)};
    }
    return true;
}

Shape sprite_snap(const Shape *shape, const Surround *surround)
{
    Sprite sprite;
    if (!sprite_of(shape, surround, &sprite))
        return *shape;
    const Vec2 shift = {
        (double)(sprite.x - SPRITE_ORIGIN) / surround->cell_width - shape->pane.left,
        (double)(sprite.y - SPRITE_ORIGIN) / surround->cell_height - shape->pane.top};
    Shape snapped = sprite.model;
    snapped.pane = shape->pane;
    if (snapped.kind != SHAPE_LINE)
        snapped.disc.centre = vec_add(snapped.disc.centre, shift);
    else
        snapped.line = (Line){vec_add(snapped.line.from, shift), vec_add(snapped.line.to, shift)};
    return snapped;
}
