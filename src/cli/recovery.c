#include "cli/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "scene/file.h"

static const char PREFIX[] = "recovered-";

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && home[0])
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : ".";
}

/* With a slash at the end. The XDG specification says to ignore a relative path. */
static void append_folder(Text *path)
{
    const char *state = getenv("XDG_STATE_HOME");
    if (state && state[0] == '/') {
        text_add(path, state);
    } else {
        text_add(path, home_folder());
        text_add(path, "/.local/state");
    }
    text_add(path, "/fallterm/");
}

static bool make_folders(char *path, Error *error)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool there = file_exists(path) || mkdir(path, 0700) == 0;
        *slash = '/';
        if (!there)
            return FAIL(error, "%s", strerror(errno));
    }
    return true;
}

/* Names sort by time, and two programs that end together do not share one. */
static void append_name(Text *path)
{
    const time_t now = time(NULL);
    struct tm utc;
    char stamp[32];
    if (!gmtime_r(&now, &utc) || strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", &utc) == 0)
        stamp[0] = '\0';
    char name[96];
    format_into(name, sizeof name, "%s%s-%ld.scene", PREFIX, stamp, (long)getpid());
    text_add(path, name);
}

bool recovery_save(const Drawing *drawing, Text *path, Error *error)
{
    Text bytes = {0};
    drawing_bytes(drawing, &bytes);
    append_folder(path);
    append_name(path);
    const bool saved = ((!bytes.failed && !path->failed) || FAIL_MEMORY(error)) &&
                       make_folders(path->bytes, error) &&
                       file_save(path->bytes, text_slice(&bytes), error);
    text_free(&bytes);
    return saved;
}

bool recovery_find(Text *path)
{
    append_folder(path);
    DIR *folder = opendir(text_string(path));
    if (!folder)
        return false;
    char latest[256] = "";
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) == 0 &&
            strcmp(entry->d_name, latest) > 0)
            format_into(latest, sizeof latest, "%s", entry->d_name);
    }
    closedir(folder);
    text_add(path, latest);
    return latest[0] && !path->failed;
}
