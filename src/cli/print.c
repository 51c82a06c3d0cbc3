#include "cli/print.h"

#include <unistd.h>

#include "base/number.h"
#include "cli/progress.h"
#include "cli/scenes.h"
#include "cli/tables.h"
#include "render/backend/svg.h"
#include "render/backend/video.h"
#include "scene/parts/build.h"
#include "ui/view/screen.h"

static const double DEFAULT_SECONDS = 10;

long long print_steps(const Options *options, double rate)
{
    return llround(options_get(options, OPT_TIME, DEFAULT_SECONDS) * rate);
}

/* Frees it. */
static ExitCode print_text(Text *text)
{
    const bool failed = text->failed;
    if (!failed)
        output_bytes(text_slice(text));
    text_free(text);
    return failed ? complain("out of memory") : EXIT_OK;
}

static Table *const TABLES[] = {
    [PRINT_TRACE] = table_trace,           [PRINT_ENERGY] = table_energy,
    [PRINT_IMPACTS] = table_impacts,       [PRINT_PREDICTION] = table_prediction,
    [PRINT_COMPARISON] = table_comparison, [PRINT_PLANKS] = table_planks,
    [PRINT_MEASURES] = table_measures,     [PRINT_FORCES] = table_forces,
};

static ExitCode print_table(const Options *options, int run, World *world, int ball)
{
    const Sets *sets = &options->sets;
    char header_end[LONGEST_PARAM_NAME + 3] = "\n";
    char row_end[sizeof(Numeral) + 2] = "\n";
    if (sets->swept.length > 0) {
        format_into(header_end, sizeof header_end, ",%s\n",
                    excerpt_of(sets->swept, LONGEST_PARAM_NAME).text);
        format_into(row_end, sizeof row_end, ",%s\n", numeral_of(sets_swept_value(sets, run)).text);
    }
    const TableSpec spec = {
        .steps = print_steps(options, world->rate),
        .stride = llround(greater(options_get(options, OPT_EVERY, 0) * world->rate, 1)),
        .ball = ball,
        .only_ball = options->given[OPT_BALL],
        .equal_cost = options->given[OPT_EQUAL_COST],
        .is_swept = sets->swept.length > 0,
        .has_header = run == 0,
        .header_end = header_end,
        .row_end = row_end,
    };
    return TABLES[(int)options->values[OPT_PRINT]](world, &spec);
}

static bool read_scene(Scene *scene, const Config *config, const Playlist *playlist, Error *error)
{
    const ComposeSpec compose_spec = config_first_spec(config);
    Text spare = {0};
    const Slice bytes = playlist_make(playlist, playlist->current, &compose_spec, &spare);
    const bool read = (!spare.failed || FAIL_MEMORY(error)) &&
                      scene_read_with(scene, bytes, &config->knobs, error);
    text_free(&spare);
    return read;
}

/* Builds the world, and finds the chosen ball; or for --print scene, prints that. Complains of any
 * mistake. */
static ExitCode prepare(const Options *options, const Config *config, const Playlist *playlist,
                        int run, World *world, int *ball)
{
    Scene scene;
    Error error;
    if (!read_scene(&scene, config, playlist, &error))
        return complain_about(playlist_name(playlist), &error);
    if (run == 0)
        scenes_mention_empty(playlist, &scene);
    const Statement overrides = scene_overrides(&scene, &config->overrides, &config->knobs);
    const Statement settings = scene_settings(&scene, &overrides);
    ExitCode code = EXIT_OK;
    if (!sets_check(&options->sets, run, &scene, &error)) {
        code = complain_of_option(OPTIONS[OPT_SET].name, &error);
    } else if (!build_world(world, &scene, &settings, &error)) {
        code = complain_about(playlist_name(playlist), &error);
    } else if (options->values[OPT_PRINT] == PRINT_SCENE) {
        Text text = {0};
        scene_write(&scene, &overrides, &text);
        code = print_text(&text);
    } else if (!options_is_ignored(options, OPT_BALL) &&
               !options_ball(options, &scene, world, ball, &error)) {
        code = complain_of_option(OPTIONS[OPT_BALL].name, &error);
    }
    scene_free(&scene); /* a long run has better uses for the memory */
    return code;
}

ExitCode print_data(const Options *options, Config config, Playlist *playlist)
{
    const Sets *sets = &options->sets;
    const int runs = sets->swept.length > 0 ? sets->runs : 1;
    Progress progress = progress_begin(sets->swept.length > 0 ? runs : 0);
    ExitCode code = EXIT_OK;
    for (int run = 0; run < runs && code == EXIT_OK && !output_is_broken(); run++) {
        World world = {0};
        int ball = 1;
        options_overrides(options, run, &config.overrides, &config.knobs);
        code = prepare(options, &config, playlist, run, &world, &ball);
        if (run + 1 == runs) /* a large file would hold memory that the run needs */
            text_free(&playlist->own_bytes);
        if (code == EXIT_OK && options->values[OPT_PRINT] != PRINT_SCENE)
            code = print_table(options, run, &world, ball);
        if (sets->swept.length > 0 && (code == EXIT_TROUBLE || world.ledger.rough_steps > 0) &&
            !output_is_broken())
            complain("that was with %s=%s", excerpt_of(sets->swept, QUOTED_LENGTH).text,
                     numeral_of(sets_swept_value(sets, run)).text);
        world_free(&world);
        progress_step(&progress);
    }
    progress_end(&progress);
    return code;
}

bool print_allocate_canvas(const Options *options, App *app, Canvas *canvas)
{
    app_resize(app, options->columns, options->rows);
    if (canvas_resize(canvas, options->columns, options->rows))
        return true;
    complain("--size %dx%d does not fit in memory", options->columns, options->rows);
    return false;
}

void print_prepare_frame(App *app, double seconds)
{
    notices_tick(&app->notices, seconds - app->run.clock.now);
    run_resume(&app->run, seconds);
    while (app_has_work(app)) /* the aiming dots */
        app_work(app);
    viewer_read_figures(&app->viewer, &app->run);
}

ExitCode print_still(const Options *options, App *app)
{
    Canvas canvas = {0};
    if (!print_allocate_canvas(options, app, &canvas))
        return EXIT_TROUBLE;
    const long long steps = print_steps(options, app->run.lab.state.clock.rate);
    Progress progress = progress_begin((double)steps);
    for (long long step = 0; step < steps; step++) {
        app_force_step(app);
        progress_step(&progress);
    }
    progress_end(&progress);
    print_prepare_frame(app, 0);

    const bool is_svg = options->values[OPT_PRINT] == PRINT_SVG;
    Text text = {.failed = !(is_svg ? screen_draw_for_export : screen_draw)(app, &canvas)};
    if (!is_svg)
        canvas_write(&canvas, &text);
    else if (!text.failed)
        svg_write(&canvas, text_slice(&app->run.drawing.scene.title), output_bytes);
    canvas_free(&canvas);
    const ExitCode code = print_text(&text);
    return code == EXIT_OK ? report_run(run_world(&app->run)) : code;
}

ExitCode print_video(const Options *options, App *app, double fps)
{
    if (isatty(STDOUT_FILENO)) {
        complain("a video is binary; pipe it to ffmpeg, as fallterm(6) shows");
        return EXIT_USAGE;
    }
    Canvas canvas = {0};
    if (!print_allocate_canvas(options, app, &canvas))
        return EXIT_TROUBLE;
    const Run *run = &app->run;
    const long long steps = print_steps(options, run->lab.state.clock.rate);
    const double steps_per_frame = run->lab.state.clock.rate * run->clock.speed / fps;
    const long long last = llround((double)steps / steps_per_frame);
    Progress progress = progress_begin((double)last + 1);
    bool good = true;
    for (long long frame = 0, step = 0;
         frame <= last && good && !lab_has_failed(&run->lab) && !output_is_broken(); frame++) {
        const long long due = frame < last ? llround((double)frame * steps_per_frame) : steps;
        for (; step < due; step++)
            app_force_step(app);
        if (frame == last)
            app->viewer.figures.stale_at = -INFINITY;
        print_prepare_frame(app, (double)frame / fps);
        good = screen_draw_for_export(app, &canvas) && video_write(&canvas, output_bytes);
        progress_step(&progress);
    }
    progress_end(&progress);
    canvas_free(&canvas);
    return good ? report_run(run_world(run)) : complain("out of memory; try a smaller --size");
}
