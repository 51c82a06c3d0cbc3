#include "ui/actions.h"

#include "render/camera.h"
#include "ui/aim.h"

static const double NOTICE_SECONDS = 1.5;

void app_notice(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(app->notice, sizeof app->notice, format, arguments);
    va_end(arguments);
    app->notice_until = app->clock.now + NOTICE_SECONDS;
}

void app_message(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(app->message, sizeof app->message, format, arguments);
    va_end(arguments);
}

void app_set_mode(App *app, Mode mode)
{
    app->mode = mode;
    app->single_steps = 0;
    app->pen.anchored = false;
    app->aim.dragging = false;
    app->aim.stale = true;
    prediction_free(&app->aim.prediction);
}

void app_set_comparing(App *app, bool comparing)
{
    if (!lab_compare(&app->lab, comparing))
        app_message(app, "Not enough memory to compare the integrators");
}

void app_set_glyphs(App *app, Glyphs glyphs)
{
    if (glyphs == GLYPHS_BRAILLE && !app->config.unicode) {
        app_notice(app, "braille needs a UTF-8 locale");
        glyphs = GLYPHS_ASCII;
    }
    app->config.glyphs = glyphs;
    app->new_picture = true;
}

/* Any comparison starts afresh from the changed world. */
static void after_change(App *app, bool comparing)
{
    if (app->chosen >= lab_world(&app->lab)->ball_count)
        app->chosen = 0;
    app_set_comparing(app, comparing);
    app->loop_at = INFINITY;
    app->figures.stale_at = -INFINITY;
    app->changed = true;
}

void app_meddled(App *app)
{
    app->meddled = true;
    after_change(app, app->lab.comparing);
}

static View opening_view(const App *app)
{
    return (View)statement_get(&app->drawing.settings, SK_VIEW);
}

static void begin_run(App *app, bool comparing)
{
    lab_forget(&app->lab);
    app->clock.owed = 0;
    app->meddled = app->drawing.depth > 0;
    after_change(app, comparing);
    if (app->mode == MODE_DRAW)
        return;
    app_set_mode(app, MODE_RUN);
    if (opening_view(app) == VIEW_AIM && !app->config.screensaver)
        aim_begin(app);
}

void app_restart(App *app)
{
    Error error;
    if (drawing_restart(&app->drawing, lab_world(&app->lab), &error))
        begin_run(app, app->lab.comparing);
    else
        app_message(app, "Cannot restart: %s", error.cause);
}

bool app_open(App *app, int entry, Error *error)
{
    Drawing drawing;
    if (!drawing_open(&drawing, playlist_bytes(&app->playlist, entry), &app->config.overrides,
                      error))
        return false;
    if (!world_copy(lab_world(&app->lab), &drawing.start)) {
        drawing_free(&drawing);
        return FAIL_MEMORY(error);
    }
    drawing_free(&app->drawing);
    app->drawing = drawing;
    app->playlist.current = entry;
    app->view = camera_view_of(&drawing.start);
    app->new_picture = true;
    app->mode = MODE_RUN;
    app->chosen = 0;
    app->aim.speed = 0;

    const View view = opening_view(app);
    app->trails = view == VIEW_TRAILS;
    app->plot = view == VIEW_PLOT;
    app->readout = view == VIEW_READOUT;
    begin_run(app, view == VIEW_COMPARE || app->config.compare);
    return true;
}

void app_open_neighbour(App *app, int direction)
{
    Error error;
    if (app_open(app, playlist_after(&app->playlist, app->playlist.current, direction), &error))
        app_notice(app, "%s", playlist_name(&app->playlist));
    else
        app_message(app, "Cannot open that scene: %s", error.cause);
}
