/* The command line. One table drives reading it, --help and the shell completions. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/sets.h"
#include "physics/world.h"
#include "scene/scene.h"

typedef enum {
    OPT_INTEGRATOR,
    OPT_RATE,
    OPT_GRAVITY,
    OPT_BOUNCE,
    OPT_FRICTION,
    OPT_DRAG,
    OPT_SEED,
    OPT_SET,
    OPT_FPS,
    OPT_BAUD,
    OPT_SPEED,
    OPT_PAUSED,
    OPT_COMPARE,
    OPT_EQUAL_COST,
    OPT_BALL,
    OPT_GLYPHS,
    OPT_ASPECT,
    OPT_NO_MOUSE,
    OPT_NO_COLOR,
    OPT_LOOP,
    OPT_WATCH,
    OPT_NO_STATUS,
    OPT_SCREENSAVER,
    OPT_TIME,
    OPT_PRINT,
    OPT_EVERY,
    OPT_SIZE,
    OPT_LIST,
    OPT_HELP,
    OPT_VERSION,
    OPT_TOTAL,
} OptionId;

typedef enum {
    PRINT_TRACE,
    PRINT_ENERGY,
    PRINT_IMPACTS,
    PRINT_PREDICTION,
    PRINT_COMPARISON,
    PRINT_FRAME,
    PRINT_CAST,
    PRINT_SCENE,
    PRINT_SVG,
    PRINT_VIDEO,
    PRINT_PLANKS,
    PRINT_MEASURES,
    PRINT_FORCES,
} Printout;

static inline bool printout_is_picture(Printout what)
{
    return what == PRINT_FRAME || what == PRINT_CAST || what == PRINT_SVG || what == PRINT_VIDEO;
}

typedef struct {
    char letter; /* or 0 */
    const char *name;
    const char *argument; /* what --help calls it; NULL for a flag */
    const char *help;
    const ValueRule *rule;
} OptionSpec;

extern const OptionSpec OPTIONS[OPT_TOTAL];

enum { MOST_SCENES = 1000 };

typedef struct {
    const char *scenes[MOST_SCENES]; /* more than one only for a screensaver */
    int scene_count;
    bool random_seed;            /* the value of --seed has been drawn by chance */
    const char *ball_name;       /* of --ball, unless that gave a number */
    bool ball_from_environment;  /* --ball has come from FALLTERM_OPTIONS */
    uint32_t chance_seed;        /* drawn by chance, whether it is needed or not */
    Sets sets, environment_sets; /* a scene need not have the names of the second */
    bool given[OPT_TOTAL];
    double values[OPT_TOTAL];
    int columns, rows; /* of --size */
    char *environment; /* a copy of FALLTERM_OPTIONS, cut into words */
} Options;

/* Takes the arguments of main, and those of FALLTERM_OPTIONS. Call it once, since getopt_long keeps
 * its place. options_free is due either way. */
bool options_read(Options *options, int argc, char **argv, Error *error);

void options_free(Options *options);

static inline double options_get(const Options *options, OptionId id, double fallback)
{
    return options->given[id] ? options->values[id] : fallback;
}

/* The keys of a scene's world line that the options replace, and the values for its params; in this
 * run, if there is a sweep. */
void options_overrides(const Options *options, int run, Statement *overrides, Knobs *knobs);

/* The id of the ball that --ball asks for, or else 1. False if the scene will never have it. */
bool options_ball(const Options *options, const Scene *scene, const World *start, int *id,
                  Error *error);

/* Whether the option has been given, but changes nothing in what --print asks for. */
bool options_is_ignored(const Options *options, OptionId id);
/* Whether it tells the shape of the pane, and so matters to a composed scene all the same. */
bool options_shapes_pane(OptionId id);

#endif
