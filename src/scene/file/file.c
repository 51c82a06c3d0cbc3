#include "scene/file/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/utf8.h"
#include "scene/scene.h"

enum { CHUNK_BYTES = 16384, LONGEST_LINK = 4096, MOST_LINKS = 40, SHOWN_FOLDER = 60 };

static bool fail_errno(Error *error)
{
    return FAIL(error, "%s", strerror(errno));
}

bool file_read_descriptor(int descriptor, Text *bytes, Error *error)
{
    char chunk[CHUNK_BYTES];
    while (bytes->length <= MOST_SCENE_BYTES && !bytes->failed) {
        const ssize_t count = read(descriptor, chunk, sizeof chunk);
        if (count == 0)
            break;
        if (count > 0)
            text_append(bytes, (Slice){chunk, (int)count});
        else if (errno != EINTR)
            return fail_errno(error);
    }
    return !bytes->failed || FAIL_MEMORY(error);
}

bool file_read(const char *path, Text *bytes, Error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return fail_errno(error);
    const bool done = file_read_descriptor(descriptor, bytes, error);
    close(descriptor);
    return done;
}

bool file_exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0;
}

bool file_make_folders(char *path, Error *error)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool there = file_exists(path) || mkdir(path, 0700) == 0;
        *slash = '/';
        if (!there)
            return fail_errno(error);
    }
    return true;
}

bool file_is_regular(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool file_is_same(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* Up to and including the last slash. */
static Slice folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (Slice){path, slash ? (int)(slash - path) + 1 : 0};
}

/* Blames the folder that holds `path`, for the reason in errno. */
static bool fail_folder(const char *path, Error *error)
{
    const char *reason = strerror(errno);
    const Slice folder = folder_of(path);
    if (folder.length == 0)
        return FAIL(error, "%s for the current folder", reason);
    return FAIL(error, "%s for the folder %s", reason, excerpt_of(folder, SHOWN_FOLDER).text);
}

/* Not realpath, which fails on a link to a file that does not exist yet. */
static bool follow_links(Text *path, Error *error)
{
    for (int links = 0; links < MOST_LINKS; links++) {
        if (path->failed)
            return FAIL_MEMORY(error);
        char target[LONGEST_LINK];
        const ssize_t length = readlink(text_string(path), target, sizeof target);
        if (length <= 0)
            return true;
        path->length = target[0] == '/' ? 0 : folder_of(text_string(path)).length;
        text_append(path, (Slice){target, (int)length});
    }
    return FAIL(error, "%s", strerror(ELOOP));
}

/* The owner and permissions that the saved file should have. */
static bool inspect(const char *path, struct stat *info, Error *error)
{
    if (stat(path, info) == 0) {
        if (!S_ISREG(info->st_mode))
            return FAIL(error, "not an ordinary file");
        return access(path, W_OK) == 0 || fail_errno(error);
    }
    if (errno == EACCES || errno == ENOTDIR)
        return fail_folder(path, error);
    if (errno != ENOENT)
        return fail_errno(error);
    const mode_t mask = umask(0);
    umask(mask);
    *info = (struct stat){.st_mode = 0666 & ~mask, .st_uid = (uid_t)-1, .st_gid = (gid_t)-1};
    return true;
}

static bool write_all(int descriptor, Slice bytes)
{
    while (bytes.length > 0) {
        const ssize_t count = write(descriptor, bytes.bytes, (size_t)bytes.length);
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0)
            bytes = slice_between(bytes, (int)count, bytes.length);
    }
    return true;
}

/* Only root may give a file away, and some file systems have no owners or modes at all. The
 * drawing matters more than those. */
static bool copy_attributes(int descriptor, const struct stat *like)
{
    if (fchown(descriptor, like->st_uid, like->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, like->st_gid) != 0 && errno == EIO)
        return false;
    return fchmod(descriptor, like->st_mode & 07777) == 0 || errno != EIO;
}

/* Closes it too. */
static bool fill(int descriptor, Slice bytes, Error *error)
{
    const bool done = (write_all(descriptor, bytes) && ftruncate(descriptor, bytes.length) == 0 &&
                       fsync(descriptor) == 0) ||
                      fail_errno(error);
    return close(descriptor) == 0 ? done : done && fail_errno(error);
}

/* A rename would part a file from its other names, so that is written in place. The copy goes only
 * once this has worked. */
static bool overwrite(const char *path, const char *copy, Slice bytes, Error *error)
{
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    Error reason;
    if (descriptor < 0 ? fail_errno(&reason) : fill(descriptor, bytes, &reason)) {
        unlink(copy);
        return true;
    }
    return FAIL(error, "%s, but there is a whole copy in %s", reason.cause, copy);
}

static bool replace(const char *path, char *temporary, Slice bytes, Error *error)
{
    struct stat info;
    if (!inspect(path, &info, error))
        return false;
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return fail_folder(path, error);
    bool done = copy_attributes(descriptor, &info) || fail_errno(error);
    done = fill(descriptor, bytes, error) && done;
    if (done && info.st_nlink > 1)
        return overwrite(path, temporary, bytes, error);
    done = done && (rename(temporary, path) == 0 || fail_errno(error));
    if (!done)
        unlink(temporary);
    return done;
}

/* A rename is a change to the folder, and a power cut can undo it until the folder is synced. Some
 * folders can't be opened for reading and some file systems can't sync one; the
 * save then stands. */
static bool sync_folder(const char *folder, Error *error)
{
    const int descriptor = open(*folder ? folder : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return true;
    const bool lost =
        fsync(descriptor) != 0 && (errno == EIO || errno == ENOSPC || errno == EDQUOT);
    const bool synced =
        !lost || FAIL(error, "written, but the disk may not keep it (%s)", strerror(errno));
    close(descriptor);
    return synced;
}

bool file_save(const char *path, Slice bytes, Error *error)
{
    Text target = {0};
    Text folder = {0};
    Text temporary = {0};
    text_add(&target, path);
    bool done = follow_links(&target, error);
    text_append(&folder, folder_of(text_string(&target)));
    text_append(&temporary, text_slice(&folder));
    text_add(&temporary, ".fallterm-XXXXXX");
    done = done && ((!folder.failed && !temporary.failed) || FAIL_MEMORY(error)) &&
           replace(text_string(&target), temporary.bytes, bytes, error) &&
           sync_folder(text_string(&folder), error);
    text_free(&target);
    text_free(&folder);
    text_free(&temporary);
    return done;
}
