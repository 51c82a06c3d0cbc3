/* Saving the open scene to a file. */
#ifndef UI_SESSION_SAVE_H
#define UI_SESSION_SAVE_H

#include "ui/session/run.h"
#include "ui/widgets/typing.h"

/* What saving to a path would replace. */
typedef enum {
    REPLACES_NOTHING,
    REPLACES_OPENED,  /* the opened file, as it was read or last saved */
    REPLACES_CHANGED, /* the opened file, which someone else has written since */
    REPLACES_OTHER,
} Replaces;

/* The opened file's name, or else one made from the scene's. */
void save_suggest_path(const Run *run, Typing *path);

/* Spells out a leading "~/", since no shell is here to do it. */
void save_expand_home(Typing *path);

Replaces save_would_replace(const Run *run, const char *path);

/* The keys in which the run differs from the file, because options have set them; often none. */
WordList save_lacks(const Run *run);

/* The file becomes the opened one. Of the options, only the seed and the params go into it. */
bool save_scene(Run *run, const char *path, Error *error);

#endif
