/* The rules that the keys of one statement must keep among themselves. */
#ifndef SCENE_SYNTAX_CHECK_H
#define SCENE_SYNTAX_CHECK_H

#include "scene/syntax/statement.h"

bool check_statement(const Statement *statement, Error *error);

/* Whether a distance in metres is one that `length` could have. `what` is such as "a plank". */
bool check_length(const char *what, double length, Error *error);

/* Whether `length` reaches across `span`, both in metres. */
bool check_reaches(const char *what, double length, double span, Error *error);

#endif
