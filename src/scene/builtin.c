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

void builtin_compose(int index, const ComposeSpec *spec, Text *text)
{
    if (builtin_is_composed(index))
        BUILTINS[index].composer(spec, text);
    else
        text_append(text, builtin_text(index));
}

static bool has_text(int index, const char *text)
{
    return BUILTINS[index].text && strstr(BUILTINS[index].text, text);
}

bool builtin_is_puzzle(int index)
{
    return index >= 0 && index == builtin_find("puzzle");
}

bool builtin_is_for_drawing(int index)
{
    return builtin_is_puzzle(index) || has_text(index, "view=draw");
}

/* A lesson has a param to turn, or shows what parts the integrators. */
Shelf builtin_shelf(int index)
{
    if (builtin_is_for_drawing(index) || index == builtin_find("slingshot"))
        return SHELF_PLAY;
    const bool measures = has_text(index, "\nparam ") || index == builtin_find("elastic") ||
                          index == builtin_find("spring") || index == builtin_find("orbit");
    return measures ? SHELF_LEARN : SHELF_WATCH;
}

int builtin_find(const char *name)
{
    for (int i = 0; i < builtin_count(); i++) {
        if (strcmp(name, BUILTINS[i].name) == 0)
            return i;
    }
    return -1;
}
