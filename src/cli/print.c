#include "cli/print.h"

#include <unistd.h>

#include "cli/progress.h"
#include "cli/scenes.h"
#include "cli/tables.h"
#include "render/backend/svg.h"
#include "render/backend/video.h"
#include "scene/build.h"
#include "ui/screen.h"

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

static ExitCode print_table(const Options *options, Printout what, World *world, int ball)
{
    const TableSpec spec = {
        .steps = print_steps(options, world->rate),
        .stride = llround(greater(options_get(options, OPT_EVERY, 0) * world->rate, 1)),
        .ball = ball,
        .only_ball = options->given[OPT_BALL],
        .equal_cost = options->given[OPT_EQUAL_COST],
    };
    if (what == PRINT_TRACE)
        return table_trace(world, &spec);
    if (what == PRINT_ENERGY)
        return table_energy(world, &spec);
    if (what == PRINT_IMPACTS)
        return table_impacts(world, &spec);
    return what == PRINT_PREDICTION ? table_prediction(world, &spec)
                                    : table_comparison(world, &spec);
}

static bool read_scene(Scene *scene, const Config *config, const Playlist *playlist, Error *error)
{
    const Commission commission = config_first_commission(config);
    Text spare = {0};
    const Slice bytes = playlist_make(playlist, playlist->current, &commission, &spare);
    const bool read = (!spare.failed || FAIL_MEMORY(error)) && scene_read(scene, bytes, error);
    text_free(&spare);
    return read;
}

ExitCode print_data(const Options *options, const Config *config, const Playlist *playlist)
{
    const Printout what = (Printout)options->values[OPT_PRINT];
    const Statement overrides = config->overrides;
    Scene scene;
    Error error;
    if (!read_scene(&scene, config, playlist, &error))
        return complain_about(playlist_name(playlist), &error);

    scenes_mention_empty(playlist, &scene);
    const Statement settings = scene_settings(&scene, &overrides);
    World world;
    const bool built = build_world(&world, &scene, &settings, &error);
    Text text = {0};
    if (built && what == PRINT_SCENE)
        scene_write(&scene, &overrides, &text);
    int ball = 1;
    const bool has_ball = built && (options_is_idle(options, OPT_BALL) ||
                                    options_ball(options, &scene, &world, &ball, &error));
    scene_free(&scene); /* a long run has better uses for the memory */
    if (!built)
        return complain_about(playlist_name(playlist), &error);
    ExitCode code = EXIT_OK;
    if (what == PRINT_SCENE)
        code = print_text(&text);
    else if (has_ball)
        code = print_table(options, what, &world, ball);
    else
        code = complain_of_option(OPTIONS[OPT_BALL].name, &error);
    world_free(&world);
    return code;
}

bool print_make_room(const Options *options, App *app, Canvas *canvas)
{
    app_resize(app, options->columns, options->rows);
    if (canvas_resize(canvas, options->columns, options->rows))
        return true;
    complain("--size %dx%d does not fit in memory", options->columns, options->rows);
    return false;
}

void print_pose(App *app, double seconds)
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
    if (!print_make_room(options, app, &canvas))
        return EXIT_TROUBLE;
    const long long steps = print_steps(options, app->run.lab.state.clock.rate);
    Progress progress = progress_begin((double)steps);
    for (long long step = 0; step < steps; step++) {
        app_force_step(app);
        progress_step(&progress);
    }
    progress_end(&progress);
    print_pose(app, 0);

    const bool is_svg = options->values[OPT_PRINT] == PRINT_SVG;
    Text text = {.failed = !(is_svg ? screen_draw_for_export : screen_draw)(app, &canvas)};
    if (!is_svg)
        canvas_write(&canvas, &text);
    else if (!text.failed)
        svg_write(&canvas, text_slice(&app->run.drawing.scene.title), output_bytes);
    canvas_free(&canvas);
    const ExitCode code = print_text(&text);
    return code == EXIT_OK ? table_verdict(run_world(&app->run)) : code;
}

ExitCode print_video(const Options *options, App *app, double fps)
{
    if (isatty(STDOUT_FILENO)) {
        complain("a video is binary; pipe it to ffmpeg, as fallterm(6) shows");
        return EXIT_USAGE;
    }
    Canvas canvas = {0};
    if (!print_make_room(options, app, &canvas))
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
        print_pose(app, (double)frame / fps);
        good = screen_draw_for_export(app, &canvas) && video_write(&canvas, output_bytes);
        progress_step(&progress);
    }
    progress_end(&progress);
    canvas_free(&canvas);
    return good ? table_verdict(run_world(run)) : complain("out of memory; try a smaller --size");
}
