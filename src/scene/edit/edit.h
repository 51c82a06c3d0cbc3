/* Edits to a scene's text. Each appends the edited text to `result`, and leaves every line that it
 * has no business with exactly as it was. */
#ifndef SCENE_EDIT_EDIT_H
#define SCENE_EDIT_EDIT_H

#include "scene/edit/carry.h"
#include "scene/scene.h"

/* How the file's first line ends, which is how new ones do. */
Slice edit_line_end(const Scene *scene);

/* Adds a line at the end. */
void edit_append(const Scene *scene, Slice line, Text *result);

/* Removes one of the scene's statements but not its comment. If it made balls, their links go too,
 * and the links of later balls are renumbered. Balls that are on a plank stay where they start. */
void edit_remove(const Scene *scene, const Statement *statement, Text *result);

/* Puts `line`, which reads as `successor`, in place of a statement's whole line. Links go only with
 * the balls that it no longer makes, and follow a change of name. More lines may follow the first,
 * and `balls` counts theirs too. */
void edit_replace(const Scene *scene, const Statement *statement, Slice line,
                  const Statement *successor, Splice balls, Text *result);

/* Stands for a line with no statement. */
extern const Statement NO_STATEMENT;

/* What it does to put `successor` in place of a statement, or after the last if that is NULL. */
SceneChange edit_change(const Scene *scene, const Statement *statement, const Statement *successor);

#endif
