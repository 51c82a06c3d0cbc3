/* From a scene to the world at its start. */
#ifndef SCENE_PARTS_BUILD_H
#define SCENE_PARTS_BUILD_H

#include "physics/world.h"
#include "scene/parts/parts.h"
#include "scene/scene.h"

/* `settings` is the world line to use. Fails if a ball has no room; then there is
 * nothing to free. */
bool build_world(World *world, const Scene *scene, const Statement *settings, Error *error);

/* The statement that makes a ball or a fixture, given its index in the world. */
const Statement *build_ball_source(const Scene *scene, int ball);
const Statement *build_fixture_source(const Scene *scene, int fixture);
/* The same for a source or a drain. */
const Statement *build_nth_of_kind(const Scene *scene, StatementKind kind, int index);

#endif
