/* Reading one line of a scene file. */
#ifndef SCENE_SYNTAX_LINE_H
#define SCENE_SYNTAX_LINE_H

#include "scene/syntax/params.h"
#include "scene/syntax/statement.h"

/* Where the line that contains `at` ends, before its CRLF or any other of Unicode's line ends; and
 * where the next begins. */
int line_end(Slice text, int at);
int line_next(Slice text, int at);

/* Where that line begins. */
int line_start(Slice text, int at);

/* Without the spaces at either end. */
Slice line_trim(Slice line);

/* Whether the line holds only spaces and perhaps a comment. */
bool line_is_blank(Slice line);

/* The title in what follows the word `title`. An '=' that touches the word or stands alone is left
 * out, but one that is ornament stays, as in "=== Big ===", "= Small =" and "=)". */
Slice line_title(Slice rest);

/* Whether a title would lose its own first '=' unless it were written after "title=". */
bool line_title_needs_equals(Slice title);

/* That of its first word, or STATEMENT_KINDS. */
StatementKind line_kind(Slice line);

/* Reads a line that is not blank. The statement's start and end count from the start of the line;
 * a title's cover only its word. */
bool line_read(Slice line, const Params *params, Statement *statement, Error *error);

#endif
