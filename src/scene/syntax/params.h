/* The numbers that a scene names, and the values that the user puts in their place. */
#ifndef SCENE_SYNTAX_PARAMS_H
#define SCENE_SYNTAX_PARAMS_H

#include "base/error.h"

enum { MOST_PARAMS = 100, LONGEST_PARAM_NAME = 63 /* bytes */ };

typedef struct {
    Slice name;
    double value;   /* in force */
    double written; /* in the scene's text */
    int line;
} Param;

/* All zeros is empty. */
typedef struct {
    Param items[MOST_PARAMS];
    int count;
} Params;

/* In any letter case. NULL if there is none. */
const Param *params_find(const Params *params, Slice name);

typedef struct {
    char name[LONGEST_PARAM_NAME + 1];
    double value;
} Knob;

/* Values from --set or from the keys. A scene ignores those that name no param of its. */
typedef struct {
    Knob items[MOST_PARAMS];
    int count;
} Knobs;

const Knob *knobs_find(const Knobs *knobs, Slice name);
/* False if the name is too long, or there is no room. */
bool knobs_set(Knobs *knobs, Slice name, double value);
void knobs_unset(Knobs *knobs, Slice name);

#endif
