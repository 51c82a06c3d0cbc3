/* From a scene to the world at its start. */
#ifndef SCENE_PARTS_BUILD_H
#define SCENE_PARTS_BUILD_H

#include "physics/world.h"
#include "scene/parts/parts.h"
#include "scene/scene.h"

/* `settings` is the world line to use. Fails if a ball does not fit; then there is nothing to free.
 */
bool build_world(World *world, const Scene *scene, const Statement *settings, Error *error);

/* The statement that makes a ball, a fixture or a link, given its index in the world. */
const Statement *statement_of_ball(const Scene *scene, int ball);
const Statement *statement_of_fixture(const Scene *scene, int fixture);
const Statement *statement_of_link(const Scene *scene, int link);
/* The same for a source or a drain. */
const Statement *statement_of_kind(const Scene *scene, StatementKind kind, int index);

#endif
