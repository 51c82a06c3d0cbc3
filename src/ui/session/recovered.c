#include "ui/session/recovered.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "scene/file/file.h"

static const double OFFER_SECONDS = 6;

void recovered_offer(Recovered *recovered, const char *path, Notices *notices)
{
    text_add(&recovered->path, path);
    if (!recovered_is_on_offer(recovered))
        return;
    notices_caption(notices, "A drawing was recovered: %c opens it, %c discards it",
                    KEY_OPEN_RECOVERED, KEY_DISCARD_RECOVERED);
    notices->caption.left = OFFER_SECONDS;
}

bool recovered_open(Recovered *recovered, Run *run, Notices *notices)
{
    const char *path = text_string(&recovered->path);
    Playlist other = run->playlist;
    run->playlist = (Playlist){.current = OWN_SCENE, .has_own = true};
    Error error;
    recovered->opened = file_read(path, &run->playlist.own_bytes, &error) &&
                        run_open(run, OWN_SCENE, notices, &error);
    if (recovered->opened) {
        playlist_free(&other);
        run->drawing.saved_depth = -1;
        run->is_puzzle = false; /* its author was at work on it */
        notices_caption(notices, "The recovered drawing; w saves it");
    } else {
        playlist_free(&run->playlist);
        run->playlist = other;
        notices_message(notices, "Cannot open %s: %s", path, error.cause);
    }
    return recovered->opened;
}

void recovered_discard(Recovered *recovered, Notices *notices)
{
    const char *path = text_string(&recovered->path);
    if (unlink(path) != 0 && errno != ENOENT)
        notices_message(notices, "Cannot delete %s: %s", path, strerror(errno));
    else if (!recovered->opened)
        notices_caption(notices, "The recovered drawing is discarded");
    text_free(&recovered->path);
    recovered->opened = false;
}
