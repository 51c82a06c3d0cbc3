#include "cli/print.h"

#include "cli/progress.h"
#include "cli/tables.h"
#include "scene/build.h"
#include "ui/screen.h"

static const double DEFAULT_SECONDS = 10;

static long long steps_of(const Options *options, const World *world)
{
    return llround(options_get(options, OPT_TIME, DEFAULT_SECONDS) * world->rate);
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

static ExitCode print_table(const Options *options, Printout what, World *world)
{
    const long long steps = steps_of(options, world);
    const long long stride = llround(greater(options_get(options, OPT_EVERY, 0) * world->rate, 1));
    if (what == PRINT_TRACE)
        return table_trace(world, steps, stride);
    if (what == PRINT_ENERGY)
        return table_energy(world, steps, stride);
    return what == PRINT_PREDICTION ? table_prediction(world) : table_comparison(world, steps);
}

ExitCode print_data(const Options *options, const Playlist *playlist)
{
    const Printout what = (Printout)options->values[OPT_PRINT];
    const Statement overrides = options_overrides(options);
    Scene scene;
    Error error;
    if (!scene_read(&scene, playlist_bytes(playlist, playlist->current), &error))
        return complain_about(playlist_name(playlist), &error);

    const Statement settings = scene_settings(&scene, &overrides);
    World world;
    const bool built = build_world(&world, &scene, &settings, &error);
    Text text = {0};
    if (built && what == PRINT_SCENE)
        scene_write(&scene, &overrides, &text);
    scene_free(&scene); /* a long run has better uses for the memory */
    if (!built)
        return complain_about(playlist_name(playlist), &error);
    const ExitCode code =
        what == PRINT_SCENE ? print_text(&text) : print_table(options, what, &world);
    world_free(&world);
    return code;
}

ExitCode print_frame(const Options *options, App *app)
{
    const long long steps = steps_of(options, run_world(&app->run));
    Progress progress = progress_begin((double)steps);
    for (long long step = 0; step < steps; step++) {
        app_force_step(app);
        progress_step(&progress);
    }
    progress_end(&progress);
    app_resize(app, options->columns, options->rows);
    while (app_has_work(app)) /* the aiming dots */
        app_work(app);
    viewer_read_figures(&app->viewer, &app->run);

    Canvas canvas = {0};
    Text text = {.failed = !canvas_resize(&canvas, options->columns, options->rows)};
    if (!text.failed) {
        screen_draw(app, &canvas);
        canvas_write(&canvas, &text);
    }
    canvas_free(&canvas);
    const ExitCode code = print_text(&text);
    return code == EXIT_OK ? table_verdict(run_world(&app->run)) : code;
}
