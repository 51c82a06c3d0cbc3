#include "scene/syntax/expression.h"

#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "base/scalar.h"
#include "base/utf8.h"
#include "physics/body/vec2.h"
#include "scene/syntax/names.h"
#include "scene/syntax/value.h"

enum { DEEPEST = 64 };

/* After a mistake it reads as if at the end, so that no step need check the one before. */
typedef struct {
    Slice rest;
    const Params *params;
    int parentheses, powers; /* that are open */
    bool failed;
    Error *error;
} Parser;

#define REFUSE(parser, ...)                                                                        \
    ((parser)->failed ? 0.0 : (error_set((parser)->error, 0, __VA_ARGS__), give_up(parser)))

static double give_up(Parser *parser)
{
    parser->failed = true;
    parser->rest.length = 0;
    return 0;
}

/* Exactly 0 where it should be, so that what is meant to be level is. */
static double sine(double degrees)
{
    return fmod(degrees, 180) == 0 ? 0 : sin(fmod(degrees, 360) * DEGREE);
}

static double cosine(double degrees)
{
    return fabs(fmod(degrees, 180)) == 90 ? 0 : cos(fmod(degrees, 360) * DEGREE);
}

static double tangent(double degrees)
{
    return sine(degrees) / cosine(degrees);
}

typedef struct {
    const char *name;
    double (*apply)(double);
} Function;

static const Function FUNCTIONS[] = {
    {"sqrt", sqrt}, {"abs", fabs}, {"sin", sine}, {"cos", cosine}, {"tan", tangent}};

static const Function *function_named(Slice name)
{
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        if (word_is(name, FUNCTIONS[i].name))
            return &FUNCTIONS[i];
    }
    return NULL;
}

int expression_length(Slice text)
{
    int at = 0;
    for (int open = 0; at < text.length && text.bytes[at] != '#' && (open > 0 || at == 0); at++)
        open += (text.bytes[at] == '(') - (text.bytes[at] == ')');
    return at;
}

/* Takes the next character if it is one of these, and returns it; or else 0. */
static Rune take(Parser *parser, const char *signs)
{
    skip_spaces(&parser->rest);
    Slice next = parser->rest;
    Rune rune = 0;
    if (!utf8_take_plain(&next, &rune) || rune == 0 || rune >= 0x80 || !strchr(signs, (int)rune))
        return 0;
    parser->rest = next;
    return rune;
}

/* A name, or a number with whatever is stuck to it. */
static Slice take_token(Slice *rest)
{
    skip_spaces(rest);
    const Slice from = *rest;
    const bool is_number = !name_starts(from);
    Rune rune = 0;
    Rune last = 0;
    for (Slice next = from; utf8_take_plain(&next, &rune); *rest = next, last = rune) {
        const bool in_exponent =
            is_number && (last == 'e' || last == 'E') && (rune == '-' || rune == '+');
        if (!name_goes_on(rune) && !in_exponent && !(is_number && (rune == '.' || rune == ',')))
            break;
    }
    return slice_between(from, 0, from.length - rest->length);
}

static double refuse_rest(Parser *parser, const char *wanted)
{
    skip_spaces(&parser->rest);
    if (parser->rest.length == 0)
        return REFUSE(parser, "a ')' is missing");
    return REFUSE(parser, "expected %s before '%s'", wanted,
                  excerpt_of(parser->rest, QUOTED_LENGTH).text);
}

static double number_of(Parser *parser, Slice token)
{
    double value = 0;
    const NumberForm form = number_read(token, &value);
    const Excerpt typed = excerpt_of(token, QUOTED_LENGTH);
    if (form == NUMBER_WITH_UNIT)
        return REFUSE(parser, "'%s' is not a number; write * to multiply, and no unit", typed.text);
    if (form != NUMBER_OK)
        return REFUSE(parser, "'%s' is not a number%s", typed.text,
                      form == NUMBER_MALFORMED ? "" : "; write it with no comma");
    return isfinite(value) ? value : REFUSE(parser, "%s is not finite", typed.text);
}

static double param_of(Parser *parser, Slice name)
{
    const Params *params = parser->params;
    const Param *param = params_find(params, name);
    if (param)
        return param->value;
    const Excerpt typed = excerpt_of(name, QUOTED_LENGTH);
    if (take(parser, "("))
        return REFUSE(parser, "there is no function '%s', only sqrt, abs, sin, cos and tan",
                      typed.text);
    for (int i = 0; i < params->count; i++) {
        const Excerpt known = excerpt_of(params->items[i].name, QUOTED_LENGTH);
        if (word_is_slip(name, known.text))
            return REFUSE(parser, "no param is named '%s'; did you mean '%s'?", typed.text,
                          known.text);
    }
    return REFUSE(parser, "no param is named '%s'", typed.text);
}

static double combined(Parser *parser, double left, Rune sign, double right)
{
    if (sign == '/' && right == 0)
        return REFUSE(parser, "it divides by zero");
    double value = sign == '+' ? left + right : left - right;
    if (sign == '*' || sign == '/')
        value = sign == '*' ? left * right : left / right;
    if (sign == '^')
        value = pow(left, right);
    return isfinite(value)
               ? value
               : REFUSE(parser, "%g %c %g has no finite value", left, (char)sign, right);
}

/* NOLINTBEGIN(misc-no-recursion): the grammar is recursive, and DEEPEST bounds it */
static double read_sum(Parser *parser);

/* After its "(". */
static double read_group(Parser *parser)
{
    if (++parser->parentheses > DEEPEST)
        return REFUSE(parser, "parentheses nest more than %d deep", DEEPEST);
    const double value = read_sum(parser);
    parser->parentheses--;
    return take(parser, ")") ? value : refuse_rest(parser, "one of + - * / ^ )");
}

static double read_operand(Parser *parser)
{
    if (take(parser, "("))
        return read_group(parser);
    const Slice token = take_token(&parser->rest);
    if (token.length == 0)
        return refuse_rest(parser, "a number, a param or '('");
    if (!name_starts(token))
        return number_of(parser, token);
    const Function *function = function_named(token);
    if (!function)
        return word_is(token, "pi") ? PI : param_of(parser, token);
    if (!take(parser, "("))
        return REFUSE(parser, "%s needs parentheses, as in %s(30)", function->name, function->name);
    const double argument = read_group(parser);
    const double value = function->apply(argument);
    return isfinite(value) ? value
                           : REFUSE(parser, "%s(%g) has no finite value", function->name, argument);
}

static double read_signed(Parser *parser)
{
    bool negative = false;
    for (Rune sign = take(parser, "+-"); sign; sign = take(parser, "+-"))
        negative ^= sign == '-';
    double value = read_operand(parser);
    if (take(parser, "^")) {
        if (++parser->powers > DEEPEST)
            return REFUSE(parser, "powers nest more than %d deep", DEEPEST);
        value = combined(parser, value, '^', read_signed(parser));
        parser->powers--;
    }
    return negative ? -value : value;
}

static double read_product(Parser *parser)
{
    double value = read_signed(parser);
    for (Rune sign = take(parser, "*/"); sign; sign = take(parser, "*/"))
        value = combined(parser, value, sign, read_signed(parser));
    return value;
}

static double read_sum(Parser *parser)
{
    double value = read_product(parser);
    for (Rune sign = take(parser, "+-"); sign; sign = take(parser, "+-"))
        value = combined(parser, value, sign, read_product(parser));
    return value;
}
/* NOLINTEND(misc-no-recursion) */

bool expression_value(Slice text, const Params *params, double *value, Error *error)
{
    Parser parser = {.rest = text, .params = params, .error = error};
    const bool is_enclosed = take(&parser, "(") != 0;
    *value = is_enclosed ? read_group(&parser) + 0.0 : 0; /* adding 0 turns -0 into 0 */
    skip_spaces(&parser.rest);
    if (is_enclosed && parser.rest.length == 0)
        return !parser.failed;
    return FAIL(error, "put the whole of an expression in one pair of parentheses");
}

bool expression_is_bare(Slice text, const Params *params)
{
    double value = 0;
    if (number_read(text, &value) == NUMBER_OK)
        return false;
    Error ignored;
    Parser parser = {.rest = text, .params = params, .error = &ignored};
    read_sum(&parser);
    return !parser.failed && parser.rest.length == 0;
}

bool expression_check_name(Slice name, Error *error)
{
    const Excerpt typed = excerpt_of(name, QUOTED_LENGTH);
    Slice rest = name;
    if (take_token(&rest).length < name.length)
        return FAIL(error, "a param's name cannot have a '-', which is a minus; write _ in '%s'",
                    typed.text);
    if (function_named(name) || word_is(name, "pi"))
        return FAIL(error, "'%s' has its own meaning in an expression; choose another name",
                    typed.text);
    return name.length <= LONGEST_PARAM_NAME ||
           FAIL(error, "a param's name is at most %d bytes", LONGEST_PARAM_NAME);
}
