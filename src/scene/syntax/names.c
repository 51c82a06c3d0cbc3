#include "scene/syntax/names.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/scalar.h"
#include "base/utf8.h"
#include "scene/syntax/value.h"

enum { MOST_LISTED = 6 }; /* names in one message */

/* Not iswalpha, which follows the locale, as the reading of a file must not. */
static bool is_letter(Rune rune)
{
    static const Rune RANGES[][2] = {
        {'A', 'Z'},       {'a', 'z'},       {0xc0, 0xd6},
        {0xd8, 0xf6},     {0xf8, 0x5f2}, /* Latin to Hebrew */
        {0x620, 0x167f},                 /* Arabic, and the scripts of India and beyond */
        {0x1e00, 0x1fff}, {0x3041, 0x30ff}, {0x3400, 0xd7a3}, /* more accents; East Asia */
    };
    for (int i = 0; i < COUNT_OF(RANGES); i++) {
        if (rune >= RANGES[i][0] && rune <= RANGES[i][1])
            return true;
    }
    return false;
}

bool name_starts(Slice text)
{
    return text.length > 0 && is_letter(utf8_take(&text));
}

bool name_goes_on(Rune rune)
{
    return is_letter(rune) || (rune >= '0' && rune <= '9') || rune == '_';
}

bool name_check(Slice text, Error *error)
{
    bool valid = name_starts(text);
    for (Slice rest = text; valid && rest.length > 0;) {
        const Rune rune = utf8_take(&rest);
        valid = name_goes_on(rune) || rune == '-';
    }
    return valid ||
           FAIL(error,
                "a name must start with a letter and have only letters, digits, - and _, not '%s'",
                excerpt_of(text, QUOTED_LENGTH).text);
}

bool names_add(Names *names, Name name)
{
    if (!ARRAY_RESERVE(names->items, names->capacity, names->count + 1))
        return false;
    names->items[names->count++] = name;
    return true;
}

static int by_word(const void *left, const void *right)
{
    return word_compare(((const Name *)left)->word, ((const Name *)right)->word);
}

static int by_word_and_line(const void *left, const void *right)
{
    const int order = by_word(left, right);
    return order != 0 ? order : ((const Name *)left)->line - ((const Name *)right)->line;
}

bool names_sort(Names *names, Error *error)
{
    if (names->count > 1)
        qsort(names->items, (size_t)names->count, sizeof *names->items, by_word_and_line);
    for (int i = 1; i < names->count; i++) {
        const Name *name = &names->items[i];
        if (by_word(name - 1, name) == 0)
            return FAIL_AT(error, name->line, "the name '%s' is already taken on line %d",
                           excerpt_of(name->word, QUOTED_LENGTH).text, name[-1].line);
    }
    return true;
}

static bool refuse_unknown(const Names *names, const char *kind, Slice word, Error *error)
{
    const Excerpt typed = excerpt_of(word, QUOTED_LENGTH);
    if (names->count == 0)
        return FAIL(error, "no %s is named '%s'; give one name=%s", kind, typed.text, typed.text);
    WordList known = {""};
    const int listed = int_min(names->count, MOST_LISTED);
    for (int i = 0; i < listed; i++)
        word_list_add(&known, excerpt_of(names->items[i].word, QUOTED_LENGTH).text,
                      i == names->count - 1);
    return FAIL(error, "no %s is named '%s'; the scene has %s%s", kind, typed.text, known.text,
                listed < names->count ? " and more" : "");
}

bool names_find(const Names *names, const char *kind, Slice word, int *number, Error *error)
{
    const Name wanted = {.word = word};
    const Name *found = names->count == 0 ? NULL
                                          : bsearch(&wanted, names->items, (size_t)names->count,
                                                    sizeof wanted, by_word);
    if (!found)
        return refuse_unknown(names, kind, word, error);
    *number = found->number;
    return true;
}

void names_free(Names *names)
{
    free(names->items);
    *names = (Names){0};
}
