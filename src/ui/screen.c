#include "ui/screen.h"

#include "render/comparison.h"
#include "render/picture.h"
#include "render/plot.h"
#include "render/readout.h"
#include "render/trail.h"
#include "ui/help.h"
#include "ui/status.h"

/* s; a comparison's trails are longer, to show paths that part slowly. */
static const double TRAIL_SECONDS = 3;
static const double COMPARED_TRAIL_SECONDS = 5;

/* What one frame is made from. */
typedef struct {
    const Run *run;
    const Viewer *viewer;
    Camera camera;
    Pane legend, picture, plot;
} Frame;

static void draw_velocity(const Frame *frame)
{
    const World *world = run_world(frame->run);
    if (frame->viewer->readout && frame->run->chosen < world->ball_count) {
        const Ball *ball = &world->balls[frame->run->chosen];
        readout_arrow(&frame->picture, &frame->camera, ball, ball->centre.velocity);
    }
}

static void draw_single(const Frame *frame)
{
    const Lab *lab = &frame->run->lab;
    const Trial *trial = &lab->trials[lab->lead];
    if (frame->viewer->trails)
        trail_draw(&frame->picture, &frame->camera, &trial->world, &trial->history,
                   (TrailStyle){TRAIL_SECONDS, INK_DEFAULT});
    picture_stage(&frame->picture, &frame->camera, &trial->world);
    draw_velocity(frame);
    picture_balls(&frame->picture, &frame->camera, &trial->world);
    if (frame->viewer->plot)
        plot_energy(&frame->plot, &trial->history);
}

static void draw_compared(const Frame *frame)
{
    const World *lead = run_world(frame->run);
    const World *worlds[INTEGRATOR_COUNT];
    const History *histories[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Trial *trial = lab_trial_of(&frame->run->lab, id);
        worlds[id] = &trial->world;
        histories[id] = &trial->history;
        if (frame->viewer->compared_trails)
            trail_draw(&frame->picture, &frame->camera, worlds[id], histories[id],
                       (TrailStyle){COMPARED_TRAIL_SECONDS, comparison_color(id)});
    }
    picture_stage(&frame->picture, &frame->camera, lead);
    draw_velocity(frame);
    comparison_balls(&frame->picture, &frame->camera, worlds);
    comparison_legend(&frame->legend, frame->viewer->figures.drifts, lead->integrator);
    if (frame->viewer->plot)
        plot_drift(&frame->plot, histories);
}

static void draw_overlays(const Frame *frame, const Mode *mode, const void *state)
{
    const Pane *picture = &frame->picture;
    Flow figures = flow_new(picture);
    const Overlay overlay = {frame->run, state, picture, &frame->camera, &figures};
    if (mode->draw)
        mode->draw(&overlay);
    const int free_rows = picture->rect.rows - help_draw_hints(mode, picture);
    if (frame->viewer->readout) {
        const Pane above_hints = pane_part(picture, (Rect){0, 0, picture->rect.columns, free_rows});
        figures.pane = above_hints;
        readout_figures(&figures, run_world(frame->run), frame->run->chosen);
        if (figures.row + 1 < free_rows)
            readout_scale_bar(&above_hints, &frame->camera);
    }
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
static Pane draw_foot(const App *app, const Pane *status, const Pane *above)
{
    const bool notice_is_left = !status_draw(app, status) && status->rect.rows > 0;
    if (dialog_is_open(&app->dialog)) {
        char question[sizeof app->notices.message];
        dialog_question(&app->dialog, question, sizeof question);
        /* It waits for an answer, so it must show even if there is only one row. */
        return draw_banner(above->rect.rows > 0 ? above : status, question, ALERT_INK);
    }
    if (app->notices.message[0])
        return draw_banner(above, app->notices.message, ALERT_INK);
    return notice_is_left ? draw_banner(above, app->notices.brief, BOLD_INK) : *above;
}

void screen_draw(const App *app, Canvas *canvas)
{
    const Viewer *viewer = &app->viewer;
    const Layout layout = layout_of(viewer, &app->run);
    const Pane whole = {canvas, {0, 0, viewer->columns, viewer->rows}, viewer->glyphs};
    const Frame frame = {
        .run = &app->run,
        .viewer = viewer,
        .camera = layout.camera,
        .legend = pane_part(&whole, layout.legend),
        .picture = pane_part(&whole, layout.picture),
        .plot = pane_part(&whole, layout.plot),
    };
    canvas_clear(canvas);
    if (app->run.lab.comparing)
        draw_compared(&frame);
    else
        draw_single(&frame);
    draw_overlays(&frame, MODES[app->mode], app->mode_states[app->mode]);

    const Pane status = pane_part(&whole, layout.status);
    const Pane above = pane_part(&whole, layout.above_status);
    const Pane rest = draw_foot(app, &status, &above);
    if (viewer->help_page > 0)
        help_draw(MODES[app->mode], &app->run, viewer->help_page, &rest);
}
