#include "ui/session/save.h"

#include <stdlib.h>
#include <string.h>

#include "scene/file/file.h"

void save_suggest_path(const Run *run, Typing *path)
{
    const Playlist *playlist = &run->playlist;
    const char *opened = playlist_file(playlist);
    if (opened && typing_start(path, slice_of(opened)))
        return;
    char name[64];
    format_into(name, sizeof name, "my-%s.scene",
                playlist->current == OWN_SCENE ? "drawing" : playlist_name(playlist));
    typing_start(path, slice_of(name));
}

void save_expand_home(Typing *path)
{
    const char *home = getenv("HOME");
    if (home && strncmp(path->bytes, "~/", 2) == 0)
        typing_replace(path, 0, 1, slice_of(home));
}

static bool file_holds(const char *path, Slice bytes)
{
    Text found = {0};
    Error error;
    const bool same = file_read(path, &found, &error) && slice_equals(text_slice(&found), bytes);
    text_free(&found);
    return same;
}

Replaces save_would_replace(const Run *run, const char *path)
{
    const char *opened = playlist_path(&run->playlist);
    if (!file_exists(path))
        return REPLACES_NOTHING;
    if (!opened || !file_is_same(path, opened) || !file_is_regular(path))
        return REPLACES_OTHER;
    return file_holds(path, playlist_bytes(&run->playlist, OWN_SCENE)) ? REPLACES_OPENED
                                                                       : REPLACES_CHANGED;
}

WordList save_lacks(const Run *run)
{
    const Drawing *drawing = &run->drawing;
    SceneKey keys[SK_TOTAL + 1];
    int count = 0;
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (key != SK_SEED &&
            statements_differ(&drawing->scene.world, &drawing->settings, KEYS(key)))
            keys[count++] = key;
    }
    keys[count] = SK_TOTAL;
    return key_list(keys);
}

bool save_scene(Run *run, const char *path, Error *error)
{
    if (!drawing_write_choices(&run->drawing, run_world(run), error))
        return false;
    Text bytes = {0};
    drawing_bytes(&run->drawing, &bytes);
    const bool saved =
        (!bytes.failed || FAIL_MEMORY(error)) && file_save(path, text_slice(&bytes), error) &&
        (playlist_set_own(&run->playlist, path, text_slice(&bytes)) || FAIL_MEMORY(error));
    text_free(&bytes);
    if (saved)
        run->drawing.saved_depth = run->drawing.depth;
    return saved;
}
