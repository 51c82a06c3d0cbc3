/* Ready parts: a few ordinary statements each. Their lines end in the same comment, as in
 * "# part 1: wheel", by which the editor knows to move or delete them together. */
#ifndef SCENE_EDIT_KIT_H
#define SCENE_EDIT_KIT_H

#include "scene/scene.h"

typedef struct {
    const char *name, *note;
    const char *lines; /* about the origin, for a room that is 9 m high */
} ReadyPart;

/* NULL past the last. */
const ReadyPart *kit_part(int index);

/* Appends its lines, for this place in the scene and so many times the usual size. */
void kit_write(const ReadyPart *part, const Scene *scene, Vec2 place, double scale, Text *lines);

/* A run of a scene's statements, by their indices. */
typedef struct {
    int first, last;
} Together;

bool kit_is_part(const Scene *scene, const Statement *statement);
/* All those of the part that the statement belongs to; or just that one. */
Together kit_together(const Scene *scene, const Statement *statement);

#endif
