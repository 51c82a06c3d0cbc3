/* A scene: the text of its file, and the statements read from it. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "scene/file/encoding.h"
#include "scene/syntax/names.h"
#include "scene/syntax/params.h"
#include "scene/syntax/statement.h"

enum { MOST_SCENE_BYTES = 16 << 20 };

typedef struct {
    Text text;
    Encoding encoding;
    Text title;             /* harmless to show */
    Statement title_line;   /* with line 0, if there is none */
    Statement world;        /* with nothing given, if there is no such line */
    Statement **statements; /* all the others, in order */
    int count, capacity;
    int ball_count, fixture_count, link_count, source_count, drain_count;
    Names names, plank_names;
    Params params;
} Scene;

/* Reads a file's bytes. On failure there is nothing to free. */
bool scene_read(Scene *scene, Slice bytes, Error *error);
/* The same, with these values in place of those that the params have in the text. */
bool scene_read_with(Scene *scene, Slice bytes, const Knobs *knobs, Error *error);
void scene_free(Scene *scene);

/* The number, from 1, of the ball with this name in any letter case. If there is none, the error
 * says what the names are. */
bool scene_find_ball(const Scene *scene, Slice name, int *number, Error *error);

/* Gives a ball that is `on` a plank its x and y. A scene has done so for its own. */
bool scene_seat(const Scene *scene, Statement *ball, Error *error);

/* The one of `statements` that is on a line of the text, counted from 1; or NULL. */
const Statement *scene_statement_on(const Scene *scene, int line);

/* The scene's world line, with the keys that `overrides` gives replaced. */
Statement scene_settings(const Scene *scene, const Statement *overrides);

/* Those of the overrides that hold for this scene: a knob that names both a param and a key of the
 * world line is for the param. */
Statement scene_overrides(const Scene *scene, const Statement *overrides, const Knobs *knobs);

/* Appends a tidy file, that gives the same run. Its only comments are a puzzle's solution. */
void scene_write(const Scene *scene, const Statement *overrides, Text *text);

#endif
