/* The scenes that `n` goes round: the user's own, if there is one, and the built-in ones. */
#ifndef UI_SESSION_PLAYLIST_H
#define UI_SESSION_PLAYLIST_H

#include "scene/builtin.h"

enum { OWN_SCENE = -1 };

typedef struct {
    int current; /* the index of a built-in scene, or OWN_SCENE */
    bool has_own;
    Text own_bytes; /* as opened or last saved */
    Text own_path;  /* empty if it came from standard input */
} Playlist;

void playlist_free(Playlist *playlist);

/* Makes this the user's own scene, and the current one. False if out of memory. */
bool playlist_set_own(Playlist *playlist, const char *path, Slice bytes);

/* Makes the current scene of `other` the current one here. False if out of memory. */
bool playlist_go_to(Playlist *playlist, const Playlist *other);
/* Exchanges these for the bytes of the user's own scene. */
void playlist_swap_own(Playlist *playlist, Text *bytes);

bool playlist_is_composed(int entry);
/* Of an entry that is not composed. */
Slice playlist_bytes(const Playlist *playlist, int entry);
/* Of any entry. A composed one is made in `spare`, which the caller checks and frees. */
Slice playlist_make(const Playlist *playlist, int entry, const ComposeSpec *compose_spec,
                    Text *spare);

/* It passes over the built-in scenes that would wait for a drawing. */
int playlist_after(const Playlist *playlist, int entry, int direction);

/* The current scene's file, or NULL. */
const char *playlist_path(const Playlist *playlist);
/* The same, but NULL for a pipe too, which can be neither read again nor replaced. */
const char *playlist_file(const Playlist *playlist);
const char *playlist_name(const Playlist *playlist);

#endif
