#include "support/scenes.h"

#include "scene/parts/build.h"

const Statement NO_OVERRIDES = {.kind = STATEMENT_WORLD};

Text tidied(Slice bytes, const Statement *overrides)
{
    Scene scene;
    Error error;
    require(scene_read(&scene, bytes, &error), "line %d: %s", error.line, error.cause);
    Text text = {0};
    scene_write(&scene, overrides, &text);
    scene_free(&scene);
    return text;
}

void assert_reads_as(Slice bytes, const char *expected)
{
    Text text = tidied(bytes, &NO_OVERRIDES);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

void assert_refused(Slice bytes, int line, const char *cause)
{
    Scene scene;
    World world;
    Error error = {0};
    if (scene_read(&scene, bytes, &error)) {
        require(!build_world(&world, &scene, &scene.world, &error), "accepted: %s", bytes.bytes);
        scene_free(&scene);
    }
    assert_contains(error.cause, cause);
    assert_int_equal(error.line, line);
}
