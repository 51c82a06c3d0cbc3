#include "ui/view/screen.h"

#include "render/backend/backend.h"
#include "render/plot/energy_plot.h"
#include "render/plot/motion_plot.h"
#include "render/plot/phase_plot.h"
#include "render/plot/speed_plot.h"
#include "render/world/comparison.h"
#include "render/world/diagram.h"
#include "render/world/picture.h"
#include "render/world/readout.h"
#include "render/world/trail.h"
#include "ui/view/annotations.h"
#include "ui/view/status.h"
#include "ui/widgets/help.h"

/* s; a comparison's trails are longer, to show paths that part slowly. */
static const double COMPARED_TRAIL_SECONDS = 5;

/* What one frame is made from. */
typedef struct {
    const Run *run;
    const Viewer *viewer;
    const Notices *notices;
    const Mode *mode;
    const void *mode_state;
    Camera camera;
    Pane legend, picture, plot;
    bool has_keys; /* it is for a screen, and may name them */
} Frame;

/* Its index, or NO_BALL. */
static int diagrammed_ball(const Frame *frame)
{
    const Ball *chosen = run_chosen(frame->run);
    return chosen && frame->viewer->forces ? (int)(chosen - run_world(frame->run)->balls) : NO_BALL;
}

/* What lies over the stage and under the balls. */
static void draw_between(const Frame *frame)
{
    const Ball *ball = run_chosen(frame->run);
    if (frame->viewer->readout && ball)
        readout_arrow(&frame->picture, &frame->camera, ball, ball->centre.velocity);
    if (frame->mode->draw_behind)
        frame->mode->draw_behind(
            &(Overlay){frame->run, frame->mode_state, &frame->picture, &frame->camera, NULL});
}

static void draw_single(const Frame *frame)
{
    const World *world = run_world(frame->run);
    const History *history = lab_history(&frame->run->lab);
    trail_tries(&frame->picture, &frame->camera, &frame->run->tries);
    if (frame->viewer->trails)
        trail_draw(&frame->picture, &frame->camera, world, history,
                   (TrailStyle){statement_get(&frame->run->drawing.settings, SK_TRAIL), INK_DEFAULT,
                                frame->run->lab.subject});
    else
        trail_wakes(&frame->picture, &frame->camera, world, history);
    picture_stage(&frame->picture, &frame->camera, world, diagrammed_ball(frame));
    trail_flashes(&frame->picture, &frame->camera, world, history);
    draw_between(frame);
    picture_balls(&frame->picture, &frame->camera, world);
}

static void draw_compared(const Frame *frame)
{
    const Lab *lab = &frame->run->lab;
    const World *worlds[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        worlds[id] = &lab_trial_of(lab, id)->world;
        if (frame->viewer->compared_trails)
            trail_draw(&frame->picture, &frame->camera, worlds[id], lab_history_of(lab, id),
                       (TrailStyle){COMPARED_TRAIL_SECONDS, comparison_color(id), lab->subject});
    }
    picture_stage(&frame->picture, &frame->camera, lab_world(lab), diagrammed_ball(frame));
    draw_between(frame);
    comparison_balls(&frame->picture, &frame->camera, worlds, lab_world(lab)->integrator,
                     lab->subject);
    comparison_legend(&frame->legend, frame->viewer->figures.drifts, lab_world(lab)->integrator);
}

static void draw_phase(const Pane *pane, const Lab *lab)
{
    Orbit orbits[INTEGRATOR_COUNT] = {
        {lab_history(lab), phase_of(lab_world(lab), lab->subject), '@', INK_CYAN}};
    const int count = lab->state.comparing ? INTEGRATOR_COUNT : 1;
    for (int i = 0; lab->state.comparing && i < count; i++) {
        /* The lead comes last, and so lies on top. */
        const IntegratorId id = (IntegratorId)(((int)lab_world(lab)->integrator + 1 + i) % count);
        orbits[i] =
            (Orbit){lab_history_of(lab, id), phase_of(&lab_trial_of(lab, id)->world, lab->subject),
                    (Rune)comparison_digit(id), comparison_color(id)};
    }
    phase_plot(pane, orbits, count, lab->subject);
}

static void draw_plot(const Frame *frame)
{
    const Lab *lab = &frame->run->lab;
    if (frame->viewer->plot_kind == PLOT_PHASE) {
        draw_phase(&frame->plot, lab);
    } else if (frame->viewer->plot_kind == PLOT_MOTION) {
        motion_plot(&frame->plot, lab_history(lab), lab->subject);
    } else if (frame->viewer->plot_kind == PLOT_SPEEDS) {
        speed_plot(&frame->plot, lab_world(lab));
    } else if (lab->state.comparing) {
        const History *histories[INTEGRATOR_COUNT];
        for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
            histories[id] = lab_history_of(lab, id);
        drift_plot(&frame->plot, histories);
    } else {
        energy_plot(&frame->plot, lab_history(lab));
    }
}

static void draw_overlays(const Frame *frame)
{
    const Run *run = frame->run;
    const Mode *mode = frame->mode;
    const Pane *picture = &frame->picture;
    Flow figures = flow_new(picture);
    const Overlay overlay = {run, frame->mode_state, picture, &frame->camera, &figures};
    if (mode->draw)
        mode->draw(&overlay);
    const int free_rows = picture->rect.rows - help_draw_hints(mode, picture);
    const Pane above_hints = pane_part(picture, (Rect){0, 0, picture->rect.columns, free_rows});
    figures.pane = above_hints;
    if (!mode->stops_time && !run->config->screensaver)
        annotations_params(run, &figures, frame->has_keys);
    if (frame->viewer->readout)
        readout_figures(&figures, run_world(run), &run->drawing.start, run->lab.subject);
    if ((frame->viewer->readout || frame->viewer->zoom != 0) && figures.row + 1 < free_rows)
        readout_scale_bar(&above_hints, &frame->camera);
    const Ball *chosen = run_chosen(run);
    if (chosen && !run->config->screensaver)
        readout_marker(picture, &frame->camera, chosen);
    annotations_caption(run, frame->notices, &above_hints);
    annotations_labels(run, &above_hints, &frame->camera);
    if (diagrammed_ball(frame) != NO_BALL)
        diagram_draw(picture, &frame->camera, run_world(run), diagrammed_ball(frame));
    if (mode->draw_cursor)
        mode->draw_cursor(&overlay);
}

/* At the foot of the pane, in as many rows as it needs. Returns the pane above it. */
static Pane draw_banner(const Pane *pane, const char *text, Ink ink)
{
    const int columns = pane->rect.columns;
    const int rows = int_min(wrapped_rows(text, columns), pane->rect.rows);
    const Pane banner = pane_part(pane, (Rect){0, pane->rect.rows - rows, columns, rows});
    pane_fill(&banner, (Rect){0, 0, columns, rows}, ' ', ink);
    pane_wrap(&banner, text, ink);
    return pane_part(pane, (Rect){0, 0, columns, pane->rect.rows - rows});
}

/* The status line, and above it a question, a message or a notice that the line has no room for.
 * Returns the pane that they leave. */
static Pane draw_foot(const App *app, const Pane *status, const Pane *above, bool has_keys)
{
    const bool notice_is_left = !status_draw(app, status, has_keys) && status->rect.rows > 0;
    if (dialog_is_open(&app->dialog)) {
        char question[sizeof app->notices.message];
        dialog_question(&app->dialog, question, sizeof question);
        /* It waits for an answer, so it must show even if there is only one row. */
        return draw_banner(above->rect.rows > 0 ? above : status, question, ALERT_INK);
    }
    if (app->notices.message[0])
        return draw_banner(above, app->notices.message, ALERT_INK);
    return notice_is_left ? draw_banner(above, app->notices.brief.text, BOLD_INK) : *above;
}

static void sketch(const App *app, Canvas *canvas, bool has_keys)
{
    const Viewer *viewer = &app->viewer;
    const Layout layout = layout_of(viewer, &app->run);
    const Pane whole = {canvas, {0, 0, viewer->columns, viewer->rows}};
    const Frame frame = {
        .run = &app->run,
        .viewer = viewer,
        .notices = &app->notices,
        .mode = MODES[app->mode],
        .mode_state = app->mode_states[app->mode],
        .camera = layout.camera,
        .has_keys = has_keys,
        .legend = pane_part(&whole, layout.legend),
        .picture = pane_part(&whole, layout.picture),
        .plot = pane_part(&whole, layout.plot),
    };
    canvas_clear(canvas);
    canvas->aspect = app->config.aspect;
    if (app->run.lab.state.comparing)
        draw_compared(&frame);
    else
        draw_single(&frame);
    draw_overlays(&frame);
    if (viewer->plot)
        draw_plot(&frame);

    const Pane status = pane_part(&whole, layout.status);
    const Pane above = pane_part(&whole, layout.above_status);
    const Pane rest = draw_foot(app, &status, &above, has_keys);
    if (viewer->help_page > 0)
        help_draw(MODES[app->mode], &app->run, viewer->help_page, &rest);
}

bool screen_draw(const App *app, Canvas *canvas)
{
    sketch(app, canvas, true);
    backend_draw(canvas, app->viewer.glyphs);
    return !canvas->shapes.failed;
}

bool screen_draw_for_export(const App *app, Canvas *canvas)
{
    sketch(app, canvas, false);
    backend_draw(canvas, GLYPHS_PIXELS);
    return !canvas->shapes.failed;
}
