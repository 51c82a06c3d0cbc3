#include "ui/run.h"

#include "render/camera.h"

static const double LOOP_PAUSE = 2; /* real seconds at rest before a loop restarts */

static double step_length(const Run *run)
{
    return 1 / run_world(run)->rate;
}

bool run_init(Run *run, const Config *config, Playlist *playlist, Notices *notices, Error *error)
{
    *run = (Run){
        .config = config,
        .playlist = *playlist,
        .opens_compared = config->compare,
        .clock.speed = config->speed,
        .paused = config->paused,
    };
    *playlist = (Playlist){0};
    if (!lab_init(&run->lab))
        return FAIL_MEMORY(error);
    if (!run_open(run, run->playlist.current, notices, error))
        return false;
    run->random.state = (uint64_t)statement_get(&run->drawing.settings, SK_SEED);
    run->seconds_left = round(config->seconds * run_world(run)->rate) * step_length(run);
    return true;
}

void run_free(Run *run)
{
    lab_free(&run->lab);
    drawing_free(&run->drawing);
    playlist_free(&run->playlist);
}

View run_opening_view(const Run *run)
{
    return (View)statement_get(&run->drawing.settings, SK_VIEW);
}

void run_compare(Run *run, bool comparing, Notices *notices)
{
    if (!lab_compare(&run->lab, comparing))
        notices_message(notices, "Not enough memory to compare the integrators");
}

/* Any comparison starts afresh from the changed world. */
static void follow_change(Run *run, bool comparing, Notices *notices)
{
    if (run->chosen >= run_world(run)->ball_count)
        run->chosen = 0;
    run_compare(run, comparing, notices);
    run->loop_at = INFINITY;
}

void run_meddled(Run *run, Notices *notices)
{
    run->meddled = true;
    follow_change(run, run->lab.comparing, notices);
}

static void begin(Run *run, bool comparing, Notices *notices)
{
    lab_forget(&run->lab);
    run->clock.owed = 0;
    run->single_steps = 0;
    run->meddled = run->drawing.depth > 0;
    follow_change(run, comparing, notices);
}

bool run_restart(Run *run, Notices *notices)
{
    Error error;
    if (!drawing_restart(&run->drawing, run_world(run), &error)) {
        notices_message(notices, "Cannot restart: %s", error.cause);
        return false;
    }
    begin(run, run->lab.comparing, notices);
    return true;
}

bool run_open(Run *run, int entry, Notices *notices, Error *error)
{
    Drawing drawing;
    if (!drawing_open(&drawing, playlist_bytes(&run->playlist, entry), &run->config->overrides,
                      error))
        return false;
    if (!world_copy(run_world(run), &drawing.start)) {
        drawing_free(&drawing);
        return FAIL_MEMORY(error);
    }
    drawing_free(&run->drawing);
    run->drawing = drawing;
    run->playlist.current = entry;
    run->extent = camera_view_of(&drawing.start);
    run->chosen = 0;
    begin(run, run->opens_compared || run_opening_view(run) == VIEW_COMPARE, notices);
    return true;
}

static bool time_flows(const Run *run)
{
    return !run->paused && !run->held;
}

bool run_is_animating(const Run *run)
{
    return time_flows(run) && lab_is_moving(&run->lab);
}

bool run_is_out_of_time(const Run *run)
{
    return run->seconds_left < step_length(run) / 2;
}

/* When the scene will start again if nothing changes; INFINITY if it will not. */
static double loop_time(const Run *run)
{
    /* A failure stays on the screen to be read, unless nobody is watching. */
    const bool over =
        !lab_is_moving(&run->lab) && (run->config->screensaver || !world_failed(run_world(run)));
    const bool loops = over && time_flows(run) && !run->meddled &&
                       statement_get(&run->drawing.settings, SK_LOOP) != 0;
    return loops ? lesser(run->loop_at, run->clock.now + LOOP_PAUSE) : INFINITY;
}

bool run_loop_is_due(const Run *run)
{
    return run->clock.now >= run->loop_at;
}

void run_resume(Run *run, double now)
{
    run->loop_at += now - run->clock.now;
    run->clock.now = now;
}

void run_tick(Run *run, double now)
{
    const double seconds = clock_tick(&run->clock, now);
    if (run_is_animating(run))
        clock_owe(&run->clock, seconds, step_length(run));
    else if (time_flows(run))
        run->seconds_left -= seconds; /* rests count too */
    run->loop_at = loop_time(run);
}

double run_deadline(const Run *run)
{
    if (!time_flows(run))
        return INFINITY;
    return lesser(loop_time(run), run->clock.now + run->seconds_left / run->clock.speed);
}

bool run_has_work(const Run *run)
{
    return run->single_steps > 0 ||
           (run_is_animating(run) && clock_is_due(&run->clock, step_length(run)));
}

bool run_work(Run *run)
{
    if (!lab_work(&run->lab))
        return false;
    if (run->single_steps > 0)
        run->single_steps--;
    else
        clock_pay(&run->clock, step_length(run));
    run->seconds_left -= step_length(run);
    run->loop_at = loop_time(run);
    return true;
}
