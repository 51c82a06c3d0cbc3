#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/animate.h"
#include "cli/cast.h"
#include "cli/print.h"
#include "cli/recovery.h"
#include "cli/scenes.h"
#include "cli/tables.h"
#include "cli/usage.h"
#include "term/signals.h"
#include "term/terminal.h"

enum { DEFAULT_FPS = 30, RICH_COLORS = 256 };

/* Only characters follow the locale, and only on the screen. Returns whether they are UTF-8. */
static bool adopt_locale(const Options *options)
{
    const bool printing = options->given[OPT_PRINT];
    return (setlocale(LC_CTYPE, printing ? "C.UTF-8" : "") &&
            strcmp(nl_langinfo(CODESET), "UTF-8") == 0) ||
           printing;
}

static bool wants_color(const Options *options)
{
    const char *no_color = getenv("NO_COLOR");
    return !options->given[OPT_NO_COLOR] && !(no_color && no_color[0]);
}

/* The terminal that will show it, or the one that is imagined for printing. */
static TerminalInfo info_of(const Options *options)
{
    TerminalInfo info =
        options->given[OPT_PRINT]
            ? (TerminalInfo){.colors = options->values[OPT_PRINT] == PRINT_CAST ? RICH_COLORS : 0}
            : terminal_info();
    if (info.columns == 0 || info.rows == 0) {
        info.columns = options->columns;
        info.rows = options->rows;
    }
    return info;
}

static Config config_of(const Options *options, const Scenes *scenes)
{
    const bool *given = options->given;
    const TerminalInfo info = info_of(options);
    const bool unicode = adopt_locale(options);
    const bool poor_blocks = !given[OPT_GLYPHS] && given[OPT_SCREENSAVER] &&
                             (info.colors < RICH_COLORS || !wants_color(options));
    Config config = {
        .chance_seed = given[OPT_PRINT] ? 0 : options->chance_seed,
        .size_is_given = given[OPT_SIZE],
        .composed_columns = options->columns,
        .composed_rows = options->rows,
        .speed = options_get(options, OPT_SPEED, 1),
        .columns = info.columns,
        .rows = info.rows,
        .aspect = options_get(options, OPT_ASPECT, USUAL_ASPECT),
        .aspect_is_given = given[OPT_ASPECT],
        .seconds = given[OPT_PRINT] ? INFINITY : options_get(options, OPT_TIME, INFINITY),
        .glyphs = (Glyphs)options_get(options, OPT_GLYPHS,
                                      given[OPT_SCREENSAVER] ? GLYPHS_PIXELS : GLYPHS_ASCII),
        .unicode = unicode,
        .poor_blocks = poor_blocks,
        .paused = given[OPT_PAUSED] && !options_is_ignored(options, OPT_PAUSED),
        .equal_cost = given[OPT_EQUAL_COST],
        .watch = given[OPT_WATCH] && !given[OPT_PRINT],
        .fresh_seeds = (options->random_seed || given[OPT_SCREENSAVER]) && !given[OPT_PRINT],
        .unattended = given[OPT_PRINT] || given[OPT_SCREENSAVER],
        .compare = given[OPT_COMPARE],
        .hide_status = given[OPT_NO_STATUS] || given[OPT_SCREENSAVER],
        .screensaver = given[OPT_SCREENSAVER],
        .tour = given[OPT_SCREENSAVER] && options->scene_count != 1,
        .stops = scenes->stops,
        .stop_count = scenes->stop_count,
    };
    options_overrides(options, 0, &config.overrides, &config.knobs);
    return config;
}

static DisplayStyle style_of(const Options *options, const Config *config)
{
    return (DisplayStyle){
        .color = wants_color(options),
        .mouse = !options->given[OPT_NO_MOUSE] && !config->screensaver,
        .unicode = config->unicode,
        .fps = options_get(options, OPT_FPS, DEFAULT_FPS),
        .baud = options_get(options, OPT_BAUD, INFINITY),
    };
}

/* What chance has made can be had again. */
static void mention_seed(const Options *options, const Run *run)
{
    const ComposeSpec *made = &run->last_made_for;
    const bool by_chance = options->random_seed || !statement_has(&run->config->overrides, SK_SEED);
    char aspect[32] = "";
    if (options->given[OPT_ASPECT])
        format_into(aspect, sizeof aspect, " --aspect %g", made->aspect);
    if (options->random_seed && options->given[OPT_SEED] && !run_is_composed(run))
        complain("the last seed was %lu", (unsigned long)run->made_for.seed);
    else if (by_chance && run->last_composed != OWN_SCENE)
        complain("to see it again: fallterm %s --seed %lu --size %dx%d%s",
                 builtin_name(run->last_composed), (unsigned long)made->seed, made->columns,
                 made->rows + 1, aspect);
}

static ExitCode show(const Options *options, App *app)
{
    Error error;
    Recovery recovery = {0};
    if (!app->config.screensaver)
        recovery_offer(app);
    const bool shown = animate(app, style_of(options, &app->config), &recovery, &error);
    if (recovery.kept)
        complain("the unsaved drawing is in %s", text_string(&recovery.path));
    else if (!app->quit && drawing_is_unsaved(&app->run.drawing))
        complain("cannot keep the unsaved drawing in %s: %s", text_string(&recovery.path),
                 recovery.error.cause);
    text_free(&recovery.path);
    if (shown)
        mention_seed(options, &app->run);
    if (signals_ending())
        return EXIT_TROUBLE;
    if (!shown)
        return complain("%s", error.cause);
    return app->quit ? EXIT_OK : report_run(run_world(&app->run));
}

static bool choose_ball(const Options *options, App *app, Error *error)
{
    const Drawing *drawing = &app->run.drawing;
    int id = 0;
    if (!options_ball(options, &drawing->scene, &drawing->start, &id, error))
        return false;
    if (options->given[OPT_BALL])
        app_open_on_ball(app, id);
    return true;
}

static ExitCode print_picture(const Options *options, App *app)
{
    if (options->given[OPT_EQUAL_COST] && !app->run.lab.state.comparing)
        complain("--equal-cost has no effect without --compare");
    text_free(&app->run.playlist.own_bytes); /* a printed run never opens its file again */
    const Printout what = (Printout)options->values[OPT_PRINT];
    if (app->viewer.wanted == GLYPHS_PIXELS) {
        if (options->given[OPT_GLYPHS] && !options_is_ignored(options, OPT_GLYPHS))
            complain("text has no pixels, so these are blocks; see --print svg and --print video");
        viewer_set_glyphs(&app->viewer, app->config.poor_blocks ? GLYPHS_ASCII : GLYPHS_BLOCKS,
                          &app->notices);
    }
    if (what == PRINT_CAST)
        return print_cast(options, app, style_of(options, &app->config));
    return what == PRINT_VIDEO ? print_video(options, app, style_of(options, &app->config).fps)
                               : print_still(options, app);
}

static ExitCode play(const Options *options, const Config *config, Playlist *playlist)
{
    App app;
    Error error;
    ExitCode code = EXIT_USAGE;
    const bool opened = app_init(&app, config, playlist, &error);
    if (opened)
        scenes_mention_empty(&app.run.playlist, &app.run.drawing.scene);
    if (!opened)
        code = complain_about(playlist_name(&app.run.playlist), &error);
    else if (!config->tour && !sets_check(&options->sets, 0, &app.run.drawing.scene, &error))
        code = complain_of_option(OPTIONS[OPT_SET].name, &error);
    else if (!choose_ball(options, &app, &error))
        code = complain_of_option(
            options->ball_from_environment ? "ball in FALLTERM_OPTIONS" : "ball", &error);
    else if (options->given[OPT_PRINT])
        code = print_picture(options, &app);
    else if (isatty(STDOUT_FILENO))
        code = show(options, &app);
    else
        complain("standard output is not a terminal; use --print frame, or see --help for more");
    app_free(&app);
    return code;
}

static void mention_ignored_options(const Options *options, bool composed)
{
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        if (options_is_ignored(options, id) && !(composed && options_shapes_pane(id)))
            complain("--%s has no effect on --print %s", OPTIONS[id].name,
                     OPTIONS[OPT_PRINT].rule->words((int)options->values[OPT_PRINT]));
    }
}

static ExitCode run(const Options *options)
{
    if (options->given[OPT_HELP])
        return usage_help();
    if (options->given[OPT_VERSION])
        return usage_version();
    if (options->given[OPT_LIST])
        return usage_list();

    Scenes scenes;
    Text solved = {0};
    ExitCode code = scenes_find(&scenes, options);
    if (code == EXIT_OK) {
        Config config = config_of(options, &scenes);
        recovery_state_folder(&solved);
        text_add(&solved, "puzzles");
        config.solved_path = config.unattended || solved.failed ? NULL : text_string(&solved);
        const Printout printout = (Printout)options_get(options, OPT_PRINT, PRINT_FRAME);
        mention_ignored_options(options, playlist_is_composed(scenes.first.current));
        if (options->random_seed && options->given[OPT_PRINT])
            complain("the seed is %.0f", options->values[OPT_SEED]);
        code = printout_is_picture(printout) ? play(options, &config, &scenes.first)
                                             : print_data(options, config, &scenes.first);
    }
    text_free(&solved);
    scenes_free(&scenes);
    return code;
}

/* Once it has freed one large array, glibc would keep the others in its heap, where each leaves a
 * hole when it grows or shrinks. A large pile would then take a tenth more memory. */
static void map_large_arrays(void)
{
#ifdef M_MMAP_THRESHOLD
    enum { LARGE = 1 << 19 }; /* bytes */
    mallopt(M_MMAP_THRESHOLD, LARGE);
#endif
}

int main(int argc, char **argv)
{
    map_large_arrays();
    Options options;
    Error error;
    if (!options_read(&options, argc, argv, &error)) {
        complain("%s", error.cause);
        options_free(&options);
        return EXIT_USAGE;
    }
    const ExitCode code = output_finish(run(&options));
    options_free(&options);
    signals_end();
    return (int)code;
}
