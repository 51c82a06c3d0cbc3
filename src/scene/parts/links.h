/* The links of a scene, whose lengths follow from where its balls start. */
#ifndef SCENE_PARTS_LINKS_H
#define SCENE_PARTS_LINKS_H

#include "physics/body/link.h"
#include "scene/scene.h"

/* Writes the scene's link_count links, in the order of their statements. */
bool links_build(const Scene *scene, const Ball *balls, Link *links, Error *error);

/* The statement that makes a link, given its index in the stage. */
const Statement *links_source(const Scene *scene, int link);

#endif
