/* libFuzzer's entry. Whatever parses must print back, and parse again to the same scene. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "scene/edit/edit.h"
#include "scene/parts/build.h"

/* Building more than this is slow, and finds nothing that fewer would not. */
enum { MOST_BUILT_BALLS = 200 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void insist(bool condition)
{
    if (!condition)
        abort();
}

static bool same_bytes(Slice a, Slice b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, (size_t)a.length) == 0;
}

static void check_harmless(const char *text)
{
    for (; *text; text++)
        insist(*text == '\n' || ((unsigned char)*text >= ' ' && *text != '\177'));
}

static void check_same(const Statement *a, const Statement *b)
{
    insist(a->kind == b->kind && a->count == b->count);
    for (SceneKey key = 0; key < SK_TOTAL; key++)
        insist(statement_has(a, key) == statement_has(b, key) &&
               statement_get(a, key) == statement_get(b, key));
    for (SceneKey key = 0; key < SK_TEXT; key++) /* which is printed harmless */
        insist(word_compare(statement_name(a, key), statement_name(b, key)) == 0);
}

static void check_prints_back(const Scene *scene)
{
    Text printed = {0};
    scene_write(scene, &(Statement){0}, &printed);
    check_harmless(text_string(&printed));
    Scene again;
    Error error;
    insist(scene_read(&again, text_slice(&printed), &error) && again.count == scene->count);
    insist(same_bytes(text_slice(&scene->title), text_slice(&again.title)));
    check_same(&scene->world, &again.world);
    for (int i = 0; i < scene->count; i++)
        check_same(scene->statements[i], again.statements[i]);
    scene_free(&again);
    text_free(&printed);
}

static bool has_replacement(Slice text)
{
    while (text.length > 0) {
        if (utf8_take(&text) == 0xfffd)
            return true;
    }
    return false;
}

static void check_encodes_back(const Scene *scene, Slice original)
{
    Text bytes = {0};
    encoding_encode(text_slice(&scene->text), scene->encoding, &bytes);
    const bool was_mended = has_replacement(text_slice(&scene->text));
    insist(was_mended ? bytes.length == original.length : same_bytes(text_slice(&bytes), original));
    text_free(&bytes);
}

/* Links must follow their balls or go with them, whatever is deleted. Only a param may be missed.
 */
static void check_reads_without(const Scene *scene, const Statement *statement)
{
    if (statement->kind == STATEMENT_PARAM)
        return;
    Text edited = {0};
    Text bytes = {0};
    edit_remove(scene, statement, &edited);
    encoding_encode(text_slice(&edited), scene->encoding, &bytes);
    Scene rest;
    Error error;
    insist(scene_read(&rest, text_slice(&bytes), &error));
    insist(rest.ball_count == scene->ball_count - statement_balls(statement));
    scene_free(&rest);
    text_free(&bytes);
    text_free(&edited);
}

static void check_start(const World *world)
{
    insist(isfinite(world_energy(world).total));
    for (const Link *link = world->links; link < world->links + world->link_count; link++) {
        const double span = vec_distance(world->balls[link->ball].centre.position,
                                         link_other_end(link, world->balls));
        insist(!link_is_rigid(link) || link->kind == LINK_PULLEY ||
               (link->length > 0 && span <= link->length));
    }
    for (int i = 0; i < world->stage->fixture_count; i++)
        insist(isfinite(vec_length(fixture_end(&world->stage->fixtures[i]))));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Slice bytes = {(const char *)data, (int)size};
    Scene scene;
    Error error = {0};
    if (scene_read(&scene, bytes, &error)) {
        check_prints_back(&scene);
        check_encodes_back(&scene, bytes);
        if (scene.count > 0)
            check_reads_without(&scene, scene.statements[size % (size_t)scene.count]);
        World world;
        if (scene.ball_count <= MOST_BUILT_BALLS &&
            build_world(&world, &scene, &scene.world, &error)) {
            check_start(&world);
            world_free(&world);
        }
        scene_free(&scene);
    }
    check_harmless(error.cause);
    return 0;
}
