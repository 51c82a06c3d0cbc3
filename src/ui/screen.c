#include "ui/screen.h"

#include "render/comparison.h"
#include "render/picture.h"
#include "render/plot.h"
#include "render/readout.h"
#include "render/trail.h"
#include "ui/dialog.h"
#include "ui/help.h"
#include "ui/keys.h"
#include "ui/layout.h"
#include "ui/status.h"

/* s; a comparison's trails are longer, to show paths that part slowly. */
static const double TRAIL_SECONDS = 3;
static const double COMPARED_TRAIL_SECONDS = 5;

static Pane pane_of(const App *app, Canvas *canvas, Rect rect)
{
    return (Pane){canvas, rect, app->config.glyphs};
}

static void draw_velocity(const App *app, const Pane *pane, const Camera *camera)
{
    const World *world = lab_world(&app->lab);
    if (app->readout && app->chosen < world->ball_count) {
        const Ball *ball = &world->balls[app->chosen];
        readout_arrow(pane, camera, ball, ball->centre.velocity);
    }
}

static void draw_single(const App *app, const Layout *layout, Canvas *canvas)
{
    const Run *run = &app->lab.runs[app->lab.lead];
    const Pane picture = pane_of(app, canvas, layout->picture);
    const Pane plot = pane_of(app, canvas, layout->plot);
    if (app->trails)
        trail_draw(&picture, &layout->camera, &run->world, &run->history,
                   (TrailStyle){TRAIL_SECONDS, INK_DEFAULT});
    picture_stage(&picture, &layout->camera, &run->world);
    draw_velocity(app, &picture, &layout->camera);
    picture_balls(&picture, &layout->camera, &run->world);
    if (app->plot)
        plot_energy(&plot, &run->history);
}

static void draw_compared(const App *app, const Layout *layout, Canvas *canvas)
{
    const Pane legend = pane_of(app, canvas, layout->legend);
    const Pane picture = pane_of(app, canvas, layout->picture);
    const Pane plot = pane_of(app, canvas, layout->plot);
    const World *worlds[INTEGRATOR_COUNT];
    const History *histories[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Run *run = lab_run_of(&app->lab, id);
        worlds[id] = &run->world;
        histories[id] = &run->history;
        if (app->compared_trails)
            trail_draw(&picture, &layout->camera, worlds[id], histories[id],
                       (TrailStyle){COMPARED_TRAIL_SECONDS, comparison_color(id)});
    }
    picture_stage(&picture, &layout->camera, lab_world(&app->lab));
    draw_velocity(app, &picture, &layout->camera);
    comparison_balls(&picture, &layout->camera, worlds);
    comparison_legend(&legend, worlds, lab_world(&app->lab)->integrator);
    if (app->plot)
        plot_drift(&plot, histories);
}

/* At the foot of the pane, in as many rows as it needs. */
static void draw_banner(const Pane *pane, const char *text)
{
    const int columns = pane->rect.columns;
    Slice rest = slice_of(text);
    const int rows = (utf8_count(rest) + columns - 1) / columns;
    const int top = pane->rect.rows - rows;
    pane_fill(pane, (Rect){0, top, columns, rows}, ' ', PLAIN_INK);
    for (int at = 0; rest.length > 0; at++)
        pane_put(pane, at % columns, top + at / columns, rune_harmless(utf8_take(&rest)),
                 (Ink){.color = INK_YELLOW, .weight = WEIGHT_BOLD});
}

static void draw_overlays(const App *app, const Layout *layout, Canvas *canvas)
{
    const Pane picture = pane_of(app, canvas, layout->picture);
    const Pane whole = pane_of(app, canvas, (Rect){0, 0, app->columns, layout->status.top});
    const ModeSpec *mode = keys_mode(app->mode);
    if (app->readout)
        readout_figures(&picture, &layout->camera, lab_world(&app->lab), app->chosen,
                        mode->overlay ? 1 : 0);
    help_draw_hints(app, &picture);
    if (mode->overlay)
        mode->overlay(app, &picture);
    if (app->help)
        help_draw(app, &whole);

    char question[sizeof app->message] = "";
    if (app->dialog.asking != ASKING_NOTHING)
        dialog_question(app, question, sizeof question);
    draw_banner(&whole, question[0] ? question : app->message);
}

void screen_draw(const App *app, Canvas *canvas)
{
    const Layout layout = layout_of(app);
    const Pane status = pane_of(app, canvas, layout.status);
    canvas_clear(canvas);
    if (app->lab.comparing)
        draw_compared(app, &layout, canvas);
    else
        draw_single(app, &layout, canvas);
    draw_overlays(app, &layout, canvas);
    status_draw(app, &status);
}
