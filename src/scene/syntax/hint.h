/* Guesses at what was meant by a word that scene files do not have. A wrong guess misleads, so
 * each gives NULL unless the word is a slip away from a right one, or is a known synonym. */
#ifndef SCENE_SYNTAX_HINT_H
#define SCENE_SYNTAX_HINT_H

#include "scene/syntax/statement.h"

const char *hint_statement(Slice word);
const char *hint_key(KeySet allowed, Slice name);

/* Whether the word is a common unit of measure. */
bool hint_is_unit(Slice word);

/* The mark of another language's comment, such as "//", if the word has one. */
const char *hint_comment_mark(Slice word);

#endif
