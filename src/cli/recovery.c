#include "cli/recovery.h"

#include <dirent.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "scene/file/file.h"

static const char PREFIX[] = "recovered-";

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && home[0])
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : ".";
}

/* The XDG specification says to ignore a relative path. */
static const char *absolute_path_in(const char *variable)
{
    const char *path = getenv(variable);
    return path && path[0] == '/' ? path : NULL;
}

/* With a slash at the end. */
static void append_folder(Text *path, Folder folder)
{
    char own[48] = "/fallterm/";
    const char *parent = absolute_path_in(folder == FOLDER_STATE ? "XDG_STATE_HOME" : "TMPDIR");
    if (folder == FOLDER_CURRENT) {
        text_add(path, "./");
        return;
    }
    if (folder == FOLDER_TEMPORARY) {
        format_into(own, sizeof own, "/fallterm-%lu/", (unsigned long)getuid());
        text_add(path, parent ? parent : "/tmp");
    } else {
        text_add(path, parent ? parent : home_folder());
        text_add(path, parent ? "" : "/.local/state");
    }
    text_add(path, own);
}

/* Anyone could have made the folder in /tmp, or a link in its place. */
static bool can_be_trusted(Text *path, Folder folder)
{
    if (path->failed || folder != FOLDER_TEMPORARY)
        return !path->failed;
    struct stat info;
    path->bytes[path->length - 1] = '\0';
    const bool own = lstat(path->bytes, &info) == 0 && S_ISDIR(info.st_mode) &&
                     info.st_uid == getuid() && !(info.st_mode & (S_IWGRP | S_IWOTH));
    path->bytes[path->length - 1] = '/';
    return own;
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

static bool save_in(Folder folder, const Text *bytes, Text *path, Error *error)
{
    append_folder(path, folder);
    const bool ready = (!path->failed || FAIL_MEMORY(error)) &&
                       file_make_folders(path->bytes, error) &&
                       (can_be_trusted(path, folder) || FAIL(error, "the folder is not ours"));
    append_name(path);
    return ready && ((!bytes->failed && !path->failed) || FAIL_MEMORY(error)) &&
           file_save(path->bytes, text_slice(bytes), error);
}

void recovery_state_folder(Text *path)
{
    append_folder(path, FOLDER_STATE);
}

bool recovery_save(Recovery *recovery, App *app, Folder folders)
{
    Error error;
    Text bytes = {0};
    /* Even without its seed, the drawing is worth keeping. */
    (void)drawing_write_choices(&app->run.drawing, run_world(&app->run), &error);
    drawing_bytes(&app->run.drawing, &bytes);
    for (Folder folder = 0; folder < folders && !recovery->kept; folder++) {
        Text path = {0};
        recovery->kept =
            save_in(folder, &bytes, &path, folder == FOLDER_STATE ? &recovery->error : &error);
        if (recovery->kept || folder == FOLDER_STATE) {
            text_free(&recovery->path);
            recovery->path = path;
        } else {
            text_free(&path);
        }
    }
    text_free(&bytes);
    if (recovery->kept && app->recovered.opened) /* the new file has taken over from it */
        recovered_discard(&app->recovered, &app->notices);
    return recovery->kept;
}

static void offer_from(Folder folder, App *app)
{
    Text path = {0};
    append_folder(&path, folder);
    DIR *listing = can_be_trusted(&path, folder) ? opendir(text_string(&path)) : NULL;
    char latest[256] = "";
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) == 0 &&
            strcmp(entry->d_name, latest) > 0)
            format_into(latest, sizeof latest, "%s", entry->d_name);
    }
    if (listing)
        closedir(listing);
    text_add(&path, latest);
    if (latest[0] && !path.failed)
        recovered_offer(&app->recovered, text_string(&path), &app->notices);
    text_free(&path);
}

void recovery_offer(App *app)
{
    offer_from(FOLDER_TEMPORARY, app); /* first, as it would not outlast a restart of the machine */
    if (!recovered_is_on_offer(&app->recovered))
        offer_from(FOLDER_STATE, app);
}
