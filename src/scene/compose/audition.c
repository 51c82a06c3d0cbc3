#include "scene/compose/audition.h"

#include "scene/parts/build.h"

bool audition_build(World *world, const Text *draft)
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
static double shortfall_of(const Audition *audition, const Text *draft, const void *notes)
{
    World world;
    if (!audition_build(&world, draft))
        return INFINITY;
    const double shortfall = audition->judge(&world, notes);
    world_free(&world);
    return shortfall;
}

void audition_hold(const Audition *audition, const Commission *commission, void *notes, Text *text)
{
    Random random = {commission->seed};
    Text best = {.failed = true};
    double least = INFINITY;
    for (int i = 0; i < audition->most_drafts && least > 0; i++) {
        Text draft = {0};
        audition->draft(commission, &random, notes, &draft);
        const double shortfall = shortfall_of(audition, &draft, notes);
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
