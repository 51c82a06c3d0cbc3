/* Choosing among drafts of a scene by running them. */
#ifndef SCENE_COMPOSE_AUDITION_H
#define SCENE_COMPOSE_AUDITION_H

#include "base/random.h"
#include "physics/world.h"
#include "scene/compose/compose.h"

typedef struct {
    /* Writes a scene. `notes` is for whatever the judge needs to know of it. */
    void (*draft)(const Commission *commission, Random *random, void *notes, Text *text);
    /* Runs the scene's world, and returns how far it falls short: 0 if it will do. */
    double (*judge)(World *world, const void *notes);
    int most_drafts;
} Audition;

/* The world of a draft. False if it cannot be built. */
bool audition_build(World *world, const Text *draft);

/* Appends the first draft that will do, or else the one that comes nearest. */
void audition_hold(const Audition *audition, const Commission *commission, void *notes, Text *text);

#endif
