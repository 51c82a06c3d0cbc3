/* Changing the laws of a world that is running, such as gravity or a stiffness, as against changing
 * what is in it or how it started. */
#ifndef SCENE_EDIT_LAWS_H
#define SCENE_EDIT_LAWS_H

#include "physics/world.h"
#include "scene/scene.h"

/* Of two readings of one text. */
bool laws_are_all_that_differ(const Scene *before, const Scene *after);

/* Puts the world under the laws of a new start, and books the change of energy as added. The
 * statements are the old settings and the new. False if out of memory. */
bool laws_carry(World *running, const World *start, const Statement *before,
                const Statement *after);

#endif
