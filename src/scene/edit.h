/* Edits to a scene's text. Each appends the edited text to `result`, and leaves every line that it
 * has no business with exactly as it was. */
#ifndef SCENE_EDIT_H
#define SCENE_EDIT_H

#include "scene/scene.h"

/* Adds a line at the end. */
void edit_append(const Scene *scene, const Statement *statement, Text *result);

/* Removes one of the scene's statements but not its comment. If it made balls, their links go
 * too, and the links of later balls are renumbered. */
void edit_remove(const Scene *scene, const Statement *statement, Text *result);

/* The number of balls that the statements before this one make. */
int edit_balls_before(const Scene *scene, const Statement *statement);

#endif
