/* Reading one setting, from a scene file or the command line, and saying what is wrong with it. */
#ifndef SCENE_SYNTAX_VALUE_H
#define SCENE_SYNTAX_VALUE_H

#include "base/error.h"

/* Lists words by index, and gives NULL past the last. */
typedef const char *Words(int index);

/* What a rule takes besides its words. */
typedef enum {
    ALSO_NOTHING,
    ALSO_SWITCHES, /* false and off for the first word, true and on for the second */
    ALSO_RGB,      /* #rrggbb, whose value is that Color */
    ALSO_LISTS, /* a,b: the value is a set, with a bit for each word but the first, which is none */
} ValueExtra;

typedef struct {
    double low, high;
    bool whole;
    const char *unit; /* for messages; may be NULL */

    Words *words; /* if set, the value is the index of one of these, and the above is unused */
    ValueExtra extra;
} ValueRule;

/* `name` is what the error calls the setting. */
bool value_read(const ValueRule *rule, const char *name, Slice text, double *value, Error *error);

/* The same for a number that has been worked out. One that must be whole may miss by rounding. */
bool value_check(const ValueRule *rule, const char *name, double *value, Error *error);

/* Appends what value_read would read as exactly this value. */
void value_write(const ValueRule *rule, double value, Text *text);

/* Drops any kind of space, and marks of direction, from the front. */
void skip_spaces(Slice *rest);

/* Whether the text is this lower-case word, in any letter case and with any kind of dash. */
bool word_is(Slice text, const char *word);

/* Orders two words like strcmp, but takes no notice of the case of ASCII letters. */
int word_compare(Slice a, Slice b);

/* The number of typing slips between the text and a word. */
int word_distance(Slice text, const char *word);

enum { MOST_SLIPS = 2 };

/* Whether the two are so alike, for their length, that one was mistyped for the other. */
bool word_is_slip(Slice typed, const char *word);

typedef struct {
    char text[320];
} WordList;

/* "a, b or c" */
WordList word_list(Words *words);
void word_list_add(WordList *list, const char *word, bool is_last);

/* Characters of the user's own text that an error repeats. */
enum { QUOTED_LENGTH = 32 };

#endif
