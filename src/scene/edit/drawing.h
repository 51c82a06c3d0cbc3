/* An open scene that can be edited while it runs.
 *
 * An edit changes the text, which is then read and built like any file, so what is saved always
 * loads. The running world takes the same change and carries on. A refused edit changes nothing.
 *
 * Where it cannot carry on, the run starts again, which a caller can tell from its time: after a
 * change to the world line or a param, or if a new rod or rope does not fit the balls where they
 * are now. */
#ifndef SCENE_EDIT_DRAWING_H
#define SCENE_EDIT_DRAWING_H

#include "scene/edit/carry.h"
#include "scene/scene.h"

/* How to take back one edit: keep both ends of the text, and put `middle` between them. */
typedef struct {
    int head, tail; /* bytes */
    Text middle;
    SceneChange change;
    Statement overrides; /* as they were */
} Undo;

typedef struct {
    Scene scene;
    Statement overrides; /* the user's options, less those whose keys have been edited since */
    Knobs knobs;         /* likewise, and those that keys have turned */
    Statement settings;  /* its world line, with those */
    World start;         /* a running world has these balls, then any that were dropped in */
    Undo *undos;
    int depth, capacity;
    int saved_depth; /* at which the text is that of the file; -1 if undoing cannot get there */
} Drawing;

/* On failure there is nothing to free. */
bool drawing_open(Drawing *drawing, Slice bytes, const Statement *overrides, Error *error);
bool drawing_open_with(Drawing *drawing, Slice bytes, const Statement *overrides,
                       const Knobs *knobs, Error *error);
void drawing_free(Drawing *drawing);

/* These two refuse what a ball has moved into the way of. A `world` or `title` line takes the place
 * of the one that there is. If the line itself is wrong, the error has no line number. Wherever a
 * line is taken there may be several, which make one edit. */
bool drawing_add(Drawing *drawing, World *running, const Statement *statement, Error *error);
bool drawing_add_line(Drawing *drawing, World *running, Slice line, Error *error);

/* In the rest, `statement` is one of the drawing's scene, and is gone once the edit is made. Links
 * follow their balls, or go with them. If a ball has moved into the way, the run starts again. */
bool drawing_remove(Drawing *drawing, World *running, const Statement *statement, Error *error);
/* Replaces its whole line, comment and all. Its balls go back to their start. */
bool drawing_replace_line(Drawing *drawing, World *running, const Statement *statement, Slice line,
                          Error *error);
/* Likewise, but the comment stays. */
bool drawing_replace(Drawing *drawing, World *running, const Statement *statement,
                     const Statement *successor, Error *error);
/* Moves all of the ready part that it belongs to, or with no offset removes that. */
bool drawing_move_part(Drawing *drawing, World *running, const Statement *statement,
                       const Vec2 *offset, Error *error);
bool drawing_undo(Drawing *drawing, World *running, Error *error);

/* Gives a param another value, and leaves the text alone. If only laws depend on it the running
 * world carries on under the new ones; otherwise `*carried` is false, and the caller must restart
 * that. With no running world, only the drawing changes. */
bool drawing_turn(Drawing *drawing, World *running, int param, double value, bool *carried,
                  Error *error);

/* Before it is saved: edits that put into the text the values of the params, and the seed if that
 * has come from an option and places anything. */
bool drawing_write_choices(Drawing *drawing, World *running, Error *error);

/* The line of a statement as the file has it, comment and all. It may hold any bytes. Of a world or
 * title line that the file lacks it is just the word, and replacing that adds the line. */
Slice drawing_line(const Drawing *drawing, const Statement *statement);

/* Takes the running world back to the start, but keeps its integrator and rate. */
bool drawing_restart(const Drawing *drawing, World *running, Error *error);

/* Appends the file, in the encoding that it was read in. */
void drawing_bytes(const Drawing *drawing, Text *bytes);

static inline bool drawing_is_unsaved(const Drawing *drawing)
{
    return drawing->depth != drawing->saved_depth;
}

#endif
