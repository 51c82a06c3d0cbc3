#include "scene/line.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/utf8.h"

int line_end(Slice text, int at)
{
    while (at < text.length && text.bytes[at] != '\n' && text.bytes[at] != '\r')
        at++;
    return at;
}

int line_next(Slice text, int at)
{
    at = line_end(text, at);
    at += at < text.length && text.bytes[at] == '\r';
    return at + (at < text.length && text.bytes[at] == '\n');
}

static void skip_spaces(Slice *rest)
{
    for (Slice next = *rest; next.length > 0 && rune_is_space(utf8_take(&next));)
        *rest = next;
}

Slice line_trim(Slice line)
{
    skip_spaces(&line);
    int length = 0;
    for (Slice rest = line; rest.length > 0;) {
        if (!rune_is_space(utf8_take(&rest)))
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
    for (Slice next = *rest; next.length > 0; *rest = next) {
        const Rune rune = utf8_take(&next);
        if (rune_is_space(rune) || rune == '#' || rune == stop)
            break;
    }
    return slice_between(from, 0, from.length - rest->length);
}

static bool take_equals(Slice *rest)
{
    skip_spaces(rest);
    if (rest->length == 0 || rest->bytes[0] != '=')
        return false;
    *rest = slice_between(*rest, 1, rest->length);
    return true;
}

static bool read_kind(Slice word, StatementKind *kind, Error *error)
{
    for (*kind = 0; *kind < STATEMENT_KINDS; (*kind)++) {
        if (word_is(word, STATEMENTS[*kind].word))
            return true;
    }
    if (memchr(word.bytes, '\0', (size_t)word.length))
        return FAIL(error, "a NUL byte: this is not text, or is UTF-16 without a byte-order mark");
    if (memchr(word.bytes, '\033', (size_t)word.length))
        return FAIL(error,
                    "an escape code, as text copied with its terminal colours has; remove it");
    const char *nearest = STATEMENTS[0].word;
    for (int other = 1; other < STATEMENT_KINDS; other++) {
        if (word_distance(word, STATEMENTS[other].word) < word_distance(word, nearest))
            nearest = STATEMENTS[other].word;
    }
    return FAIL(error, "unknown word '%s'; did you mean '%s'? A line starts with %s",
                excerpt_of(word, QUOTED_LENGTH).text, nearest, word_list(statement_word).text);
}

static const char *nearest_key(const StatementSpec *spec, Slice name)
{
    const char *nearest = "";
    int least = INT_MAX;
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        const int distance = word_distance(name, SCENE_KEYS[key].name);
        if ((spec->allowed & SK_BIT(key)) && distance < least) {
            least = distance;
            nearest = SCENE_KEYS[key].name;
        }
    }
    return nearest;
}

static bool read_key(const StatementSpec *spec, Slice name, SceneKey *key, Error *error)
{
    for (*key = 0; *key < SK_TOTAL; (*key)++) {
        if ((spec->allowed & SK_BIT(*key)) && word_is(name, SCENE_KEYS[*key].name))
            return true;
    }
    if (name.length == 0)
        return FAIL(error, "a '=' has no key before it");
    return FAIL(error, "%s has no key '%s'; did you mean '%s'?", spec->word,
                excerpt_of(name, QUOTED_LENGTH).text, nearest_key(spec, name));
}

static bool read_pair(Slice *rest, Statement *statement, Error *error)
{
    const Slice name = take_word(rest, '=');
    if (!take_equals(rest))
        return FAIL(error, "expected key=value, not '%s'", excerpt_of(name, QUOTED_LENGTH).text);
    SceneKey key = 0;
    if (!read_key(&STATEMENTS[statement->kind], name, &key, error))
        return false;
    if (statement_has(statement, key))
        return FAIL(error, "%s is given twice", SCENE_KEYS[key].name);
    double value = 0;
    if (!value_read(&SCENE_KEYS[key].rule, SCENE_KEYS[key].name, take_word(rest, ' '), &value,
                    error))
        return false;
    statement_set(statement, key, value);
    return true;
}

static bool check_required(const Statement *statement, KeySet required, Error *error)
{
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if ((required & SK_BIT(key)) && !statement_has(statement, key))
            return FAIL(error, "%s needs %s", STATEMENTS[statement->kind].word,
                        SCENE_KEYS[key].name);
    }
    return true;
}

static bool check_plank(const Statement *plank, Error *error)
{
    const KeySet other_end = SK_BIT(SK_X2) | SK_BIT(SK_Y2);
    if (!(plank->given & other_end))
        return statement_has(plank, SK_LENGTH) || FAIL(error, "plank needs length, or x2 and y2");
    if (statement_has(plank, SK_LENGTH) || statement_has(plank, SK_ANGLE))
        return FAIL(error, "plank takes either length and angle, or x2 and y2, not both");
    if (!check_required(plank, other_end, error))
        return false;
    const double *value = plank->values;
    const double length = hypot(value[SK_X2] - value[SK_X], value[SK_Y2] - value[SK_Y]);
    const ValueRule *rule = &SCENE_KEYS[SK_LENGTH].rule;
    const double rounding = 1e-9; /* m; so that x=1 x2=1.001 is long enough */
    if (length < rule->low - rounding || length > rule->high + rounding)
        return FAIL(error, "a plank's length must be from %s to %s, not %g",
                    numeral_of(rule->low).text, numeral_of(rule->high).text, length);
    return true;
}

bool line_read(Slice line, Statement *statement, Error *error)
{
    Slice rest = line;
    const Slice word = take_word(&rest, ' ');
    *statement = (Statement){.start = (int)(word.bytes - line.bytes)};
    if (!read_kind(word, &statement->kind, error))
        return false;
    while (statement->kind != STATEMENT_TITLE && !line_is_blank(rest)) {
        if (!read_pair(&rest, statement, error))
            return false;
    }
    statement->end = line.length - rest.length;
    return check_required(statement, STATEMENTS[statement->kind].required, error) &&
           (statement->kind != STATEMENT_PLANK || check_plank(statement, error));
}
