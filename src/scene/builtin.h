/* The scenes that are compiled in: the files of scene/builtin, and the composed ones. */
#ifndef SCENE_BUILTIN_H
#define SCENE_BUILTIN_H

#include "scene/compose/compose.h"

int builtin_count(void);

/* NULL past the last. The first is the default. */
const char *builtin_name(int index);

/* Whether it differs with the seed and the pane. */
bool builtin_is_composed(int index);
/* Appends the text of any of them. `failed` then tells if memory ran out. */
void builtin_compose(int index, const ComposeSpec *spec, Text *text);
/* Of one that is not composed. */
Slice builtin_text(int index);

typedef enum { SHELF_WATCH, SHELF_PLAY, SHELF_LEARN } Shelf;

Shelf builtin_shelf(int index);
/* Whether it is the one whose seeds are levels. */
bool builtin_is_puzzle(int index);
/* Whether it opens with a cursor, and waits for something to be drawn. */
bool builtin_is_for_drawing(int index);

/* The index, or -1. */
int builtin_find(const char *name);

#endif
