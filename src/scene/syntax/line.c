#include "scene/syntax/line.h"

#include <string.h>

#include "base/scalar.h"
#include "base/utf8.h"
#include "scene/syntax/check.h"
#include "scene/syntax/expression.h"
#include "scene/syntax/hint.h"
#include "scene/syntax/names.h"

/* The bytes of the character that ends a line here, or 0. In a file that is not UTF-8, NEL's single
 * byte is an ellipsis. */
static int ending_at(Slice text, int at)
{
    const unsigned char first = at < text.length ? (unsigned char)text.bytes[at] : ' ';
    if (first >= ' ' && first < 0xc0)
        return 0;
    Slice rest = slice_between(text, at, text.length);
    return rune_ends_line(utf8_take(&rest)) ? text.length - rest.length - at : 0;
}

int line_end(Slice text, int at)
{
    while (at < text.length && !ending_at(text, at))
        at++;
    return at;
}

int line_start(Slice text, int at)
{
    while (at > 0 && !ending_at(text, at - 1))
        at--;
    return at > 0 ? at - 1 + ending_at(text, at - 1) : 0;
}

int line_next(Slice text, int at)
{
    at = line_end(text, at);
    const bool crlf = at + 1 < text.length && memcmp(text.bytes + at, "\r\n", 2) == 0;
    return at + (crlf ? 2 : ending_at(text, at));
}

Slice line_trim(Slice line)
{
    skip_spaces(&line);
    int length = 0;
    Rune rune = 0;
    for (Slice rest = line; utf8_take_plain(&rest, &rune);) {
        if (!rune_is_space(rune))
            length = line.length - rest.length;
    }
    return slice_between(line, 0, length);
}

bool line_is_blank(Slice line)
{
    skip_spaces(&line);
    return line.length == 0 || line.bytes[0] == '#';
}

/* Takes the next word, which ends at a space, a comment or `stop`. */
static Slice take_word(Slice *rest, Rune stop)
{
    skip_spaces(rest);
    const Slice from = *rest;
    Rune rune = 0;
    for (Slice next = *rest; utf8_take_plain(&next, &rune); *rest = next) {
        if (rune_is_space(rune) || rune == '#' || rune == stop)
            break;
    }
    return slice_between(from, 0, from.length - rest->length);
}

static bool starts_with(Slice text, char sign)
{
    return text.length > 0 && text.bytes[0] == sign;
}

static bool ends_with(Slice text, char sign)
{
    return text.length > 0 && text.bytes[text.length - 1] == sign;
}

/* Takes the sign and the spaces before it, or else nothing. */
static bool take_sign(Slice *rest, char sign)
{
    Slice next = *rest;
    skip_spaces(&next);
    if (!starts_with(next, sign))
        return false;
    *rest = slice_between(next, 1, next.length);
    return true;
}

bool line_title_needs_equals(Slice title)
{
    if (!starts_with(title, '='))
        return false;
    Slice rest = slice_between(title, 1, title.length);
    return rest.length == 0 || (!ends_with(title, '=') && rune_is_space(utf8_take(&rest)));
}

Slice line_title(Slice rest)
{
    if (starts_with(rest, '=') || line_title_needs_equals(line_trim(rest)))
        take_sign(&rest, '=');
    return line_trim(rest);
}

/* Takes the words that go on with a list after a comma and a space, up to the next pair. */
static void take_list(Slice *rest, Slice from)
{
    while (ends_with(slice_between(from, 0, from.length - rest->length), ',')) {
        Slice next = *rest;
        const Slice word = take_word(&next, '=');
        Slice after = next;
        if (word.length == 0 || take_sign(&after, '='))
            return;
        *rest = next;
    }
}

/* Takes a value, and the comma that may follow it. A colour may start with '#'. A unit that stands
 * apart is taken as part of its number, so that the error can name both. */
static Slice take_value(Slice *rest, const ValueRule *rule)
{
    skip_spaces(rest);
    const Slice from = *rest;
    if (starts_with(from, '('))
        *rest = slice_between(from, expression_length(from), from.length);
    Slice next = *rest;
    const bool is_closed = starts_with(from, '(') && take_word(&next, ' ').bytes != rest->bytes;
    next = from;
    if (rule->extra == ALSO_RGB && take_sign(&next, '#') && next.length > 0 &&
        take_word(&next, ' ').bytes == from.bytes + 1)
        *rest = next;
    else if (!is_closed)
        take_word(rest, ' ');
    if (rule->extra == ALSO_LISTS)
        take_list(rest, from);

    next = *rest;
    if (!rule->words && hint_is_unit(take_word(&next, ',')) && !take_sign(&next, '='))
        *rest = next;

    Slice value = slice_between(from, 0, from.length - rest->length);
    if (ends_with(value, ','))
        value.length--;
    else
        take_sign(rest, ',');
    return value;
}

static bool check_no_comment(Slice word, Error *error)
{
    const char *mark = hint_comment_mark(word);
    return !mark || FAIL(error,
                         "'%s' means nothing here; start a comment with #, and put only "
                         "spaces between pairs",
                         mark);
}

static bool refuse_first_word(Slice word, Slice rest, Error *error)
{
    if (word_is(slice_between(word, 0, int_min(word.length, 5)), "{\\rtf"))
        return FAIL(error, "this is rich text; save it as plain text, which in TextEdit is "
                           "Format > Make Plain Text");
    if (memchr(word.bytes, '\0', (size_t)word.length))
        return FAIL(error, "a NUL byte: this is not plain text, or is UTF-16 without a "
                           "byte-order mark");
    if (memchr(word.bytes, '\033', (size_t)word.length))
        return FAIL(error,
                    "an escape code, as text copied with its terminal colours has; remove it");
    if (!check_no_comment(word, error))
        return false;
    const bool is_pair = take_sign(&rest, '=');
    const SceneKey key = key_named(STATEMENTS[STATEMENT_WORLD].allowed,
                                   slice_between(word, 0, word.length - ends_with(word, ':')));
    if (key != SK_TOTAL)
        return FAIL(error, "%s belongs on the world line, as in 'world %s=%s'",
                    SCENE_KEYS[key].name, SCENE_KEYS[key].name,
                    line_is_blank(rest) ? "..."
                                        : excerpt_of(take_word(&rest, ' '), QUOTED_LENGTH).text);
    const Excerpt typed = excerpt_of(word, QUOTED_LENGTH);
    const WordList words = word_list(statement_word);
    const char *meant = hint_statement(word);
    if (meant)
        return FAIL(error, "unknown word '%s'; did you mean '%s'?", typed.text, meant);
    if (is_pair)
        return FAIL(error, "'%s=' needs a word before it on its line: %s", typed.text, words.text);
    return FAIL(error, "unknown word '%s'; a line starts with %s", typed.text, words.text);
}

StatementKind line_kind(Slice line)
{
    const Slice word = take_word(&line, '=');
    StatementKind kind = 0;
    while (kind < STATEMENT_KINDS && !word_is(word, STATEMENTS[kind].word))
        kind++;
    return kind;
}

static bool read_key(const StatementSpec *spec, Slice name, SceneKey *key, Error *error)
{
    *key = key_named(spec->allowed, name);
    if (*key != SK_TOTAL)
        return true;
    if (name.length == 0)
        return FAIL(error, "a '=' has no key before it");
    const Excerpt typed = excerpt_of(name, QUOTED_LENGTH);
    const char *meant = hint_key(spec->allowed, name);
    if (meant)
        return FAIL(error, "%s has no key '%s'; did you mean '%s'?", spec->word, typed.text, meant);
    return FAIL(error, "%s has no key '%s'; it takes %s", spec->word, typed.text,
                key_list(spec->allowed).text);
}

static bool check_is_value(const SceneKeySpec *key, Slice text, Error *error)
{
    if (!check_no_comment(text, error))
        return false;
    const bool holds_pair = memchr(text.bytes, '=', (size_t)text.length) != NULL;
    Slice rest = text;
    if (text.length == 0 || (holds_pair && key_named(ALL_KEYS, take_word(&rest, '=')) != SK_TOTAL))
        return FAIL(error, "%s has no value after its '='", key->name);
    if (holds_pair && !starts_with(text, '='))
        return FAIL(error, "put a space between the pairs in '%s=%s'", key->name,
                    excerpt_of(text, QUOTED_LENGTH).text);
    return true;
}

static bool read_expression(Statement *statement, SceneKey key, Slice text, const Params *params,
                            Error *error)
{
    const SceneKeySpec *spec = &SCENE_KEYS[key];
    double value = 0;
    Error reason;
    if (!expression_value(text, params, &value, &reason) ||
        !value_check(&spec->rule, spec->name, &value, &reason))
        return FAIL(error, "in %s=%s: %s", spec->name, excerpt_of(text, QUOTED_LENGTH).text,
                    reason.cause);
    statement_set(statement, key, value);
    statement_set_text(statement, key, slice_between(text, 0, expression_length(text)));
    return true;
}

static bool is_name(SceneKey key, Slice text)
{
    return key == SK_NAME || key == SK_ON ||
           ((key == SK_BALL || key == SK_BALL2) && name_starts(text));
}

/* Whether it is one, or is meant for one but lacks its parentheses. */
static bool is_expression(SceneKey key, Slice text, const Params *params)
{
    if (SCENE_KEYS[key].rule.words || is_name(key, text))
        return false;
    return memchr(text.bytes, '(', (size_t)text.length) ||
           memchr(text.bytes, '*', (size_t)text.length) || expression_is_bare(text, params);
}

static bool read_value(Statement *statement, SceneKey key, Slice text, Error *error)
{
    const SceneKeySpec *spec = &SCENE_KEYS[key];
    double value = 0;
    if (is_name(key, text)) {
        if (!name_check(text, error))
            return false;
        statement_set_text(statement, key, text);
    } else if (!value_read(&spec->rule, spec->name, text, &value, error)) {
        return false;
    }
    statement_set(statement, key, value);
    return true;
}

static bool read_pair(Slice *rest, Statement *statement, const Params *params, Error *error)
{
    const Slice name = take_word(rest, '=');
    if (!check_no_comment(name, error))
        return false;
    if (!take_sign(rest, '='))
        return FAIL(error, "expected key=value, not '%s'", excerpt_of(name, QUOTED_LENGTH).text);
    SceneKey key = 0;
    if (!read_key(&STATEMENTS[statement->kind], name, &key, error))
        return false;
    if (statement_has(statement, key))
        return FAIL(error, "%s is given twice", SCENE_KEYS[key].name);
    if (key == SK_TEXT) {
        statement_set_text(statement, key, line_trim(*rest));
        *rest = slice_between(*rest, rest->length, rest->length);
        return statement_has_name(statement, key) || FAIL(error, "text has nothing after its '='");
    }
    const Slice text = take_value(rest, &SCENE_KEYS[key].rule);
    if (is_expression(key, text, params))
        return read_expression(statement, key, text, params, error);
    return check_is_value(&SCENE_KEYS[key], text, error) && read_value(statement, key, text, error);
}

bool line_read(Slice line, const Params *params, Statement *statement, Error *error)
{
    Slice rest = line;
    const Slice word = take_word(&rest, '=');
    *statement = (Statement){.kind = line_kind(line), .start = (int)(word.bytes - line.bytes)};
    if (statement->kind == STATEMENT_KINDS)
        return refuse_first_word(word, rest, error);
    while (statement->kind != STATEMENT_TITLE && !line_is_blank(rest)) {
        if (!read_pair(&rest, statement, params, error))
            return false;
    }
    statement->end = line.length - rest.length;
    return check_statement(statement, error);
}
