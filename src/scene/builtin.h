/* The scene files of src/scene/builtin, compiled in. */
#ifndef SCENE_BUILTIN_H
#define SCENE_BUILTIN_H

#include "base/text.h"

int builtin_count(void);

/* NULL past the last. The first is the default. */
const char *builtin_name(int index);
Slice builtin_text(int index);

/* The index, or -1. */
int builtin_find(const char *name);

#endif
