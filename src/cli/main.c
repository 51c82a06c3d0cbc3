#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/animate.h"
#include "cli/cast.h"
#include "cli/print.h"
#include "cli/recovery.h"
#include "cli/tables.h"
#include "cli/usage.h"
#include "scene/builtin.h"
#include "scene/file.h"
#include "term/signals.h"

enum { DEFAULT_FPS = 30, DEFAULT_ASPECT = 2 };

/* Only characters follow the locale; numbers are the same everywhere. */
static bool adopt_locale(void)
{
    return setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

static bool read_own_scene(const char *name, Playlist *playlist, Error *error)
{
    const bool piped = strcmp(name, "-") == 0;
    if (!piped && !file_exists(name) && !strpbrk(name, "/."))
        return FAIL(error, "no such file or scene; the built-in scenes are %s",
                    word_list(builtin_name).text);
    *playlist = (Playlist){.current = OWN_SCENE, .has_own = true};
    if (piped)
        return file_read_descriptor(STDIN_FILENO, &playlist->own_bytes, error);
    text_add(&playlist->own_path, name);
    return (!playlist->own_path.failed || FAIL_MEMORY(error)) &&
           file_read(name, &playlist->own_bytes, error);
}

/* A regular file wins over a built-in scene of the same name. */
static bool find_scene(const char *name, Playlist *playlist, Error *error)
{
    *playlist = (Playlist){0};
    if (!name)
        return true;
    if (builtin_find(name) < 0 || file_is_regular(name))
        return read_own_scene(name, playlist, error);
    playlist->current = builtin_find(name);
    return true;
}

static Config config_of(const Options *options)
{
    const bool *given = options->given;
    return (Config){
        .overrides = options_overrides(options),
        .speed = options_get(options, OPT_SPEED, 1),
        .aspect = options_get(options, OPT_ASPECT, DEFAULT_ASPECT),
        .seconds = given[OPT_PRINT] ? INFINITY : options_get(options, OPT_TIME, INFINITY),
        .glyphs = (Glyphs)options_get(options, OPT_GLYPHS, GLYPHS_ASCII),
        .unicode = adopt_locale(),
        .paused = given[OPT_PAUSED] && !options_is_idle(options, OPT_PAUSED),
        .equal_cost = given[OPT_EQUAL_COST],
        .forgetful = given[OPT_PRINT] || given[OPT_SCREENSAVER],
        .compare = given[OPT_COMPARE],
        .hide_status = given[OPT_NO_STATUS] || given[OPT_SCREENSAVER],
        .screensaver = given[OPT_SCREENSAVER],
        .tour = given[OPT_SCREENSAVER] && !options->scene,
    };
}

static DisplayStyle style_of(const Options *options, const Config *config)
{
    const char *no_color = getenv("NO_COLOR");
    return (DisplayStyle){
        .color = !options->given[OPT_NO_COLOR] && !(no_color && no_color[0]),
        .mouse = !options->given[OPT_NO_MOUSE] && !config->screensaver,
        .unicode = config->unicode,
        .fps = options_get(options, OPT_FPS, DEFAULT_FPS),
        .baud = options_get(options, OPT_BAUD, INFINITY),
    };
}

static void mention_recovery(App *app)
{
    Text path = {0};
    if (!app->config.screensaver && recovery_find(&path))
        notices_message(&app->notices, "A drawing was recovered; open, move or delete %s",
                        text_string(&path));
    text_free(&path);
}

static void rescue_drawing(const App *app)
{
    Text path = {0};
    Error error;
    if (recovery_save(&app->run.drawing, &path, &error))
        complain("the unsaved drawing is in %s", text_string(&path));
    else
        complain("cannot keep the unsaved drawing in %s: %s", text_string(&path), error.cause);
    text_free(&path);
}

static ExitCode show(const Options *options, App *app)
{
    Error error;
    mention_recovery(app);
    const bool shown = animate(app, style_of(options, &app->config), &error);
    if (!app->quit && drawing_is_unsaved(&app->run.drawing))
        rescue_drawing(app);
    if (signals_ending())
        return EXIT_TROUBLE;
    if (!shown)
        return complain("%s", error.cause);
    return app->quit ? EXIT_OK : table_verdict(run_world(&app->run));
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

static ExitCode play(const Options *options, Playlist *playlist)
{
    const Config config = config_of(options);
    App app;
    Error error;
    ExitCode code = EXIT_USAGE;
    if (!app_init(&app, &config, playlist, &error))
        code = complain_about(playlist_name(&app.run.playlist), &error);
    else if (!choose_ball(options, &app, &error))
        code = complain_of_option(OPTIONS[OPT_BALL].name, &error);
    else if (options_get(options, OPT_PRINT, PRINT_FRAME) == PRINT_CAST)
        code = print_cast(options, &app, style_of(options, &config));
    else if (options->given[OPT_PRINT])
        code = print_frame(options, &app);
    else if (isatty(STDOUT_FILENO))
        code = show(options, &app);
    else
        complain("standard output is not a terminal; use --print frame, or see --help for more");
    app_free(&app);
    return code;
}

static void mention_idle_options(const Options *options)
{
    for (OptionId id = 0; id < OPT_TOTAL; id++) {
        if (options_is_idle(options, id))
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

    mention_idle_options(options);
    const Printout printout = (Printout)options_get(options, OPT_PRINT, PRINT_FRAME);
    Playlist playlist;
    Error error;
    ExitCode code = EXIT_OK;
    if (!find_scene(options->scene, &playlist, &error))
        code = complain_about(options->scene, &error);
    else if (printout != PRINT_FRAME && printout != PRINT_CAST)
        code = print_data(options, &playlist);
    else
        code = play(options, &playlist);
    playlist_free(&playlist);
    return code;
}

int main(int argc, char **argv)
{
    Options options;
    Error error;
    if (!options_read(&options, argc, argv, &error)) {
        complain("%s", error.cause);
        return EXIT_USAGE;
    }
    const ExitCode code = output_finish(run(&options));
    signals_end();
    return (int)code;
}
