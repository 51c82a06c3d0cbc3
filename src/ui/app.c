/* The life of the animation, and how it spends time. */
#include "ui/app.h"

#include "scene/builtin.h"
#include "ui/actions.h"
#include "ui/aim.h"
#include "ui/dialog.h"
#include "ui/keys.h"

static const double LOOP_PAUSE = 2;        /* real seconds at rest before a loop restarts */
static const double TOUR_SECONDS = 45;     /* simulated; the longest that a tour shows one scene */
static const double FIGURES_PERIOD = 0.24; /* real seconds; about four updates a second */

static double step_length(const App *app)
{
    return 1 / lab_world(&app->lab)->rate;
}

bool app_init(App *app, const Config *config, Playlist *playlist, Error *error)
{
    *app = (App){
        .config = *config,
        .playlist = *playlist,
        .clock.speed = config->speed,
        .paused = config->paused,
        .compared_trails = true,
    };
    *playlist = (Playlist){0};
    if (!lab_init(&app->lab))
        return FAIL_MEMORY(error);
    if (!app_open(app, app->playlist.current, error))
        return false;
    app->random.state = (uint64_t)statement_get(&app->drawing.settings, SK_SEED);
    app->seconds_left = round(config->seconds * lab_world(&app->lab)->rate) * step_length(app);
    app_set_glyphs(app, config->glyphs);
    return true;
}

void app_free(App *app)
{
    text_free(&app->dialog.name);
    prediction_free(&app->aim.prediction);
    lab_free(&app->lab);
    drawing_free(&app->drawing);
    playlist_free(&app->playlist);
}

void app_resize(App *app, int columns, int rows)
{
    app->columns = columns;
    app->rows = rows;
    app->changed = app->new_picture = true;
}

void app_handle(App *app, const Event *event)
{
    if (app->config.screensaver) {
        app->quit |= event->kind == EVENT_KEY;
        return;
    }
    if (event->kind == EVENT_KEY || event->kind == EVENT_MOUSE_DOWN)
        app->message[0] = '\0';
    if (app->dialog.asking != ASKING_NOTHING)
        dialog_handle(app, event);
    else
        keys_handle(app, event);
    app->figures.stale_at = -INFINITY;
    app->changed = true;
}

static bool time_flows(const App *app)
{
    return !app->paused && app->mode == MODE_RUN && app->dialog.asking == ASKING_NOTHING;
}

bool app_is_animating(const App *app)
{
    return time_flows(app) && lab_is_moving(&app->lab);
}

void app_resume(App *app, double now)
{
    const double gap = now - app->clock.now;
    app->notice_until += gap;
    app->loop_at += gap;
    app->clock.now = now;
}

static void tour_on(App *app)
{
    for (int tried = 0; tried < builtin_count(); tried++) {
        app_open_neighbour(app, 1);
        if (statement_get(&app->drawing.settings, SK_VIEW) != VIEW_AIM)
            return;
    }
}

static bool should_loop(const App *app)
{
    /* A failure stays on the screen to be read, unless nobody is watching. */
    const bool over = !lab_is_moving(&app->lab) &&
                      (app->config.screensaver || !world_failed(lab_world(&app->lab)));
    return over && time_flows(app) && !app->meddled &&
           statement_get(&app->drawing.settings, SK_LOOP) != 0;
}

static void keep_loop(App *app)
{
    app->loop_at = should_loop(app) ? lesser(app->loop_at, app->clock.now + LOOP_PAUSE) : INFINITY;
    const bool due = app->clock.now >= app->loop_at;
    if (app->config.tour && (due || world_time(lab_world(&app->lab)) >= TOUR_SECONDS))
        tour_on(app);
    else if (due)
        app_restart(app);
}

bool app_is_finished(const App *app)
{
    return app->quit || app->seconds_left < step_length(app) / 2;
}

void app_tick(App *app, double now)
{
    const double seconds = clock_tick(&app->clock, now);
    if (app_is_animating(app)) {
        clock_owe(&app->clock, seconds, step_length(app));
        app->changed |= now >= app->figures.stale_at;
    } else if (time_flows(app)) {
        app->seconds_left -= seconds; /* rests count too */
    }
    keep_loop(app);
    if (app->notice[0] && now >= app->notice_until) {
        app->notice[0] = '\0';
        app->changed = true;
    }
}

double app_deadline(const App *app)
{
    double deadline = app->notice[0] ? app->notice_until : INFINITY;
    if (should_loop(app))
        deadline = lesser(deadline, lesser(app->loop_at, app->clock.now + LOOP_PAUSE));
    if (time_flows(app))
        deadline = lesser(deadline, app->clock.now + app->seconds_left / app->clock.speed);
    return deadline;
}

bool app_has_work(const App *app)
{
    if (app_is_finished(app))
        return false;
    if (app->mode == MODE_AIM)
        return aim_has_work(app);
    return app->single_steps > 0 ||
           (app_is_animating(app) && clock_is_due(&app->clock, step_length(app)));
}

void app_work(App *app)
{
    if (app->mode == MODE_AIM) {
        aim_work(app);
        return;
    }
    if (!lab_work(&app->lab))
        return;
    if (app->single_steps > 0)
        app->single_steps--;
    else
        clock_pay(&app->clock, step_length(app));
    app->seconds_left -= step_length(app);
    keep_loop(app);
    app->changed = true;
}

void app_force_step(App *app)
{
    if (app->mode != MODE_RUN)
        app_set_mode(app, MODE_RUN);
    for (bool done = false; !done;)
        done = lab_work(&app->lab);
}

void app_refresh_figures(App *app)
{
    if (app_is_animating(app) && app->clock.now < app->figures.stale_at)
        return;
    const World *world = lab_world(&app->lab);
    app->figures =
        (Figures){world_energy(world), world_time(world), app->clock.now + FIGURES_PERIOD};
}
