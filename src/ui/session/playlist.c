#include "ui/session/playlist.h"

#include "base/scalar.h"
#include "scene/file/file.h"

void playlist_free(Playlist *playlist)
{
    text_free(&playlist->own_bytes);
    text_free(&playlist->own_path);
}

bool playlist_set_own(Playlist *playlist, const char *path, Slice bytes)
{
    Playlist next = {.current = OWN_SCENE, .has_own = true};
    text_add(&next.own_path, path);
    text_append(&next.own_bytes, bytes);
    if (next.own_path.failed || next.own_bytes.failed) {
        playlist_free(&next);
        return false;
    }
    playlist_free(playlist);
    *playlist = next;
    return true;
}

bool playlist_go_to(Playlist *playlist, const Playlist *other)
{
    if (other->current == OWN_SCENE)
        return playlist_set_own(playlist, text_string(&other->own_path),
                                text_slice(&other->own_bytes));
    playlist->current = other->current;
    return true;
}

void playlist_swap_own(Playlist *playlist, Text *bytes)
{
    const Text own = playlist->own_bytes;
    playlist->own_bytes = *bytes;
    *bytes = own;
}

bool playlist_is_composed(int entry)
{
    return entry != OWN_SCENE && builtin_is_composed(entry);
}

Slice playlist_bytes(const Playlist *playlist, int entry)
{
    return entry == OWN_SCENE ? text_slice(&playlist->own_bytes) : builtin_text(entry);
}

Slice playlist_make(const Playlist *playlist, int entry, const ComposeSpec *compose_spec,
                    Text *spare)
{
    if (!playlist_is_composed(entry))
        return playlist_bytes(playlist, entry);
    builtin_compose(entry, compose_spec, spare);
    return text_slice(spare);
}

int playlist_after(const Playlist *playlist, int entry, int direction)
{
    const int first = playlist->has_own ? OWN_SCENE : 0;
    do
        entry = first + int_wrap(entry - first + direction, builtin_count() - first);
    while (entry != OWN_SCENE && builtin_is_for_drawing(entry));
    return entry;
}

const char *playlist_path(const Playlist *playlist)
{
    const bool has_file = playlist->current == OWN_SCENE && playlist->own_path.length > 0;
    return has_file ? text_string(&playlist->own_path) : NULL;
}

const char *playlist_file(const Playlist *playlist)
{
    const char *path = playlist_path(playlist);
    return path && (file_is_regular(path) || !file_exists(path)) ? path : NULL;
}

const char *playlist_name(const Playlist *playlist)
{
    if (playlist->current != OWN_SCENE)
        return builtin_name(playlist->current);
    return playlist_path(playlist) ? playlist_path(playlist) : "stdin";
}
