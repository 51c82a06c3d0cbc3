/* Reading one setting, from a scene file or the command line, and saying what is wrong with it. */
#ifndef SCENE_VALUE_H
#define SCENE_VALUE_H

#include "base/error.h"

/* Lists words by index, and gives NULL past the last. */
typedef const char *Words(int index);

typedef struct {
    double low, high;
    bool whole;
    Words *words; /* if set, the value is the index of one of these, and the rest is unused */
} ValueRule;

/* `name` is what the error calls the setting. */
bool value_read(const ValueRule *rule, const char *name, Slice text, double *value, Error *error);

/* Whether the text is this lower-case word, in any letter case. */
bool word_is(Slice text, const char *word);

/* The number of typing slips between the text and a word. */
int word_distance(Slice text, const char *word);

typedef struct {
    char text[256];
} WordList;

/* "a, b or c" */
WordList word_list(Words *words);

/* Characters of the user's own text that an error repeats. */
enum { QUOTED_LENGTH = 32 };

#endif
