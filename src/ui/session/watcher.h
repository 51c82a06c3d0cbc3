/* Notices that a file has been written, by looking at it now and then. That works on any file
 * system, and whether an editor saves in place or by renaming. */
#ifndef UI_SESSION_WATCHER_H
#define UI_SESSION_WATCHER_H

#include <stdbool.h>
#include <sys/stat.h>

/* All zeros is ready for use, and reports the file once to begin with. Times are real seconds. */
typedef struct {
    struct stat seen; /* zeros for a file that is missing */
    bool reported;    /* as it was seen */
    double seen_since;
    double look_at;
} Watcher;

/* True once for each change, when the file has been left alone for long enough to be whole. */
bool watcher_sees_change(Watcher *watcher, const char *path, double now);

/* Has the file reported again. */
static inline void watcher_remind(Watcher *watcher)
{
    watcher->reported = false;
}

#endif
