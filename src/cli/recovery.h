/* Keeps an unsaved drawing when the program is ended from outside. */
#ifndef CLI_RECOVERY_H
#define CLI_RECOVERY_H

#include "scene/drawing.h"

/* Writes a new file under $XDG_STATE_HOME/fallterm, and appends its path to `path`. */
bool recovery_save(const Drawing *drawing, Text *path, Error *error);

/* Appends the path of the latest such file, if there is one. */
bool recovery_find(Text *path);

#endif
