/* Notices that a file has been written, by looking at it now and then. That works on any file
 * system, and whether an editor saves in place or by renaming. */
#ifndef UI_LOOKOUT_H
#define UI_LOOKOUT_H

#include <stdbool.h>
#include <sys/stat.h>

/* All zeros is ready for use, and reports the file once to begin with. Times are real seconds. */
typedef struct {
    struct stat seen; /* zeros for a file that is missing */
    bool reported;    /* as it was seen */
    double seen_since;
    double look_at;
} Lookout;

/* True once for each change, when the file has been left alone for long enough to be whole. */
bool lookout_sees_change(Lookout *lookout, const char *path, double now);

/* Has the file reported again. */
static inline void lookout_remind(Lookout *lookout)
{
    lookout->reported = false;
}

#endif
