/* From the names on the command line to the scenes that they mean. */
#ifndef CLI_SCENES_H
#define CLI_SCENES_H

#include "cli/options.h"
#include "cli/output.h"
#include "ui/session/playlist.h"

typedef struct {
    Playlist first;  /* its current scene is the one to begin with */
    Playlist *stops; /* one for each name, if there are several */
    int stop_count;
} Scenes;

/* Reads the files, and complains if that fails. The stops of a tour are tried as well, so that a
 * mistake does not wait for its turn. scenes_free is due either way. */
ExitCode scenes_find(Scenes *scenes, const Options *options);
/* Says so if the user's own scene has no statement but a title and a world line. */
void scenes_mention_empty(const Playlist *playlist, const Scene *scene);
void scenes_free(Scenes *scenes);

#endif
