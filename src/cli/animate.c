#include "cli/animate.h"

#include "cli/output.h"
#include "term/signals.h"
#include "term/terminal.h"
#include "ui/view/screen.h"

/* s. However few the frames, the physics keeps up and keys are shown this often. */
static const double LONGEST_NAP = 0.1;
/* s of physics between looks at the keyboard and the screen */
static const double LONGEST_WORK = 0.04;
/* s for which the last frame stays up, rather than show the moments on the way to another */
static const double LONGEST_SEEK = 0.1;
/* s for which the status line names the first keys, unless one is pressed */
static const double HINT_SECONDS = 6;

typedef struct {
    App *app;
    Recovery *recovery;
    Terminal terminal;
    Canvas canvas;
    double period;    /* s between frames */
    double frame_at;  /* s; when the next may be drawn */
    double answer_at; /* s; until when frames wait for the terminal to say whether it has pixels */
    double drawn_at;
    double settled_at; /* s; when the run was last seen not to be seeking */
} Loop;

/* Asks the terminal what the wanted glyphs depend on, and tells the app what it has said so far. */
static void adapt(Loop *loop)
{
    Terminal *terminal = &loop->terminal;
    const Traits *traits = &terminal->display.traits;
    const Viewer *viewer = &loop->app->viewer;
    Host host = {traits_aspect(traits), traits->wide_blocks, viewer->host.pixels};
    loop->answer_at = -INFINITY;
    if (viewer->wanted == GLYPHS_PIXELS) {
        loop->answer_at = terminal_ask_for_pixels(terminal);
        if (monotonic_seconds() >= loop->answer_at)
            host.pixels = traits_have_pixels(traits) ? PIXELS_PRESENT : PIXELS_ABSENT;
    }
    app_adapt(loop->app, host);
    if (viewer->glyphs == GLYPHS_BLOCKS)
        terminal_measure_blocks(terminal);
}

/* Sixel on the last row would scroll the screen, so without a status line that row is blank. */
static int usable_rows(const Loop *loop)
{
    const Display *display = &loop->terminal.display;
    return display->rows - (loop->app->viewer.glyphs == GLYPHS_PIXELS && !display->traits.kitty &&
                            loop->app->config.hide_status && display->rows > 1);
}

static bool fit(Loop *loop)
{
    const Display *display = &loop->terminal.display;
    terminal_fit(&loop->terminal);
    adapt(loop);
    if (!canvas_resize(&loop->canvas, display->columns, usable_rows(loop)))
        return false;
    app_resize(loop->app, display->columns, display->rows);
    loop->app->viewer.rows = loop->canvas.rows; /* a scene is still composed for the whole pane */
    loop->app->viewer.wants_repaint = false;
    return true;
}

/* Ctrl-C ends the program, unless that would lose a drawing and the user has not yet been told. */
static void interrupt(Loop *loop)
{
    App *app = loop->app;
    if (!drawing_is_unsaved(&app->run.drawing) || app->dialog.asking == ASKING_DISCARD ||
        recovery_save(loop->recovery, app, FOLDER_STATE + 1))
        signals_interrupt_job();
    else
        app_ask_to_quit(app, "No recovery file can be written. ");
}

/* Returns false if out of memory. */
static bool obey_signals(Loop *loop, bool suspend_key)
{
    const bool suspend = signals_take(SIGNAL_SUSPEND) || suspend_key;
    const bool stopped = signals_take(SIGNAL_CONTINUED) || suspend;
    if (suspend)
        terminal_suspend(&loop->terminal, suspend_key);
    else if (stopped)
        terminal_reclaim(&loop->terminal);
    if (stopped)
        run_resume(&loop->app->run, monotonic_seconds());
    return !(signals_take(SIGNAL_RESIZED) || stopped) || fit(loop);
}

static void work(App *app)
{
    const double start = monotonic_seconds();
    while (app_has_work(app) && monotonic_seconds() - start < LONGEST_WORK)
        app_work(app);
}

static double next_frame_at(const Loop *loop)
{
    return greater(greater(loop->frame_at, loop->answer_at), loop->terminal.pacer.free_at);
}

static void draw_if_due(Loop *loop)
{
    App *app = loop->app;
    if (app->viewer.new_picture)
        pacer_narrow(&loop->terminal.pacer);
    const double now = monotonic_seconds();
    if (run_is_seeking(&app->run) && now < greater(loop->settled_at, loop->drawn_at) + LONGEST_SEEK)
        return;
    if (now < next_frame_at(loop) || !pacer_may_draw(&loop->terminal.pacer))
        return;
    /* Keep to the beat, unless a whole frame has been missed. */
    const double beat = now - loop->frame_at < loop->period ? loop->frame_at : now;
    if (app->changed || run_is_animating(&app->run))
        loop->frame_at = beat + loop->period;
    if (!app->changed)
        return;
    viewer_read_figures(&app->viewer, &app->run);
    screen_draw(app, &loop->canvas);
    terminal_show(&loop->terminal, &loop->canvas);
    app->changed = app->viewer.new_picture = false;
    loop->drawn_at = now;
}

static double next_wake(const Loop *loop)
{
    const App *app = loop->app;
    const Pacer *pacer = &loop->terminal.pacer;
    if (app_has_work(app) || app_is_finished(app))
        return -INFINITY;
    double wake = app_deadline(app);
    if (run_is_animating(&app->run))
        wake = lesser(wake, app->run.clock.now + LONGEST_NAP);
    if (run_is_animating(&app->run) || app->changed)
        wake = lesser(wake, pacer_may_draw(pacer) ? next_frame_at(loop) : pacer_deadline(pacer));
    return wake;
}

static bool is_over(const Loop *loop)
{
    return app_is_finished(loop->app) || loop->terminal.lost || signals_ending();
}

static bool run(Loop *loop)
{
    App *app = loop->app;
    run_resume(&app->run, monotonic_seconds());
    app->viewer.hint_until = app->run.clock.now + HINT_SECONDS;
    while (!is_over(loop)) {
        work(app);
        draw_if_due(loop);
        Input input;
        terminal_wait(&loop->terminal, next_wake(loop), &input);
        if (!signals_ending() && !obey_signals(loop, input.suspend))
            return false;
        app_tick(app, monotonic_seconds());
        if (!run_is_seeking(&app->run))
            loop->settled_at = app->run.clock.now;
        for (int i = 0; i < input.count && !app->quit; i++)
            app_handle(app, &input.events[i]);
        if (input.interrupt && !app->quit)
            interrupt(loop);
        adapt(loop);
        app->changed |= input.learnt;
        if (input.count > 0)
            loop->frame_at = lesser(loop->frame_at, loop->drawn_at + LONGEST_NAP);
        if ((app->viewer.wants_repaint || loop->canvas.rows != usable_rows(loop)) && !fit(loop))
            return false;
    }
    return true;
}

bool animate(App *app, DisplayStyle style, Recovery *recovery, Error *error)
{
    Loop loop = {.app = app, .recovery = recovery, .period = 1 / style.fps};
    if (terminal_is_in_background())
        complain("waiting in the background for fg; use --time in place of timeout");
    signals_catch();
    if (!terminal_open(&loop.terminal, style, error))
        return false;
    const bool ran = (fit(&loop) && run(&loop)) || FAIL_MEMORY(error);
    const bool lost = loop.terminal.lost;
    /* First, since handing back a terminal that has stalled can take seconds. */
    if (!app->quit && drawing_is_unsaved(&app->run.drawing))
        recovery_save(recovery, app, FOLDER_COUNT);
    terminal_close(&loop.terminal);
    canvas_free(&loop.canvas);
    return ran && (!lost || FAIL(error, "the terminal is gone"));
}
