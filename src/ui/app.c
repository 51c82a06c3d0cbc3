#include "ui/app.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "ui/draw/draw.h"
#include "ui/modes/mode.h"
#include "ui/modes/zoom.h"
#include "ui/widgets/help.h"

/* Real seconds for which a key waits for travel to end. With a round of work and a frame, the user
 * has an answer within a quarter of a second. */
static const double LONGEST_WAIT = 0.1;

const Mode *const MODES[MODE_COUNT] = {
    [MODE_WATCH] = &WATCH_MODE,   [MODE_AIM] = &AIM_MODE,       [MODE_DRAW] = &DRAW_MODE,
    [MODE_BROWSE] = &BROWSE_MODE, [MODE_PUZZLE] = &PUZZLE_MODE, [MODE_TRIAL] = &TRIAL_MODE,
};

static Context context_for(App *app, ModeId mode, const Event *event)
{
    return (Context){
        .run = &app->run,
        .viewer = &app->viewer,
        .notices = &app->notices,
        .request = &app->request,
        .state = app->mode_states[mode],
        .event = event,
    };
}

/* After anything but the passing of time has changed the run, the mode or the dialog. */
static void note_change(App *app)
{
    app->run.held = MODES[app->mode]->stops_time || dialog_is_open(&app->dialog);
    app->viewer.figures.stale_at = -INFINITY;
    app->changed = true;
    if (viewer_plots(&app->viewer, PLOT_PHASE) || viewer_plots(&app->viewer, PLOT_MOTION))
        run_backfill_phases(&app->run);
}

/* An app that failed to open has no states. */
static void leave_mode(App *app)
{
    if (MODES[app->mode]->leave && app->mode_states[app->mode])
        MODES[app->mode]->leave(app->mode_states[app->mode]);
}

static void switch_mode(App *app, ModeId next, const Event *cause)
{
    const Context context = context_for(app, next, cause);
    if (next == app->mode || (MODES[next]->enter && !MODES[next]->enter(&context)))
        return;
    leave_mode(app);
    app->mode = next;
    note_change(app);
}

static void enter_opening_mode(App *app)
{
    switch_mode(app, MODE_WATCH, NULL);
    if (app->run.is_puzzle && !app->config.screensaver)
        switch_mode(app, MODE_PUZZLE, NULL);
    else if (run_opens_with(&app->run, VIEW_AIM) && !app->config.screensaver)
        switch_mode(app, MODE_AIM, NULL);
}

static void show_new_scene(App *app)
{
    switch_mode(app, MODE_WATCH, NULL);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++)
        memset(app->mode_states[mode], 0, MODES[mode]->state_size);
    viewer_open(&app->viewer, &app->run);
    enter_opening_mode(app);
    if (run_opens_with(&app->run, VIEW_DRAW) && !app->run.is_puzzle && !app->config.screensaver)
        switch_mode(app, MODE_DRAW, NULL);
    note_change(app);
}

/* Has the modes and the view follow what has become of the run. */
static void follow(App *app, Transition transition)
{
    const ModeId mode = app->mode;
    if (transition == TRANSITION_NONE)
        return;
    if (transition == TRANSITION_OPENED) {
        show_new_scene(app);
    } else if (!MODES[mode]->survives_restart) {
        enter_opening_mode(app);
    } else if (transition == TRANSITION_RENEWED) {
        /* What the mode had in hand was part of the old scene. */
        switch_mode(app, MODE_WATCH, NULL);
        switch_mode(app, mode, NULL);
    }
    app->viewer.new_picture |= transition == TRANSITION_RENEWED;
    note_change(app);
}

bool app_init(App *app, const Config *config, Playlist *playlist, Error *error)
{
    *app = (App){.config = *config, .viewer = {.config = &app->config, .compared_trails = true}};
    if (!run_init(&app->run, &app->config, playlist, &app->notices, error))
        return false;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        app->mode_states[mode] = array_new((int)MODES[mode]->state_size, 1);
        if (!app->mode_states[mode])
            return FAIL_MEMORY(error);
    }
    show_new_scene(app);
    rounds_begin(&app->run, &app->notices);
    viewer_set_glyphs(&app->viewer, config->glyphs, &app->notices);
    return true;
}

void app_open_on_ball(App *app, int id)
{
    app->run.first_choice = id;
    run_choose(&app->run, id);
    run_backfill_phases(&app->run);
    show_new_scene(app);
}

void app_free(App *app)
{
    leave_mode(app);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++)
        free(app->mode_states[mode]);
    dialog_close(&app->dialog);
    text_free(&app->recovered.path);
    run_free(&app->run);
}

/* A puzzle is never merely watched. */
static ModeId mode_for(const App *app, Request request)
{
    static const ModeId MODE_OF[] = {[REQUEST_WATCH] = MODE_WATCH,
                                     [REQUEST_AIM] = MODE_AIM,
                                     [REQUEST_DRAW] = MODE_DRAW,
                                     [REQUEST_TRIAL] = MODE_TRIAL,
                                     [REQUEST_BROWSE] = MODE_BROWSE};
    if (request == REQUEST_WATCH && app->run.is_puzzle)
        return lab_tick(&app->run.lab) == 0 ? MODE_PUZZLE : MODE_TRIAL;
    return MODE_OF[request];
}

static void carry_out(App *app, Request request, const Context *context)
{
    switch (request) {
    case REQUEST_RESTART:
        follow(app, rounds_restart(&app->run, &app->notices));
        break;
    case REQUEST_OPEN_PICKED:
        follow(app, rounds_open(&app->run, app->run.picked, &app->notices));
        break;
    case REQUEST_ADD_PART:
    case REQUEST_EDIT:
        dialog_edit(&app->dialog, context, request == REQUEST_ADD_PART);
        break;
    case REQUEST_SAVE:
        dialog_save(&app->dialog, context);
        break;
    case REQUEST_SAVE_AS:
        dialog_save_as(&app->dialog, &app->run);
        break;
    case REQUEST_NEXT_SCENE:
    case REQUEST_PREVIOUS_SCENE:
        follow(app, rounds_open_neighbour(&app->run, request == REQUEST_NEXT_SCENE ? 1 : -1,
                                          &app->notices));
        break;
    case REQUEST_OPEN_RECOVERED:
        if (recovered_open(&app->recovered, &app->run, &app->notices))
            follow(app, TRANSITION_OPENED);
        break;
    case REQUEST_DISCARD_RECOVERED:
        recovered_discard(&app->recovered, &app->notices);
        break;
    case REQUEST_QUIT:
        app->quit = true;
        break;
    default:
        switch_mode(app, mode_for(app, request), context->event);
    }
}

static bool would_lose_drawing(const App *app, Request request)
{
    return drawing_is_unsaved(&app->run.drawing) &&
           (request == REQUEST_NEXT_SCENE || request == REQUEST_PREVIOUS_SCENE ||
            request == REQUEST_OPEN_PICKED || request == REQUEST_OPEN_RECOVERED ||
            request == REQUEST_QUIT);
}

static int count_help_pages(const App *app)
{
    return help_pages(MODES[app->mode], &app->run, layout_of(&app->viewer, &app->run).above_status);
}

static void press(App *app, const Context *context)
{
    const Mode *mode = MODES[app->mode];
    Viewer *viewer = &app->viewer;
    if (viewer->help_page > 0 && context->event->key == PRESS_ESCAPE) {
        viewer->help_page = 0;
        return;
    }
    if (recovered_is_on_offer(&app->recovered) && context->event->key == KEY_OPEN_RECOVERED)
        app->request = REQUEST_OPEN_RECOVERED;
    if (recovered_is_on_offer(&app->recovered) && context->event->key == KEY_DISCARD_RECOVERED)
        dialog_confirm_discard(&app->dialog, text_string(&app->recovered.path));
    const int page = viewer->help_page;
    if (!mode_press(mode, *context) &&
        !mode_press(MODES[MODE_WATCH], context_for(app, MODE_WATCH, context->event)))
        return;
    if (mode->after_key)
        mode->after_key(context->state);
    if (viewer->help_page > page && viewer->help_page > count_help_pages(app))
        viewer->help_page = 0;
}

static void obey(App *app, const Event *event)
{
    if (event->kind == EVENT_KEY || event->kind == EVENT_MOUSE_DOWN) {
        app->notices.message[0] = '\0';
        app->viewer.hint_until = 0;
    }
    const Context context = context_for(app, app->mode, event);
    const bool answering = dialog_is_open(&app->dialog);
    app->request = REQUEST_NOTHING;
    if (answering)
        dialog_handle(&app->dialog, &context);
    else if (event->kind == EVENT_KEY)
        press(app, &context);
    else if (event->kind == EVENT_PASTE)
        notices_brief(&app->notices, "pasted text is ignored");
    else if (event->kind == EVENT_WHEEL)
        zoom_on_pointer(&context, event->key == PRESS_UP ? 1 : -1);
    else if (MODES[app->mode]->on_mouse)
        MODES[app->mode]->on_mouse(&context);

    if (!answering && would_lose_drawing(app, app->request))
        dialog_guard(&app->dialog, app->request, "");
    else if (app->request != REQUEST_NOTHING)
        carry_out(app, app->request, &context);
    if (app->recovered.opened && (app->quit || !drawing_is_unsaved(&app->run.drawing)))
        recovered_discard(&app->recovered, &app->notices);
    note_change(app);
}

void app_ask_to_quit(App *app, const char *cause)
{
    if (app->dialog.asking == ASKING_LINE) /* which the mode must close itself */
        obey(app, &(Event){.kind = EVENT_KEY, .key = PRESS_ESCAPE});
    dialog_guard(&app->dialog, REQUEST_QUIT, cause);
    note_change(app);
}

/* Travel begins only while watching, and any other mode waits for its end. */
static bool must_wait(const App *app, const Event *event)
{
    if (!run_is_travelling(&app->run) || event->kind == EVENT_WHEEL)
        return false;
    const Binding *binding =
        event->kind == EVENT_KEY ? mode_binding(MODES[MODE_WATCH], event->key) : NULL;
    const Timing timing = binding && !dialog_is_open(&app->dialog) ? binding->timing : ON_ARRIVAL;
    return timing == ON_ARRIVAL || (timing == ON_THE_WAY && app->run.travel.kind == TRAVEL_SEARCH);
}

static bool backlog_can_move(const App *app)
{
    return app->backlog.count > 0 && !must_wait(app, backlog_first(&app->backlog));
}

static void obey_backlog(App *app)
{
    const Event event = backlog_take(&app->backlog);
    obey(app, &event);
}

/* The event that has waited longest acts on the moment that the run has got to. */
static void stop_waiting(App *app)
{
    if (!backlog_can_move(app))
        travel_stop(&app->run.travel);
    obey_backlog(app);
}

void app_handle(App *app, const Event *event)
{
    if (app->config.screensaver) {
        app->quit |= event->kind == EVENT_KEY;
    } else if (app->backlog.count == 0 && !must_wait(app, event)) {
        obey(app, event);
    } else {
        if (app->backlog.count == BACKLOG_LENGTH)
            stop_waiting(app);
        backlog_add(&app->backlog, event, app->run.clock.now);
    }
}

static void refit(App *app)
{
    if (app->mode != MODE_DRAW && app->mode != MODE_BROWSE && !dialog_is_open(&app->dialog))
        follow(app, rounds_refit(&app->rounds, &app->run, &app->notices));
}

void app_resize(App *app, int columns, int rows)
{
    Run *run = &app->run;
    app->viewer.columns = columns;
    app->viewer.rows = rows;
    app->changed = app->viewer.new_picture = true;
    run->compose_spec = config_spec(&app->config, run->compose_spec.seed, columns, rows);
    app->rounds.resized_at = run->clock.now;
    refit(app);
}

void app_adapt(App *app, Host host)
{
    Viewer *viewer = &app->viewer;
    const bool glyphs_may_change =
        host.wide_blocks != viewer->host.wide_blocks || host.pixels != viewer->host.pixels;
    app->changed |= glyphs_may_change || host.aspect != viewer->host.aspect;
    viewer->host = host;
    if (glyphs_may_change)
        viewer_set_glyphs(viewer, viewer->wanted, &app->notices);
    if (host.aspect > 0 && !app->config.aspect_is_given)
        app->config.aspect = host.aspect;
}

/* A question is about the scene as it is, so the file waits for its end. */
static bool may_reload(const App *app)
{
    return !dialog_is_open(&app->dialog);
}

static void watch_file(App *app)
{
    const Notices before = app->notices;
    follow(app, rounds_watch_file(&app->rounds, &app->run, &app->notices));
    app->changed |= strcmp(before.message, app->notices.message) != 0;
}

void app_tick(App *app, double now)
{
    app->changed |= notices_tick(&app->notices, now - app->run.clock.now);
    run_tick(&app->run, now);
    while (now - backlog_since(&app->backlog) > LONGEST_WAIT && !app->quit)
        stop_waiting(app);
    app->changed |= run_is_animating(&app->run) && now >= app->viewer.figures.stale_at;
    const Context context = context_for(app, app->mode, NULL);
    if (MODES[app->mode]->tick)
        app->changed |= MODES[app->mode]->tick(&context);
    if (may_reload(app))
        watch_file(app);
    refit(app);
    follow(app, rounds_go_on(&app->rounds, &app->run, &app->notices));
}

double app_deadline(const App *app)
{
    const Mode *mode = MODES[app->mode];
    double deadline =
        lesser(app->run.clock.now + notices_left(&app->notices), run_deadline(&app->run));
    if (mode->deadline)
        deadline = lesser(deadline, mode->deadline(app->mode_states[app->mode]));
    return may_reload(app) ? lesser(deadline, rounds_deadline(&app->rounds, &app->run)) : deadline;
}

bool app_is_finished(const App *app)
{
    return app->quit || run_is_out_of_time(&app->run);
}

static bool mode_has_work(const App *app)
{
    return MODES[app->mode]->has_work && MODES[app->mode]->has_work(app->mode_states[app->mode]);
}

/* The past is replayed for the histories only while something shows them. */
static bool backfill_has_work(const App *app)
{
    const Viewer *viewer = &app->viewer;
    return app->run.travel.backfill.wanted && (viewer_shows_trails(viewer, &app->run) ||
                                               (viewer->plot && viewer->plot_kind != PLOT_SPEEDS));
}

bool app_has_work(const App *app)
{
    return !app_is_finished(app) && (backlog_can_move(app) || mode_has_work(app) ||
                                     run_has_work(&app->run) || backfill_has_work(app));
}

void app_work(App *app)
{
    Run *run = &app->run;
    if (backlog_can_move(app)) {
        obey_backlog(app);
    } else if (mode_has_work(app)) {
        const Context context = context_for(app, app->mode, NULL);
        app->changed |= MODES[app->mode]->work(&context);
    } else if (!run_has_work(run)) {
        app->changed |= backfill_work(&run->travel.backfill, &run->travel.timeline, &run->lab);
    } else if (run_is_travelling(run)) {
        if (run_work(run, &app->notices))
            note_change(app);
    } else if (run_work(run, &app->notices)) {
        follow(app, rounds_go_on(&app->rounds, run, &app->notices));
        app->changed = true;
    }
}

void app_force_step(App *app)
{
    switch_mode(app, MODE_WATCH, NULL);
    for (bool done = false; !done;)
        done = lab_work(&app->run.lab);
}
