/* An open scene that can be edited while it runs.
 *
 * An edit changes the text, which is then read and built like any file, so what is saved always
 * loads. The running world takes the same change and carries on. A refused edit changes nothing. */
#ifndef SCENE_DRAWING_H
#define SCENE_DRAWING_H

#include "physics/world.h"
#include "scene/scene.h"

/* A run of balls that an edit replaces. */
typedef struct {
    int first, removed, inserted;
} BallSplice;

/* How to take back one edit: keep both ends of the text, and put `middle` between them. */
typedef struct {
    int head, tail; /* bytes */
    Text middle;
    BallSplice balls;
} Undo;

typedef struct {
    Scene scene;
    Statement settings; /* its world line, with the user's overrides */
    World start;        /* a running world has these balls, then any that were dropped in */
    Undo *undos;
    int depth, capacity;
    int saved_depth; /* at which the text is that of the file; -1 if undoing cannot get there */
} Drawing;

/* On failure there is nothing to free. */
bool drawing_open(Drawing *drawing, Slice bytes, const Statement *overrides, Error *error);
void drawing_free(Drawing *drawing);

/* Adds a `ball`, `plank` or `peg`. */
bool drawing_add(Drawing *drawing, World *running, const Statement *statement, Error *error);
bool drawing_remove(Drawing *drawing, World *running, const Statement *statement, Error *error);
/* If a ball has since moved into the way of what comes back, the run starts again. */
bool drawing_undo(Drawing *drawing, World *running, Error *error);

/* Takes the running world back to the start, but keeps its integrator and rate. */
bool drawing_restart(const Drawing *drawing, World *running, Error *error);

/* Appends the file, in the encoding that it was read in. */
void drawing_bytes(const Drawing *drawing, Text *bytes);

static inline bool drawing_is_unsaved(const Drawing *drawing)
{
    return drawing->depth != drawing->saved_depth;
}

#endif
