/* Keeps an unsaved drawing when the program is ended from outside. */
#ifndef CLI_RECOVERY_H
#define CLI_RECOVERY_H

#include "ui/app.h"

/* Where the file may go, the best first. The next start looks in all but the last. */
typedef enum { PLACE_STATE, PLACE_TEMPORARY, PLACE_CURRENT, PLACE_COUNT } Place;

/* All zeros before the first try. The owner frees `path`. */
typedef struct {
    bool kept;
    Text path;   /* of the file; or else of the one in the state folder that failed */
    Error error; /* why that did */
} Rescue;

/* Writes a new file in the first of so many places that takes it, unless one has been written. */
bool recovery_save(Rescue *rescue, App *app, Place places);

/* Appends the first of those, with a slash at the end. */
void recovery_state_folder(Text *path);

/* Has the app offer the latest such file, if there is one. */
void recovery_offer(App *app);

#endif
