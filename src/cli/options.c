#include "cli/options.h"

#include <string.h>

#include "base/array.h"
#include "base/utf8.h"
#include "ui/config.h"

static const char *glyphs_name(int index)
{
    static const char *const WORDS[] = {"ascii", "braille"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const char *printout_name(int index)
{
    static const char *const WORDS[] = {"trace",      "energy", "prediction",
                                        "comparison", "frame",  "scene"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const ValueRule FPS = {.low = 1, .high = 240};
static const ValueRule SPEED = {.low = SLOWEST_SPEED, .high = FASTEST_SPEED};
static const ValueRule GLYPHS = {.words = glyphs_name};
static const ValueRule ASPECT = {.low = 0.5, .high = 4};
static const ValueRule SECONDS = {.low = 0, .high = 1e9};
static const ValueRule PRINTOUT = {.words = printout_name};
static const ValueRule SIDE = {.low = 1, .high = 1000, .whole = true};

#define AS_IN_WORLD(key) (&SCENE_KEYS[key].rule)

const OptionSpec OPTIONS[OPT_TOTAL] = {
    [OPT_INTEGRATOR] = {'i', "integrator", "NAME", "how to take a step (verlet)",
                        AS_IN_WORLD(SK_INTEGRATOR)},
    [OPT_RATE] = {'r', "rate", "HZ", "physics steps per simulated second (120)",
                  AS_IN_WORLD(SK_RATE)},
    [OPT_GRAVITY] = {'g', "gravity", "G", "downward, in m/s^2 (9.81)", AS_IN_WORLD(SK_GRAVITY)},
    [OPT_BOUNCE] = {'b', "bounce", "E", "restitution, 0 to 1 (0.6)", AS_IN_WORLD(SK_BOUNCE)},
    [OPT_FRICTION] = {0, "friction", "MU", "coefficient of friction (0.3)",
                      AS_IN_WORLD(SK_FRICTION)},
    [OPT_DRAG] = {0, "drag", "K", "linear drag, in 1/s (0)", AS_IN_WORLD(SK_DRAG)},
    [OPT_SEED] = {0, "seed", "N", "for the places of scattered balls (1)", AS_IN_WORLD(SK_SEED)},
    [OPT_FPS] = {'f', "fps", "N", "most frames drawn per second (30)", &FPS},
    [OPT_SPEED] = {0, "speed", "X", "simulated seconds per real second (1)", &SPEED},
    [OPT_PAUSED] = {'p', "paused", NULL, "start paused", NULL},
    [OPT_COMPARE] = {'c', "compare", NULL, "start with all the integrators side by side", NULL},
    [OPT_GLYPHS] = {0, "glyphs", "KIND", "what to draw with (ascii)", &GLYPHS},
    [OPT_ASPECT] = {0, "aspect", "X", "height over width of a character cell (2)", &ASPECT},
    [OPT_NO_MOUSE] = {0, "no-mouse", NULL, "leave the mouse to the terminal", NULL},
    [OPT_NO_COLOR] = {0, "no-color", NULL, "use no colour, as NO_COLOR does", NULL},
    [OPT_LOOP] = {0, "loop", NULL, "start again once everything is at rest", NULL},
    [OPT_NO_STATUS] = {0, "no-status", NULL, "hide the status line", NULL},
    [OPT_SCREENSAVER] = {'s', "screensaver", NULL, "loop, or tour the scenes, until any key", NULL},
    [OPT_TIME] = {'t', "time", "SECONDS", "exit after this simulated time (10 if printing)",
                  &SECONDS},
    [OPT_PRINT] = {0, "print", "WHAT", "use no terminal, and print this", &PRINTOUT},
    [OPT_EVERY] = {0, "every", "SECONDS", "between rows of trace and energy (each step)", &SECONDS},
    [OPT_SIZE] = {0, "size", "COLSxROWS", "of a printed frame (80x24)", &SIDE},
    [OPT_LIST] = {'l', "list", NULL, "list the built-in scenes", NULL},
    [OPT_HELP] = {'h', "help", NULL, "show this help", NULL},
    [OPT_VERSION] = {'V', "version", NULL, "show the version", NULL},
};

typedef struct {
    char *const *next;
    char *const *end;
} Arguments;

static bool read_size(Options *options, const char *text, Error *error)
{
    const Slice whole = slice_of(text);
    const int cross = (int)strcspn(text, "xX");
    double columns = 0;
    double rows = 0;
    if (cross == whole.length)
        return FAIL(error, "--size must be COLSxROWS, each from %g to %g as in 80x24, not '%s'",
                    SIDE.low, SIDE.high, excerpt_of(whole, QUOTED_LENGTH).text);
    if (!value_read(&SIDE, "--size's COLS", slice_between(whole, 0, cross), &columns, error) ||
        !value_read(&SIDE, "--size's ROWS", slice_between(whole, cross + 1, whole.length), &rows,
                    error))
        return false;
    options->columns = (int)columns;
    options->rows = (int)rows;
    return true;
}

/* `attached` is the value if it was written in the same argument, or NULL. */
static bool read_option(Options *options, OptionId id, const char *attached, Arguments *rest,
                        Error *error)
{
    const OptionSpec *spec = &OPTIONS[id];
    char name[32];
    format_into(name, sizeof name, "--%s", spec->name);
    options->given[id] = true;
    if (!spec->argument)
        return !attached || FAIL(error, "%s takes no value", name);
    if (!attached && rest->next == rest->end)
        return FAIL(error, "%s needs a value: %s", name,
                    spec->rule->words ? word_list(spec->rule->words).text : spec->argument);
    const char *text = attached ? attached : *rest->next++;
    if (id == OPT_SIZE)
        return read_size(options, text, error);
    if (!value_read(spec->rule, name, slice_of(text), &options->values[id], error))
        return false;
    return id != OPT_EVERY || options->values[id] > 0 ||
           FAIL(error, "%s must be above 0, up to %g", name, SECONDS.high);
}

static bool read_long(Options *options, const char *text, Arguments *rest, Error *error)
{
    const Slice name = {text, (int)strcspn(text, "=")};
    const char *attached = text[name.length] ? text + name.length + 1 : NULL;
    OptionId nearest = 0;
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        if (word_is(name, OPTIONS[id].name))
            return read_option(options, id, attached, rest, error);
        if (word_distance(name, OPTIONS[id].name) < word_distance(name, OPTIONS[nearest].name))
            nearest = id;
    }
    return FAIL(error, "unknown option --%s; did you mean --%s? --help lists them all",
                excerpt_of(name, QUOTED_LENGTH).text, OPTIONS[nearest].name);
}

/* Flags may be joined, as in -pc; the first letter that takes a value takes the rest. */
static bool read_letters(Options *options, const char *letters, Arguments *rest, Error *error)
{
    for (; *letters; letters++) {
        OptionId id = 0;
        while (id < OPT_TOTAL && OPTIONS[id].letter != *letters)
            id++;
        if (id == OPT_TOTAL)
            return FAIL(error, "unknown option -%s; --help lists them all",
                        excerpt_of((Slice){letters, 1}, 1).text);
        if (OPTIONS[id].argument)
            return read_option(options, id, letters[1] ? letters + 1 : NULL, rest, error);
        options->given[id] = true;
    }
    return true;
}

static bool read_scene_name(Options *options, const char *name, Error *error)
{
    if (options->scene)
        return FAIL(error, "one scene at a time: got '%s' and '%s'",
                    excerpt_of(slice_of(options->scene), QUOTED_LENGTH).text,
                    excerpt_of(slice_of(name), QUOTED_LENGTH).text);
    options->scene = name;
    return true;
}

bool options_read(Options *options, int count, char *const *arguments, Error *error)
{
    *options = (Options){.columns = 80, .rows = 24};
    Arguments rest = {arguments, arguments + count};
    bool past_options = false;
    bool good = true;
    while (good && rest.next < rest.end) {
        const char *text = *rest.next++;
        if (past_options || text[0] != '-' || text[1] == '\0')
            good = read_scene_name(options, text, error);
        else if (strcmp(text, "--") == 0)
            past_options = true;
        else if (text[1] == '-')
            good = read_long(options, text + 2, &rest, error);
        else
            good = read_letters(options, text + 1, &rest, error);
    }
    return good;
}

Statement options_overrides(const Options *options)
{
    Statement overrides = {.kind = STATEMENT_WORLD};
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        for (SceneKey key = 0; options->given[id] && key < SK_TOTAL; key++) {
            if (OPTIONS[id].rule == AS_IN_WORLD(key))
                statement_set(&overrides, key, options->values[id]);
        }
    }
    if (options->given[OPT_LOOP] || options->given[OPT_SCREENSAVER])
        statement_set(&overrides, SK_LOOP, true);
    return overrides;
}
