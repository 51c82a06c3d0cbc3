/* --set: values for params and for keys of the world line, one of which may be a sweep. */
#ifndef CLI_SETS_H
#define CLI_SETS_H

#include "scene/scene.h"

enum { MOST_SETS = MOST_PARAMS, MOST_SWEPT_RUNS = 100000 };

typedef struct {
    Slice name, value; /* in the argument */
} Set;

/* All zeros has none. */
typedef struct {
    Set items[MOST_SETS];
    int count;
    Slice swept; /* the name of the sweep, or empty */
    double from, step;
    int runs;
} Sets;

/* Takes NAME=VALUE or NAME=FROM:TO:STEP, which must last. */
bool sets_add(Sets *sets, const char *argument, Error *error);

/* In these, `run` counts the runs of a sweep from 0. */
double sets_swept_value(const Sets *sets, int run);
/* Each name goes wherever it could belong, since that depends on the scene. */
void sets_apply(const Sets *sets, int run, Statement *overrides, Knobs *knobs);
/* Whether every name means something in this scene, and has a value that suits it. With no scene,
 * any name that is no key is taken for a param. */
bool sets_check(const Sets *sets, int run, const Scene *scene, Error *error);

#endif
