/* The names of balls or of planks: words that start with a letter, and match in any letter case. */
#ifndef SCENE_SYNTAX_NAMES_H
#define SCENE_SYNTAX_NAMES_H

#include "base/error.h"
#include "base/utf8.h"

typedef struct {
    Slice word;
    int number; /* of its ball, from 1; or the index of its plank's statement */
    int line;
} Name;

/* All zeros is empty. */
typedef struct {
    Name *items;
    int count, capacity;
} Names;

/* Whether the text starts with a letter, and so is meant for a name and not a number. */
bool name_starts(Slice text);
/* Whether it is a letter, a digit or _. */
bool name_goes_on(Rune rune);
bool name_check(Slice text, Error *error);

/* False if out of memory. */
bool names_add(Names *names, Name name);
/* Due after the last is added and before any is looked up. Fails if two are the same. */
bool names_sort(Names *names, Error *error);
/* `kind` is "ball" or "plank", for the error. */
bool names_find(const Names *names, const char *kind, Slice word, int *number, Error *error);
void names_free(Names *names);

#endif
