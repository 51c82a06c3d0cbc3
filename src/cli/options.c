#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/random.h"
#include "base/utf8.h"
#include "ui/config.h"

static const char *printout_name(int index)
{
    static const char *const WORDS[] = {"trace",  "energy",   "impacts", "prediction", "comparison",
                                        "frame",  "cast",     "scene",   "svg",        "video",
                                        "planks", "measures", "forces"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const char *glyphs_name(int index)
{
    static const char *const WORDS[] = {"ascii", "braille", "blocks", "pixels"};
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static const ValueRule FPS = {.low = 1, .high = 240};
static const ValueRule BAUD = {.low = 300, .high = 1e9};
static const ValueRule SPEED = {.low = SLOWEST_SPEED, .high = FASTEST_SPEED};
static const ValueRule GLYPHS = {.words = glyphs_name};
static const ValueRule ASPECT = {.low = 0.5, .high = 4};
static const ValueRule SECONDS = {.low = 0, .high = 1e9};
static const ValueRule PRINTOUT = {.words = printout_name};
static const ValueRule BALL = {.low = 1, .high = 1e9, .whole = true};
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
    [OPT_SEED] = {0, "seed", "N", "for composed scenes and scattering, or random",
                  AS_IN_WORLD(SK_SEED)},
    [OPT_SET] = {0, "set", "NAME=X", "a param or a key of the world; FROM:TO:STEP sweeps it", NULL},
    [OPT_FPS] = {'f', "fps", "N", "most frames drawn per second (30)", &FPS},
    [OPT_BAUD] = {0, "baud", "N", "send at most N/10 bytes a second, dropping frames", &BAUD},
    [OPT_SPEED] = {0, "speed", "X", "simulated seconds per real second (1)", &SPEED},
    [OPT_PAUSED] = {'p', "paused", NULL, "start paused", NULL},
    [OPT_COMPARE] = {'c', "compare", NULL, "start with all the integrators side by side", NULL},
    [OPT_EQUAL_COST] = {0, "equal-cost", NULL, "compare at equal force evaluations a second", NULL},
    [OPT_BALL] = {0, "ball", "N", "the ball to read out or print, by number or name", &BALL},
    [OPT_GLYPHS] = {0, "glyphs", "KIND", "what to draw with (ascii)", &GLYPHS},
    [OPT_ASPECT] = {0, "aspect", "X", "a cell's height over its width (the font's, or 2)", &ASPECT},
    [OPT_NO_MOUSE] = {0, "no-mouse", NULL, "leave the mouse to the terminal", NULL},
    [OPT_NO_COLOR] = {0, "no-color", NULL, "use no colour, as NO_COLOR does", NULL},
    [OPT_LOOP] = {0, "loop", NULL, "start again once everything is at rest", NULL},
    [OPT_WATCH] = {0, "watch", NULL, "start again whenever the scene's file changes", NULL},
    [OPT_NO_STATUS] = {0, "no-status", NULL, "hide the status line", NULL},
    [OPT_SCREENSAVER] = {'s', "screensaver", NULL, "tour all scenes, or those named, until any key",
                         NULL},
    [OPT_TIME] = {'t', "time", "SECONDS", "exit after this simulated time (10 if printing)",
                  &SECONDS},
    [OPT_PRINT] = {0, "print", "WHAT", "use no terminal, and print this", &PRINTOUT},
    [OPT_EVERY] = {0, "every", "SECONDS", "between the rows of a table (each step)", &SECONDS},
    [OPT_SIZE] = {0, "size", "COLSxROWS", "to print, or to compose a scene for (80x24)", &SIDE},
    [OPT_LIST] = {'l', "list", NULL, "list the built-in scenes", NULL},
    [OPT_HELP] = {'h', "help", NULL, "show this help", NULL},
    [OPT_VERSION] = {'V', "version", NULL, "show the version", NULL},
};

/* What getopt_long returns, besides letters. A long option gives its id plus CODE_LONG. */
enum { CODE_OPERAND = 1, CODE_NO_VALUE = ':', CODE_REFUSED = '?', CODE_LONG = 256 };

/* OPTIONS, in the two forms that getopt_long wants. */
typedef struct {
    char letters[2 + 2 * OPT_TOTAL + 1];
    struct option names[OPT_TOTAL + 1];
} Grammar;

static Grammar grammar_of_options(void)
{
    /* '-' hands us operands where they stand, and ':' leaves the messages to us. */
    Grammar grammar = {.letters = "-:"};
    char *end = grammar.letters + strlen(grammar.letters);
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        const OptionSpec *spec = &OPTIONS[id];
        grammar.names[id] =
            (struct option){spec->name, spec->argument ? required_argument : no_argument, NULL,
                            CODE_LONG + (int)id};
        if (spec->letter)
            *end++ = spec->letter;
        if (spec->letter && spec->argument)
            *end++ = ':';
    }
    return grammar;
}

/* OPT_TOTAL if the code is no option's. */
static OptionId option_of(int code)
{
    OptionId id = 0;
    while (id < OPT_TOTAL && code != CODE_LONG + (int)id && !(code && code == OPTIONS[id].letter))
        id++;
    return id;
}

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

/* Short enough to copy from the screen. */
static uint32_t draw_seed(void)
{
    enum { SEEDS = 9999999 };
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    Random random = {(uint64_t)now.tv_sec << 30 ^ (uint64_t)now.tv_nsec ^ (uint64_t)getpid() << 40};
    return 1 + (uint32_t)(random_bits(&random) % SEEDS);
}

static void take_chance_seed(Options *options)
{
    options->values[OPT_SEED] = options->chance_seed;
    options->random_seed = true;
}

static bool read_seed(Options *options, const char *text, Error *error)
{
    Error refusal;
    options->random_seed = false;
    if (word_is(slice_of(text), "random"))
        take_chance_seed(options);
    else if (!value_read(OPTIONS[OPT_SEED].rule, "--seed", slice_of(text),
                         &options->values[OPT_SEED], &refusal))
        return FAIL(error, "%s; it may also be random", refusal.cause);
    return true;
}

static bool read_option(Options *options, OptionId id, const char *text, Error *error)
{
    const OptionSpec *spec = &OPTIONS[id];
    char name[32];
    format_into(name, sizeof name, "--%s", spec->name);
    options->given[id] = true;
    if (!spec->argument)
        return true;
    if (id == OPT_SIZE)
        return read_size(options, text, error);
    Error reason;
    if (id == OPT_SET)
        return sets_add(&options->sets, text, &reason) || FAIL(error, "--set: %s", reason.cause);
    if (id == OPT_SEED)
        return read_seed(options, text, error);
    if (id == OPT_BALL)
        options->ball_name = isalpha((unsigned char)text[0]) || (text[0] & 0x80) ? text : NULL;
    if (id == OPT_BALL && options->ball_name)
        return true;
    if (!value_read(spec->rule, name, slice_of(text), &options->values[id], error))
        return false;
    return id != OPT_EVERY || options->values[id] > 0 ||
           FAIL(error, "%s must be above 0, up to %g", name, SECONDS.high);
}

/* Whether the name is a slip or an abbreviation of the option's, or starts with that. */
static bool resembles(Slice name, OptionId id)
{
    const char *known = OPTIONS[id].name;
    const int shared = int_min(name.length, slice_of(known).length);
    return (shared > 0 && memcmp(name.bytes, known, (size_t)shared) == 0) ||
           word_is_slip(name, known);
}

/* A wrong guess misleads, so it names only the options that resemble what was typed. */
static bool refuse_long(const char *argument, Error *error)
{
    const char *text = argument + strlen("--");
    const Slice name = {text, (int)strcspn(text, "=")};
    const Excerpt typed = excerpt_of(name, QUOTED_LENGTH);
    if (key_named(STATEMENTS[STATEMENT_WORLD].allowed, name) != SK_TOTAL)
        return FAIL(error, "there is no option --%s; write --set %s=...", typed.text, typed.text);
    int left = 0;
    for (OptionId id = 0; id < OPT_TOTAL; id++)
        left += resembles(name, id);
    if (left == 0)
        return FAIL(error, "unknown option --%s; --help lists them all", typed.text);
    WordList meant = {""};
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        char option[32];
        format_into(option, sizeof option, "--%s", OPTIONS[id].name);
        if (resembles(name, id))
            word_list_add(&meant, option, --left == 0);
    }
    return FAIL(error, "unknown option --%s; did you mean %s? --help lists them all", typed.text,
                meant.text);
}

/* Says what getopt_long has found wrong with this argument. */
static bool refuse(int code, const char *argument, Error *error)
{
    const OptionId id = option_of(optopt);
    if (id == OPT_TOTAL && strncmp(argument, "--", 2) == 0)
        return refuse_long(argument, error);
    if (id == OPT_TOTAL)
        return FAIL(error, "unknown option -%c; --help lists them all",
                    optopt > ' ' && optopt <= '~' ? optopt : '?');
    const OptionSpec *spec = &OPTIONS[id];
    if (code == CODE_REFUSED)
        return FAIL(error, "--%s takes no value", spec->name);
    return FAIL(error, "--%s needs a value: %s", spec->name,
                spec->rule && spec->rule->words ? word_list(spec->rule->words).text
                                                : spec->argument);
}

static bool read_scene_name(Options *options, const char *name, Error *error)
{
    if (options->scene_count == MOST_SCENES)
        return FAIL(error, "more than %d scenes", MOST_SCENES);
    options->scenes[options->scene_count++] = name;
    return true;
}

static bool check_scene_count(const Options *options, Error *error)
{
    const bool printing = options->given[OPT_PRINT];
    if (options->scene_count <= 1 || (options->given[OPT_SCREENSAVER] && !printing))
        return true;
    return FAIL(error, "one scene at a time: got '%s' and '%s'%s",
                excerpt_of(slice_of(options->scenes[0]), QUOTED_LENGTH).text,
                excerpt_of(slice_of(options->scenes[1]), QUOTED_LENGTH).text,
                printing ? "" : "; --screensaver tours several");
}

/* A long option's name may be written in any letter case. */
static void fold_name(char *argument)
{
    if (strncmp(argument, "--", 2) != 0)
        return;
    for (char *at = argument; *at && *at != '='; at++)
        *at = (char)tolower((unsigned char)*at);
}

/* Reads on from where getopt_long has got to, up to `count`. It goes on after a mistake, but keeps
 * the first. */
static bool read_words(Options *options, int count, char **words, Error *error)
{
    const Grammar grammar = grammar_of_options();
    bool good = true;
    while (optind < count) {
        char *word = words[optind];
        fold_name(word);
        const int code = getopt_long(count, words, grammar.letters, grammar.names, NULL);
        if (code < 0) /* after "--" */
            break;
        if (code == CODE_OPERAND)
            good = good && read_scene_name(options, optarg, error);
        else if (code == CODE_NO_VALUE || code == CODE_REFUSED)
            good = good && refuse(code, word, error);
        else
            good = good && read_option(options, option_of(code), optarg, error);
    }
    for (; optind < count; optind++)
        good = good && read_scene_name(options, words[optind], error);
    return good;
}

/* Those of the command line win. */
static bool add_environment(Options *options, const Options *environment, Error *error)
{
    if (environment->scene_count > 0)
        return FAIL(error, "'%s' is no option",
                    excerpt_of(slice_of(environment->scenes[0]), QUOTED_LENGTH).text);
    if (environment->given[OPT_PRINT] || environment->sets.swept.length > 0)
        return FAIL(error, "--print and sweeps belong on the command line");
    if (!sets_check(&environment->sets, 0, NULL, error))
        return false;
    if (!options->given[OPT_SIZE]) {
        options->columns = environment->columns;
        options->rows = environment->rows;
    }
    options->ball_from_environment = !options->given[OPT_BALL] && environment->given[OPT_BALL];
    if (!options->given[OPT_BALL])
        options->ball_name = environment->ball_name;
    if (!options->given[OPT_SEED])
        options->random_seed = environment->random_seed;
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        if (!options->given[id])
            options->values[id] = environment->values[id];
        options->given[id] |= environment->given[id];
    }
    options->environment_sets = environment->sets;
    return true;
}

static bool check_sweep(const Options *options, Error *error)
{
    const Printout what = (Printout)options_get(options, OPT_PRINT, PRINT_FRAME);
    return options->sets.swept.length == 0 || (!printout_is_picture(what) && what != PRINT_SCENE) ||
           FAIL(error, "--set: a sweep needs a table, such as --print measures");
}

bool options_read(Options *options, int argc, char **argv, Error *error)
{
    *options = (Options){.columns = 80, .rows = 24, .chance_seed = draw_seed()};
    Options environment = *options;
    const char *variable = getenv("FALLTERM_OPTIONS");
    options->environment = strdup(variable ? variable : "");
    char **words = options->environment
                       ? array_new(argc + slice_of(options->environment).length + 2, sizeof *words)
                       : NULL;
    if (!words)
        return FAIL_MEMORY(error);
    int count = 1;
    char *rest = NULL;
    words[0] = argv[0];
    for (char *text = options->environment; (words[count] = strtok_r(text, " \t\r\n", &rest));
         text = NULL)
        count++;
    Error reason;
    const bool environment_is_good = read_words(&environment, count, words, &reason);
    for (int i = 1; i < argc; i++)
        words[count++] = argv[i];
    const bool good = read_words(options, count, words, error);
    free(words);
    if (good && !options->given[OPT_PRINT] &&
        !(environment_is_good && add_environment(options, &environment, &reason)))
        return FAIL(error, "in FALLTERM_OPTIONS: %s", reason.cause);
    if (options->given[OPT_SCREENSAVER] && !options->given[OPT_SEED])
        take_chance_seed(options);
    return good && check_scene_count(options, error) && check_sweep(options, error);
}

void options_free(Options *options)
{
    free(options->environment);
}

void options_overrides(const Options *options, int run, Statement *overrides, Knobs *knobs)
{
    *overrides = (Statement){.kind = STATEMENT_WORLD};
    knobs->count = 0;
    sets_apply(&options->environment_sets, 0, overrides, knobs);
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        for (SceneKey key = 0; options->given[id] && key < SK_TOTAL; key++) {
            if (OPTIONS[id].rule == AS_IN_WORLD(key))
                statement_set(overrides, key, options->values[id]);
        }
    }
    if (options->random_seed)
        statement_set(overrides, SK_SEED, options->values[OPT_SEED]);
    if (options->given[OPT_LOOP] || options->given[OPT_SCREENSAVER])
        statement_set(overrides, SK_LOOP, true);
    sets_apply(&options->sets, run, overrides, knobs);
}

bool options_ball(const Options *options, const Scene *scene, const World *start, int *id,
                  Error *error)
{
    if (options->ball_name)
        return scene_find_ball(scene, slice_of(options->ball_name), id, error);
    *id = (int)options_get(options, OPT_BALL, 1);
    if (!options->given[OPT_BALL] || *id <= start->ball_count || start->stage->source_count > 0)
        return true;
    if (start->ball_count == 0)
        return FAIL(error, "the scene has no ball");
    return FAIL(error, "there is no ball %d; the scene's are numbered from 1 to %d", *id,
                start->ball_count);
}

bool options_is_ignored(const Options *options, OptionId id)
{
    enum { /* sets of Printouts */
           TRACE = 1 << PRINT_TRACE,
           ENERGY = 1 << PRINT_ENERGY,
           PREDICTION = 1 << PRINT_PREDICTION,
           COMPARISON = 1 << PRINT_COMPARISON,
           FRAME = 1 << PRINT_FRAME,
           CAST = 1 << PRINT_CAST,
           SCENE = 1 << PRINT_SCENE,
           SVG = 1 << PRINT_SVG,
           VIDEO = 1 << PRINT_VIDEO,
           PLANKS = 1 << PRINT_PLANKS,
           FORCES = 1 << PRINT_FORCES,
           PICTURES = FRAME | CAST | SVG | VIDEO,
           ALL = ~0,
    };
    static const int IGNORED_BY[OPT_TOTAL] = {
        [OPT_INTEGRATOR] = COMPARISON,
        [OPT_FPS] = ~(CAST | VIDEO),
        [OPT_BAUD] = ALL,
        [OPT_SPEED] = ~PICTURES,
        [OPT_PAUSED] = ~(FRAME | SVG),
        [OPT_COMPARE] = ~PICTURES,
        [OPT_EQUAL_COST] = ~(PICTURES | COMPARISON),
        [OPT_BALL] = ENERGY | SCENE | PLANKS,
        [OPT_GLYPHS] = ~(FRAME | CAST),
        [OPT_ASPECT] = ~PICTURES,
        [OPT_NO_MOUSE] = ALL,
        [OPT_NO_COLOR] = ~CAST,
        [OPT_LOOP] = ~SCENE,
        [OPT_WATCH] = ALL,
        [OPT_NO_STATUS] = ~PICTURES,
        [OPT_TIME] = PREDICTION | SCENE,
        [OPT_EVERY] = ~(TRACE | ENERGY | PLANKS | FORCES),
        [OPT_SIZE] = ~PICTURES,
    };
    return options->given[OPT_PRINT] && options->given[id] &&
           (IGNORED_BY[id] & 1 << (int)options->values[OPT_PRINT]);
}

bool options_shapes_pane(OptionId id)
{
    return id == OPT_SIZE || id == OPT_ASPECT;
}
