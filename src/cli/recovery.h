/* Keeps an unsaved drawing when the program is ended from outside. */
#ifndef CLI_RECOVERY_H
#define CLI_RECOVERY_H

#include "ui/app.h"

/* Where the file may go, the best first. The next start looks in all but the last. */
typedef enum { FOLDER_STATE, FOLDER_TEMPORARY, FOLDER_CURRENT, FOLDER_COUNT } Folder;

/* All zeros before the first try. The owner frees `path`. */
typedef struct {
    bool kept;
    Text path;   /* of the file; or else of the one in the state folder that failed */
    Error error; /* why that did */
} Recovery;

/* Writes a new file in the first of so many folders that takes it, unless one has been written. */
bool recovery_save(Recovery *recovery, App *app, Folder folders);

/* Appends the first of those, with a slash at the end. */
void recovery_state_folder(Text *path);

/* Has the app offer the latest such file, if there is one. */
void recovery_offer(App *app);

#endif
