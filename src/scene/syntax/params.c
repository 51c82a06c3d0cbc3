#include "scene/syntax/params.h"

#include "scene/syntax/value.h"

const Param *params_find(const Params *params, Slice name)
{
    for (int i = 0; i < params->count; i++) {
        if (word_compare(params->items[i].name, name) == 0)
            return &params->items[i];
    }
    return NULL;
}

const Knob *knobs_find(const Knobs *knobs, Slice name)
{
    for (int i = 0; i < knobs->count; i++) {
        if (word_compare(slice_of(knobs->items[i].name), name) == 0)
            return &knobs->items[i];
    }
    return NULL;
}

bool knobs_set(Knobs *knobs, Slice name, double value)
{
    knobs_unset(knobs, name);
    if (knobs->count == MOST_PARAMS || name.length > LONGEST_PARAM_NAME)
        return false;
    Knob *knob = &knobs->items[knobs->count++];
    format_into(knob->name, sizeof knob->name, "%.*s", name.length, name.bytes);
    knob->value = value;
    return true;
}

void knobs_unset(Knobs *knobs, Slice name)
{
    const Knob *knob = knobs_find(knobs, name);
    if (knob)
        knobs->items[knob - knobs->items] = knobs->items[--knobs->count];
}
