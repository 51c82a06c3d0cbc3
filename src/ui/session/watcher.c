#include "ui/session/watcher.h"

/* Real seconds. A file must look the same twice running; and one that is missing or empty, as in
 * the middle of a save, is given longer to come back. */
static const double LOOKS_APART = 0.15;
static const double LONGEST_SAVE = 1;

static bool is_same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* Any write moves the time of the last change of status, and no program can put that back. */
static struct timespec changed_at(const struct stat *info)
{
#ifdef __APPLE__
    return info->st_ctimespec;
#else
    return info->st_ctim;
#endif
}

static bool looks_the_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
           is_same_time(changed_at(a), changed_at(b));
}

bool watcher_sees_change(Watcher *watcher, const char *path, double now)
{
    if (now < watcher->look_at)
        return false;
    watcher->look_at = now + LOOKS_APART;
    struct stat info;
    if (stat(path, &info) != 0)
        info = (struct stat){0};
    if (!looks_the_same(&info, &watcher->seen)) {
        watcher->seen = info;
        watcher->seen_since = now;
        watcher->reported = false;
        return false;
    }
    if (watcher->reported || (info.st_size == 0 && now - watcher->seen_since < LONGEST_SAVE))
        return false;
    watcher->reported = true;
    return true;
}
