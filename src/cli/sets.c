#include "cli/sets.h"

#include <string.h>

#include "base/number.h"
#include "base/scalar.h"
#include "base/utf8.h"
#include "scene/syntax/line.h"

static bool read_sweep(Sets *sets, Set set, Error *error)
{
    static const char *const PARTS[] = {"a sweep's FROM", "a sweep's TO", "a sweep's STEP"};
    double numbers[3];
    const char *at = set.value.bytes;
    for (int i = 0; i < 3; i++) {
        const Slice part = {at, (int)strcspn(at, ":")};
        if ((at[part.length] == ':') != (i < 2))
            return FAIL(error, "a sweep is NAME=FROM:TO:STEP, as in angle=5:85:5");
        if (!value_read(&SCENE_KEYS[SK_VALUE].rule, PARTS[i], line_trim(part), &numbers[i], error))
            return false;
        at += part.length + 1;
    }
    if (sets->swept.length > 0)
        return FAIL(error, "only one name can be swept at a time");
    if (numbers[2] == 0)
        return FAIL(error, "a sweep's STEP cannot be 0");
    const double runs = floor(fabs((numbers[1] - numbers[0]) / numbers[2]) + 1e-9) + 1;
    if (runs > MOST_SWEPT_RUNS)
        return FAIL(error, "that sweep is %.0f runs; the limit is %d", runs, MOST_SWEPT_RUNS);
    sets->swept = set.name;
    sets->from = numbers[0];
    sets->step = copysign(numbers[2], numbers[1] - numbers[0]);
    sets->runs = (int)runs;
    return true;
}

bool sets_add(Sets *sets, const char *argument, Error *error)
{
    const char *sign = strchr(argument, '=');
    const Slice name = line_trim((Slice){argument, sign ? (int)(sign - argument) : 0});
    if (!sign || name.length == 0)
        return FAIL(error, "it takes NAME=VALUE, not '%s'",
                    excerpt_of(slice_of(argument), QUOTED_LENGTH).text);
    const Set set = {name, line_trim(slice_of(sign + 1))};
    int place = 0; /* a later value replaces an earlier one */
    while (place < sets->count && word_compare(sets->items[place].name, name) != 0)
        place++;
    if (place == MOST_SETS)
        return FAIL(error, "more than %d names", MOST_SETS);
    if (word_compare(sets->swept, name) == 0)
        sets->swept.length = 0;
    sets->items[place] = set;
    sets->count += place == sets->count;
    return !strchr(sign, ':') || read_sweep(sets, set, error);
}

double sets_swept_value(const Sets *sets, int run)
{
    const double value = sets->from + run * sets->step;
    return number_tidy(value, greater(fabs(sets->from), fabs(run * sets->step)));
}

static bool read_by(const Sets *sets, const Set *set, int run, SceneKey key, double *value,
                    Error *error)
{
    const Numeral swept = numeral_of(sets_swept_value(sets, run));
    return value_read(&SCENE_KEYS[key].rule, excerpt_of(set->name, QUOTED_LENGTH).text,
                      word_compare(set->name, sets->swept) == 0 ? slice_of(swept.text) : set->value,
                      value, error);
}

static SceneKey world_key(Slice name)
{
    return key_named(STATEMENTS[STATEMENT_WORLD].allowed, name);
}

void sets_apply(const Sets *sets, int run, Statement *overrides, Knobs *knobs)
{
    for (const Set *set = sets->items; set < sets->items + sets->count; set++) {
        const SceneKey key = world_key(set->name);
        double value = 0;
        Error error; /* sets_check gives it, if it matters */
        if (read_by(sets, set, run, SK_VALUE, &value, &error))
            knobs_set(knobs, set->name, value);
        if (key != SK_TOTAL && read_by(sets, set, run, key, &value, &error))
            statement_set(overrides, key, value);
    }
}

static bool refuse_name(Slice name, const Params *params, Error *error)
{
    WordList known = {""};
    for (int i = 0; i < params->count; i++)
        word_list_add(&known, excerpt_of(params->items[i].name, QUOTED_LENGTH).text,
                      i + 1 == params->count);
    return FAIL(error, "'%s' is no key of the world line, and the scene has %s%s",
                excerpt_of(name, QUOTED_LENGTH).text,
                params->count > 0 ? "no such param; try " : "no params", known.text);
}

bool sets_check(const Sets *sets, int run, const Scene *scene, Error *error)
{
    for (const Set *set = sets->items; set < sets->items + sets->count; set++) {
        const bool is_param = scene ? params_find(&scene->params, set->name) != NULL
                                    : world_key(set->name) == SK_TOTAL;
        const SceneKey key = is_param ? SK_VALUE : world_key(set->name);
        double value = 0;
        if (scene && key == SK_TOTAL)
            return refuse_name(set->name, &scene->params, error);
        if (!read_by(sets, set, run, key, &value, error))
            return false;
    }
    return true;
}
