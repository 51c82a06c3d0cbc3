#include "scene/builtin.h"

#include <assert.h>
#include <string.h>

#include "base/array.h"

typedef struct {
    const char *name;
    const char *text; /* or else */
    Composer *composer;
} Builtin;

static const Builtin BUILTINS[] = {
#include "builtin.inc" /* the Makefile writes this */
};

int builtin_count(void)
{
    return COUNT_OF(BUILTINS);
}

const char *builtin_name(int index)
{
    return index < builtin_count() ? BUILTINS[index].name : NULL;
}

Slice builtin_text(int index)
{
    assert(!builtin_is_composed(index));
    return slice_of(BUILTINS[index].text);
}

bool builtin_is_composed(int index)
{
    return BUILTINS[index].composer != NULL;
}

void builtin_compose(int index, const Commission *commission, Text *text)
{
    if (builtin_is_composed(index))
        BUILTINS[index].composer(commission, text);
    else
        text_append(text, builtin_text(index));
}

int builtin_find(const char *name)
{
    for (int i = 0; i < builtin_count(); i++) {
        if (strcmp(name, BUILTINS[i].name) == 0)
            return i;
    }
    return -1;
}
