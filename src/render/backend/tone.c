#include "render/backend/tone.h"

#include "base/array.h"

static Tone tone_for(const Shape *shape)
{
    static const Tone FADING[] = {TONE_RICH, TONE_FAINT, TONE_FAINTER, TONE_FAINTEST};
    const Style *style = &shape->style;
    if (style->stroke == STROKE_VESSEL)
        return TONE_FAINTER;
    if (style->ink.weight == WEIGHT_DIM)
        return style->ink.layer == LAYER_STAGE ? TONE_FAINTEST : TONE_FAINT;
    const bool stands_out = shape->kind == SHAPE_DISC && shape->disc.kind != DISC_PEG;
    if (style->ink.layer == LAYER_STAGE && !stands_out)
        return TONE_MATTE;
    return FADING[(int)clamp(style->fade * COUNT_OF(FADING), 0, COUNT_OF(FADING) - 1)];
}

Color tone_of(const Shape *shape)
{
    return color_toned(shape->style.ink.color, tone_for(shape));
}
