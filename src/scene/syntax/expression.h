/* Arithmetic in parentheses, which may stand for any number of a scene:
 *
 *   sum     = product { ("+" | "-") product }
 *   product = signed { ("*" | "/") signed }
 *   signed  = { "+" | "-" } operand [ "^" signed ]
 *   operand = number | param | "pi" | [ function ] "(" sum ")"
 */
#ifndef SCENE_SYNTAX_EXPRESSION_H
#define SCENE_SYNTAX_EXPRESSION_H

#include "scene/syntax/params.h"

/* The bytes from the "(" that the text starts with to the ")" that closes it; or if none does, to
 * the end or a comment. */
int expression_length(Slice text);

/* The whole text must be one expression in parentheses. Its value is finite. */
bool expression_value(Slice text, const Params *params, double *value, Error *error);

/* Whether the text is no plain number, but would be an expression if it had parentheses. */
bool expression_is_bare(Slice text, const Params *params);

/* Whether an expression could use a param of this name. */
bool expression_check_name(Slice name, Error *error);

#endif
