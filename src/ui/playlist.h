/* The scenes that `n` goes round: the user's own, if there is one, and the built-in ones. */
#ifndef UI_PLAYLIST_H
#define UI_PLAYLIST_H

#include "base/text.h"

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

Slice playlist_bytes(const Playlist *playlist, int entry);
int playlist_after(const Playlist *playlist, int entry, int direction);

/* The current scene's file, or NULL. */
const char *playlist_path(const Playlist *playlist);
const char *playlist_name(const Playlist *playlist);

#endif
