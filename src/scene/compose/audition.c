#include "scene/compose/audition.h"

#include "scene/parts/build.h"

/* Infinite for a draft that cannot be run. */
static double shortfall_of(const Audition *audition, const Text *draft, const void *notes)
{
    Scene scene;
    World world;
    Error error;
    if (draft->failed || !scene_read(&scene, text_slice(draft), &error))
        return INFINITY;
    double shortfall = INFINITY;
    if (build_world(&world, &scene, &scene.world, &error)) {
        shortfall = audition->judge(&world, notes);
        world_free(&world);
    }
    scene_free(&scene);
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
