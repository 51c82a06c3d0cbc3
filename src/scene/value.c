#include "scene/value.h"

#include <math.h>
#include <string.h>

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
    int same = 0;
    while (same < text.length && word[same] && folded(text.bytes[same]) == word[same])
        same++;
    return same == text.length && !word[same];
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

WordList word_list(Words *words)
{
    WordList list = {""};
    for (int i = 0; words(i); i++) {
        const size_t used = strlen(list.text);
        const char *joint = words(i + 1) ? ", " : " or ";
        format_into(list.text + used, sizeof list.text - used, "%s%s", i > 0 ? joint : "",
                    words(i));
    }
    return list;
}

static bool read_word(Words *words, const char *name, Slice text, double *value, Error *error)
{
    for (int i = 0; words(i); i++) {
        if (word_is(text, words(i))) {
            *value = i;
            return true;
        }
    }
    return FAIL(error, "%s must be %s, not '%s'", name, word_list(words).text,
                excerpt_of(text, QUOTED_LENGTH).text);
}

bool value_read(const ValueRule *rule, const char *name, Slice text, double *value, Error *error)
{
    if (rule->words)
        return read_word(rule->words, name, text, value, error);
    const NumberForm form = number_read(text, value);
    if (form == NUMBER_DECIMAL_COMMA)
        return FAIL(error, "%s has a decimal comma in '%s'; write a point, as in 1.5", name,
                    excerpt_of(text, QUOTED_LENGTH).text);
    if (form == NUMBER_OK && *value >= rule->low && *value <= rule->high &&
        (!rule->whole || *value == floor(*value)))
        return true;
    return FAIL(error, "%s must be a %snumber from %s to %s, not '%s'", name,
                rule->whole ? "whole " : "", numeral_of(rule->low).text,
                numeral_of(rule->high).text, excerpt_of(text, QUOTED_LENGTH).text);
}
