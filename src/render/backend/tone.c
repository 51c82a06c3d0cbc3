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
    const bool stands_out = shape->kind == SHAPE_DISC &&
                            (shape->disc.kind != DISC_PEG || style->ink.weight == WEIGHT_BOLD);
    if (style->ink.layer == LAYER_STAGE && !stands_out)
        return TONE_MATTE;
    return FADING[(int)clamp(style->fade * COUNT_OF(FADING), 0, COUNT_OF(FADING) - 1)];
}

Color tone_of(const Shape *shape)
{
    return color_toned(shape->style.ink.color, tone_for(shape));
}

/* Balls and the stage are bold alike, since switching that on and off would be a third of the bytes
 * of a frame. For the same reason a wake has its ball's very ink, and fades by its glyphs. */
Ink tone_for_strokes(const Shape *shape)
{
    Ink ink = shape->style.ink;
    const Tone tone = tone_for(shape);
    const bool shows_motion =
        shape->kind == SHAPE_CHEVRON || shape->kind == SHAPE_WAKE || shape->kind == SHAPE_FLASH;
    if (ink.weight == WEIGHT_NORMAL &&
        (ink.layer != LAYER_BACK || shape->style.stroke == STROKE_VESSEL || shows_motion))
        ink.weight = WEIGHT_BOLD;
    /* The terminal's own red and magenta read on any background, and cost the fewest bytes. */
    const bool reads_plain = ink.color == INK_RED || ink.color == INK_MAGENTA;
    if ((ink.color == INK_DEFAULT && tone != TONE_MATTE) || (reads_plain && tone == TONE_RICH))
        return ink;
    if (shape->style.stroke == STROKE_TRAIL && shape->style.fade >= 0.5)
        ink.color = color_toned(ink.color, TONE_WANING);
    else
        ink.color = color_toned(ink.color, tone == TONE_MATTE ? TONE_QUIET : TONE_VIVID);
    return ink;
}
