/* Carrying an edit of a scene, or a turn of a param, into a world that is running. */
#ifndef SCENE_EDIT_CARRY_H
#define SCENE_EDIT_CARRY_H

#include "physics/world.h"
#include "scene/scene.h"

/* A run of things that an edit replaces. */
typedef struct {
    int first, removed, inserted;
} Splice;

/* What an edit does to the start of a scene, besides any change to its links. */
typedef struct {
    Splice balls, fixtures;
    bool reseats; /* a plank has changed, and with it the start of a ball that is on it */
} SceneChange;

SceneChange change_undone(const SceneChange *change);

typedef enum {
    FIT_GOOD,
    FIT_BLOCKED,  /* a ball has moved to where something new is */
    FIT_STRAINED, /* the balls have moved, so that a new rod or rope does not reach; or start
                     elsewhere now */
    FIT_OUT_OF_MEMORY,
} Fit;

/* `start` is the start of the scene after the change. */
Fit carry_fit(const World *running, const World *start, const SceneChange *change);
/* False if out of memory. */
bool carry_change(World *running, const World *start, const SceneChange *change);

/* Whether two readings of one text differ only in laws, such as gravity or a stiffness, and not in
 * what the world holds or how it starts. */
bool laws_are_all_that_differ(const Scene *before, const Scene *after);

/* Puts the world under the laws of a new start, and books the change of energy as added. The
 * statements are the old settings and the new. False if out of memory. */
bool laws_carry(World *running, const World *start, const Statement *before,
                const Statement *after);

#endif
