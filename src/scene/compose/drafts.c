#include "scene/compose/drafts.h"

#include "scene/parts/build.h"

static const double USUAL_PANE = 78 * 44; /* square columns inside the walls at 80x24 */

Vec2 framing_room(const Framing *framing, const ComposeSpec *spec)
{
    /* The side walls take a column each and the floor a row. */
    const Vec2 pane = {int_max(spec->columns - 2, 1), int_max(spec->rows - 1, 1) * spec->aspect};
    const double ratio = clamp(pane.x / pane.y, 1 / framing->tallest, framing->widest);
    const double most_area =
        lesser(pane.x * pane.y / square(framing->least_scale), framing->most_area);
    const double area = lesser(framing->usual_area * sqrt(pane.x * pane.y / USUAL_PANE), most_area);
    const double height =
        greater(sqrt(area / ratio), greater(framing->least.y, framing->least.x / ratio));
    return (Vec2){height * ratio, height};
}

bool drafts_build(World *world, const Text *draft)
{
    Scene scene;
    Error error;
    if (draft->failed || !scene_read(&scene, text_slice(draft), &error))
        return false;
    const bool built = build_world(world, &scene, &scene.world, &error);
    scene_free(&scene);
    return built;
}

/* Infinite for a draft that cannot be run. */
static double shortfall_of(const Drafter *drafter, const Text *draft, const void *notes)
{
    World world;
    if (!drafts_build(&world, draft))
        return INFINITY;
    const double shortfall = drafter->judge(&world, notes);
    world_free(&world);
    return shortfall;
}

void drafts_choose(const Drafter *drafter, const ComposeSpec *spec, void *notes, Text *text)
{
    Random random = {spec->seed};
    Text best = {.failed = true};
    double least = INFINITY;
    for (int i = 0; i < drafter->most_drafts && least > 0; i++) {
        Text draft = {0};
        drafter->draft(spec, &random, notes, &draft);
        const double shortfall = shortfall_of(drafter, &draft, notes);
        if (shortfall < least) {
            least = shortfall;
            text_free(&best);
            best = draft;
        } else {
            text_free(&draft);
        }
    }
    text_append(text, text_slice(&best));
    text->failed |= best.failed;
    text_free(&best);
}
