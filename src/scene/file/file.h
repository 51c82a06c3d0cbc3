/* Scene files on disk. */
#ifndef SCENE_FILE_FILE_H
#define SCENE_FILE_FILE_H

#include "base/error.h"

/* Both append to `bytes`. They stop just past the size limit, for scene_read to refuse. */
bool file_read_descriptor(int descriptor, Text *bytes, Error *error);
bool file_read(const char *path, Text *bytes, Error *error);

/* Writes a temporary file and renames it, so that a failure leaves the old file whole. The file
 * keeps its permissions, and a symbolic link is followed rather than replaced. A file with several
 * hard links is written in place, once the temporary one is safe. Both the file and its folder are
 * synced. If the folder is at fault, the error names it. */
bool file_save(const char *path, Slice bytes, Error *error);

/* Makes any that are missing on the way to the path's last slash, for the user alone. */
bool file_make_folders(char *path, Error *error);

bool file_exists(const char *path);
bool file_is_regular(const char *path);
/* Whether both name one file that exists. */
bool file_is_same(const char *path, const char *other);

#endif
