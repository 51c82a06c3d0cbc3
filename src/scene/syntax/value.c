#include "scene/syntax/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "base/number.h"
#include "base/scalar.h"
#include "base/utf8.h"

/* Characters that word_distance compares; no known word is longer. */
enum { LONGEST_WORD = 24 };

/* Not tolower, which follows the locale: in Turkish, I is not the capital of i. */
static int folded(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool word_is(Slice text, const char *word)
{
    Slice wanted = slice_of(word);
    for (Rune rune = 0; utf8_take_plain(&text, &rune);) {
        if (wanted.length == 0 ||
            utf8_take(&wanted) != (rune < 0x80 ? (Rune)folded((char)rune) : rune))
            return false;
    }
    return wanted.length == 0;
}

void skip_spaces(Slice *rest)
{
    for (Slice next = *rest; next.length > 0; *rest = next) {
        const Rune rune = utf8_take(&next);
        if (!rune_is_space(rune) && !rune_is_direction_mark(rune))
            return;
    }
}

int word_compare(Slice a, Slice b)
{
    for (int i = 0; i < a.length && i < b.length; i++) {
        if (folded(a.bytes[i]) != folded(b.bytes[i]))
            return folded(a.bytes[i]) - folded(b.bytes[i]);
    }
    return a.length - b.length;
}

/* Levenshtein's distance, in which swapping two neighbours also counts as one slip. */
int word_distance(Slice text, const char *word)
{
    const int rows = int_min(text.length, LONGEST_WORD);
    const int columns = int_min(slice_of(word).length, LONGEST_WORD);
    int slips[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= LONGEST_WORD; i++)
        slips[i][0] = slips[0][i] = i;
    for (int i = 1; i <= rows; i++) {
        const int typed = folded(text.bytes[i - 1]);
        for (int j = 1; j <= columns; j++) {
            int least = int_min(slips[i - 1][j], slips[i][j - 1]) + 1;
            least = int_min(least, slips[i - 1][j - 1] + (typed != word[j - 1]));
            if (i > 1 && j > 1 && typed == word[j - 2] && folded(text.bytes[i - 2]) == word[j - 1])
                least = int_min(least, slips[i - 2][j - 2] + 1);
            slips[i][j] = least;
        }
    }
    return slips[rows][columns];
}

bool word_is_slip(Slice typed, const char *word)
{
    enum { LETTERS_PER_SLIP = 3 }; /* so that names of one or two letters are near nothing */
    const int letters = int_min(slice_of(word).length, int_max(typed.length, LETTERS_PER_SLIP));
    return word_distance(typed, word) <= int_min(letters / LETTERS_PER_SLIP, MOST_SLIPS);
}

void word_list_add(WordList *list, const char *word, bool is_last)
{
    const size_t used = strlen(list->text);
    const char *joint = is_last ? " or " : ", ";
    format_into(list->text + used, sizeof list->text - used, "%s%s", used > 0 ? joint : "", word);
}

WordList word_list(Words *words)
{
    WordList list = {""};
    for (int i = 0; words(i); i++)
        word_list_add(&list, words(i), !words(i + 1));
    return list;
}

/* A # and six hexadecimal digits, in either case. */
static bool read_rgb(Slice text, double *value)
{
    char digits[sizeof "rrggbb"];
    if (text.length != sizeof digits || text.bytes[0] != '#')
        return false;
    format_into(digits, sizeof digits, "%.6s", text.bytes + 1);
    if (strspn(digits, "0123456789abcdefABCDEF") < sizeof digits - 1)
        return false;
    *value = color_of_rgb((uint32_t)strtoul(digits, NULL, 16));
    return true;
}

static bool read_extra(ValueExtra extra, Slice text, double *value)
{
    if (extra == ALSO_RGB)
        return read_rgb(text, value);
    const bool on = word_is(text, "true") || word_is(text, "on");
    if (extra == ALSO_SWITCHES && (on || word_is(text, "false") || word_is(text, "off"))) {
        *value = on;
        return true;
    }
    return false;
}

static bool read_word(const ValueRule *rule, const char *name, Slice text, double *value,
                      Error *error)
{
    for (int i = 0; rule->words(i); i++) {
        if (word_is(text, rule->words(i))) {
            *value = i;
            return true;
        }
    }
    return read_extra(rule->extra, text, value) ||
           FAIL(error, "%s must be %s%s, not '%s'", name,
                rule->extra == ALSO_RGB ? "#rrggbb, " : "", word_list(rule->words).text,
                excerpt_of(text, QUOTED_LENGTH).text);
}

static unsigned bit_of_word(int index)
{
    return 1U << index >> 1;
}

static bool read_list(const ValueRule *rule, const char *name, Slice text, double *value,
                      Error *error)
{
    unsigned set = 0;
    for (int start = 0, end = 0; start <= text.length; start = end + 1) {
        for (end = start; end < text.length && text.bytes[end] != ',';)
            end++;
        Slice word = slice_between(text, start, end);
        skip_spaces(&word);
        double index = 0;
        if (!read_word(rule, name, word, &index, error))
            return false;
        set |= bit_of_word((int)index);
    }
    *value = set;
    return true;
}

static void write_list(Words *words, unsigned set, Text *text)
{
    const char *joint = "";
    for (int i = 0; words(i); i++) {
        if (set == bit_of_word(i) || (set & bit_of_word(i))) {
            text_add(text, joint);
            text_add(text, words(i));
            joint = ",";
        }
    }
}

static bool refuse_comma(const ValueRule *rule, const char *name, const char *typed,
                         NumberForm form, double meant, Error *error)
{
    if (form == NUMBER_DECIMAL_COMMA)
        return FAIL(error, "%s has a decimal comma in '%s'; write a point, as in %s", name, typed,
                    numeral_of(meant).text);
    if (form == NUMBER_EITHER_COMMA && !rule->whole)
        return FAIL(error, "%s has a comma in '%s'; write %s, or %.3f if it is a decimal comma",
                    name, typed, numeral_of(meant).text, meant / 1000);
    return FAIL(error, "%s has a comma in '%s'; write %s", name, typed, numeral_of(meant).text);
}

static bool read_number(const ValueRule *rule, const char *name, Slice text, double *value,
                        Error *error)
{
    const NumberForm form = number_read(text, value);
    if (form == NUMBER_OK && *value >= rule->low && *value <= rule->high &&
        (!rule->whole || *value == floor(*value)))
        return true;
    const Excerpt typed = excerpt_of(text, QUOTED_LENGTH);
    if (form == NUMBER_DECIMAL_COMMA || form == NUMBER_GROUPED || form == NUMBER_EITHER_COMMA)
        return refuse_comma(rule, name, typed.text, form, *value, error);
    /* It never says just to drop the unit, since 20cm is not 20. */
    if (form == NUMBER_WITH_UNIT && rule->unit)
        return FAIL(error, "%s takes no unit in '%s'; write a plain number of %s", name, typed.text,
                    rule->unit);
    return FAIL(error, "%s must be a %snumber from %s to %s%s, not '%s'", name,
                rule->whole ? "whole " : "", numeral_of(rule->low).text,
                numeral_of(rule->high).text, form == NUMBER_WITH_UNIT ? " with no unit" : "",
                typed.text);
}

bool value_read(const ValueRule *rule, const char *name, Slice text, double *value, Error *error)
{
    if (rule->extra == ALSO_LISTS)
        return read_list(rule, name, text, value, error);
    return rule->words ? read_word(rule, name, text, value, error)
                       : read_number(rule, name, text, value, error);
}

bool value_check(const ValueRule *rule, const char *name, double *value, Error *error)
{
    if (rule->whole && fabs(*value - round(*value)) < 1e-9)
        *value = round(*value);
    return value_read(rule, name, slice_of(numeral_of(*value).text), value, error);
}

void value_write(const ValueRule *rule, double value, Text *text)
{
    if (rule->extra == ALSO_RGB && color_is_rgb((Color)value))
        text_format(text, "#%06lx", (unsigned long)color_rgb((Color)value));
    else if (rule->extra == ALSO_LISTS)
        write_list(rule->words, (unsigned)value, text);
    else
        text_add(text, rule->words ? rule->words((int)value) : numeral_of(value).text);
}
